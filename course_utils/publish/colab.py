"""`faircourse publish colab`: notebooks that each stand alone, and install the course.

Colab opens one notebook, with no folder around it. So a notebook carries its data and
pictures, and a link to another is a full address or plain text.
"""

import base64
import mimetypes
import posixpath
import re
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from nbformat import NotebookNode

from course_utils.checks.sets import load_set
from course_utils.checks.tasks import filled_in
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.common.notes import note
from course_utils.common.options import option
from course_utils.course import delivery
from course_utils.course.course_file import shipped_course
from course_utils.course.lessons import CONTENTS, Course, Lesson
from course_utils.course.links import relinked
from course_utils.course.notebooks import new_notebook, read_notebook, write_notebook
from course_utils.hosted import carried
from course_utils.hosted.cell import fold_as_in_jupyterlab, install_cell
from course_utils.hosted.preparing import MODELS
from course_utils.hosted.source import checked_source
from course_utils.publish import destination

MOST_CARRIED = 5_000_000  # characters of packed files in one notebook

_CONTENTS = f"notebooks/{CONTENTS}"
_GITHUB_FOLDER = re.compile(
    r"https://github\.com/([\w.-]+/[\w.-]+)/(?:tree|blob)/([\w./%-]+?)/?"
)


def publish_colab(
    out: Path,
    *,
    source: str,
    course: Course | None = None,
    solutions: bool = False,
    github: str | None = None,
) -> str:
    """Write a course's notebooks for Colab, and return where its contents page is.

    `github` is the address that `out` will have there, for links between notebooks.
    """
    course, source = course or shipped_course(), checked_source(source)
    in_colab = _opened_in_colab(github) if github else None
    destination.require_usable(out, "colab")
    notebooks = delivery.notebooks_of(course)
    notebooks |= dict(_own_sets(course, notebooks))
    if solutions:
        notebooks |= dict(_solutions(course))
    # The points that it would show are read from a learner's folder.
    listing = notebooks[_CONTENTS]
    listing.cells = [cell for cell in listing.cells if cell.cell_type == "markdown"]
    files = delivery.files_of(course)

    def address(path: str, target: str, anchor: str) -> str | None:
        if in_colab and unquote(path) in notebooks:
            return f"{in_colab}/{quote(unquote(path))}"
        return _picture(unquote(path), files)

    with tempfile.TemporaryDirectory() as scratch:
        for name, notebook in notebooks.items():
            for cell in notebook.cells:
                fold_as_in_jupyterlab(cell)
                if cell.cell_type == "markdown":
                    cell.source = relinked(cell.source, name, address)
                    _inline_attachments(cell)
            first = _first_cell(name, notebook, course, source)
            ours = notebook.metadata.get("faircourse", {})
            page = new_notebook([first, *notebook.cells], **ours)
            write_notebook(page, Path(scratch, name))
        for name, raw in files.items():
            write_atomically(Path(scratch, name), raw)
        destination.deliver(Path(scratch), out, "colab")
    return f"{in_colab}/{_CONTENTS}" if in_colab else str(out / _CONTENTS)


def _opened_in_colab(github: str) -> str:
    if not (found := _GITHUB_FOLDER.fullmatch(github.strip())):
        raise InputError(
            f"{option('github')} cannot be {github!r}. Give the folder's address, "
            "as https://github.com/OWNER/REPOSITORY/tree/BRANCH/FOLDER."
        )
    return f"https://colab.research.google.com/github/{found[1]}/blob/{found[2]}"


def _own_sets(
    course: Course, delivered: Mapping[str, NotebookNode]
) -> Iterator[tuple[str, NotebookNode]]:
    """A lecturer's checks hold the answers, so they stay behind, as for a pack."""
    for lesson in course.lessons:
        if not lesson.shipped and lesson.checks:
            name = f"exercises/{lesson.filename}"
            cells = filled_in(
                delivered[name].cells, load_set(lesson.checks), {}, private=True
            )
            yield name, new_notebook(cells, set=lesson.number, private=True)


def _solutions(course: Course) -> Iterator[tuple[str, NotebookNode]]:
    for one in (one for lesson in course.lessons for one in lesson.practice):
        if one.checks:
            yield f"solutions/{one.filename}", read_notebook(one.notebook)


def _first_cell(
    name: str, notebook: NotebookNode, course: Course, source: str
) -> NotebookNode:
    folder, filename = posixpath.split(name)
    lesson = next((one for one in course.lessons if one.filename == filename), None)
    is_lesson = folder == "notebooks"
    if lesson is None or (lesson.shipped and not is_lesson):
        return install_cell(source)
    return install_cell(
        source,
        extra=lesson.extra or "",
        models=MODELS.get(lesson.number, ""),
        files=_files_to_carry(lesson, name, notebook),
    )


def _files_to_carry(
    lesson: Lesson, name: str, notebook: NotebookNode
) -> dict[str, bytes]:
    """By their paths from the notebook. Exercises reach them through ../notebooks."""
    folder = posixpath.dirname(name)
    code = "\n".join(one.source for one in notebook.cells if one.cell_type == "code")
    if folder != "notebooks" and "notebooks" not in code:
        return {}
    files = {
        posixpath.relpath(inside, folder): path.read_bytes()
        for inside, path in lesson.files_by_name.items()
    }
    while len(carried.as_text(files)) > MOST_CARRIED:
        largest = max(files, key=lambda one: len(files[one]))
        del files[largest]
        note(
            f"{largest} is too large to go inside {name}. Students must upload it in "
            "Colab, to that path; or have the notebook read it from a URL."
        )
    return files


def _picture(path: str, files: Mapping[str, bytes]) -> str | None:
    kind = mimetypes.guess_type(path)[0] or ""
    if path in files and kind.startswith("image/"):
        return f"data:{kind};base64,{base64.b64encode(files[path]).decode()}"
    return None


def _inline_attachments(cell: NotebookNode) -> None:
    """Put each pasted picture in the text itself, as Colab's own editor does."""
    for name, bundle in cell.pop("attachments", {}).items():
        for kind, data in bundle.items():
            inline = f"data:{kind};base64,{''.join(data.split())}"
            for written in {name, quote(name)}:
                cell.source = cell.source.replace(f"attachment:{written}", inline)
