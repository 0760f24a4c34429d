"""One notebook for a whole class, which shows each student their own tasks."""

import hashlib
import os
import unicodedata
from collections.abc import Sequence

from course_utils.checks.soft_failure import fail_softly
from course_utils.common.errors import InputError
from course_utils.execution import JUDGED_OUTSIDE

_NO_ID = "Type your id between the quotes after STUDENT_ID, and run that cell."
_signed_in: dict[str, str] = {}


def as_typed(who: object) -> str:
    """The same text for an id however its case, spaces and leading zeros are typed.

    >>> as_typed(" 007 "), as_typed("Red  Team")
    ('7', 'red team')
    """
    text = " ".join(unicodedata.normalize("NFKC", str(who)).casefold().split())
    return text.lstrip("0") or text[:1]


def variant_for(release: str, who: str, exercise_id: str, variants: int) -> int:
    """It needs no roster and no secret, so the same file serves a late joiner."""
    message = "\0".join([release, as_typed(who), exercise_id]).encode(errors="replace")
    return 1 + int.from_bytes(hashlib.sha256(message).digest()) % variants


def sign_in(who: str, *, release: str) -> None:
    """Say whose tasks this notebook shows and checks."""
    _signed_in.clear()
    if os.environ.get(JUDGED_OUTSIDE):
        return
    if not as_typed(who):
        fail_softly(_NO_ID)
        return
    _signed_in.update(release=release, who=who)
    print(f"The tasks are for {who}. If that is mistyped, mend it and run all again.")


def own_variant(exercise_id: str, variants: int) -> int:
    if not _signed_in:
        raise InputError(_NO_ID)
    return variant_for(_signed_in["release"], _signed_in["who"], exercise_id, variants)


def show_task(exercise_id: str, versions: Sequence[str]) -> None:
    """Show the student's own version of a task."""
    from IPython.display import display

    if os.environ.get(JUDGED_OUTSIDE):
        return
    try:
        text = versions[own_variant(exercise_id, len(versions)) - 1]
    except InputError as error:
        fail_softly(str(error))
    else:
        display({"text/markdown": text, "text/plain": text}, raw=True)
