"""What the site and slides show of a lesson's figures: SVG, and each widget's states.

They are kept beside the lesson, so that its notebook stays small. Each is filed under
the picture and code that it came from, so a stale one is never found.
"""

import json
import lzma
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.common.recording import DRAWING
from course_utils.course.lessons import Lesson

# It has "svg", and for a widget also "widget", as `plots.states.recorded` gives it.
Drawing = dict[str, Any]


def key_of(cell: NotebookNode, output: NotebookNode) -> str:
    return stores.digest(cell.source, output.data["image/png"].strip())[:16]


def move_out(notebook: NotebookNode, lesson: Lesson) -> None:
    """Take the drawings from a run's outputs, and save them beside the lesson."""
    found = {
        key_of(cell, output): output.data.pop(DRAWING)
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        if DRAWING in output.get("data", {})
    }
    if found:
        text = json.dumps({"format": stores.FORMAT, "drawings": found})
        write_atomically(_path(lesson), lzma.compress(text.encode()))
    else:
        _path(lesson).unlink(missing_ok=True)


def load(lesson: Lesson) -> dict[str, Drawing]:
    if not (path := _path(lesson)).is_file():
        return {}
    try:
        stored = json.loads(lzma.decompress(path.read_bytes()))
    except (lzma.LZMAError, ValueError):
        raise InputError(
            f"{path} is damaged. `faircourse build {lesson.number}` makes it again."
        ) from None
    stores.check_format(stored["format"], path)
    return dict(stored["drawings"])


def _path(lesson: Lesson) -> Path:
    return lesson.notebook.parent / "drawings" / f"{lesson.stem}.json.xz"
