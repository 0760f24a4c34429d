"""All that a notebook's first cell does once the course itself is installed."""

import os
import sys

from course_utils.common.errors import InputError
from course_utils.execution import JUDGED_OUTSIDE
from course_utils.hosted import carried, packages

# By lesson, under the names that `faircourse data fetch` knows.
MODELS = {"13": "bert", "23": "language"}


class NotReady(InputError):
    """An error that IPython shows as its message alone, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def prepare(*, extra: str = "", models: str = "", files: str = "") -> None:
    """Add to a hosted kernel what the course needs and the host lacks.

    It does nothing in a full installation, or while a notebook is being graded.

    Parameters
    ----------
    extra
        One of the course's extras, such as "deep".
    models
        "bert" or "language", to download what `faircourse data fetch` would.
    files
        Data files to put beside the notebook, as `publish colab` packs them.
    """
    if os.environ.get(JUDGED_OUTSIDE) or not _is_hosted():
        return
    try:
        _add_libraries(extra)
        if files:
            carried.unpack(files)
        if models:
            _fetch(models)
    except InputError as error:
        raise NotReady(str(error)) from None
    print("The course is ready.")


def _is_hosted() -> bool:
    """A full installation has JupyterLab, and its owner decides what to add to it."""
    if not packages.version_of("faircourse"):  # a checkout that is only on the path
        return False
    return "google.colab" in sys.modules or not packages.version_of("jupyterlab")


def _add_libraries(extra: str) -> None:
    wanted = packages.needs(extra)
    if missing := [one for one in wanted if not packages.version_of(one.name)]:
        print(f"Adding {', '.join(one.name for one in missing)}...", flush=True)
        packages.add(missing)
    for sentence in packages.untested(wanted):
        print(f"Note: {sentence}. It was left as it is, so some cells may fail.")


def _fetch(models: str) -> None:
    if models not in MODELS.values():
        raise InputError(f'models={models!r} should be "bert" or "language".')
    print("Getting the lesson's models...", flush=True)
    if models == "bert":
        from course_utils.explain import pretrained

        pretrained.fetch()
    else:
        from course_utils.language.pretrained import MODELS as LANGUAGE_MODELS

        for model in LANGUAGE_MODELS:
            model.fetch()
