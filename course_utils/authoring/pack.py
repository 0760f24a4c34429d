"""What students get of a lecturer's course: its file, its lessons, and no answer."""

import tempfile
from pathlib import Path
from typing import Any

import tomlkit

from course_utils.checks import tasks
from course_utils.checks.sets import load_set
from course_utils.common import stores
from course_utils.common.files import write_atomically
from course_utils.course.course_file import COURSE_FILE, read_toml
from course_utils.course.delivery import files_of, notebooks_of
from course_utils.course.lessons import Course, Lesson
from course_utils.course.notebooks import new_notebook, write_notebook
from course_utils.publish import destination


def pack(course: Course, out: Path) -> Path:
    """Write the pack, replacing an earlier one, and return its course file.

    Shipped lessons are only named: students have them in their installation.
    """
    destination.require_usable(out, "pack")
    notebooks = notebooks_of(course)
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch)
        for lesson in (one for one in course.lessons if not one.shipped):
            name = f"notebooks/{lesson.filename}"
            write_notebook(notebooks[name], built / name)
            if stubs := notebooks.get(name := f"exercises/{lesson.filename}"):
                # A check holds its solution, so it stays with the lecturer.
                if lesson.checks:
                    exercise_set = load_set(lesson.checks)
                    stubs.cells = tasks.filled_in(
                        stubs.cells, exercise_set, {}, private=True
                    )
                private = new_notebook(stubs.cells, set=lesson.number, private=True)
                write_notebook(private, built / name)
        for name, raw in files_of(course).items():
            write_atomically(built / name, raw)
        write_atomically(built / COURSE_FILE, tomlkit.dumps(_as_packed(course)))
        destination.deliver(built, out, "pack")
    return out / COURSE_FILE


def _as_packed(course: Course) -> dict[str, Any]:
    """The course file without its comments, and with paths inside the pack."""
    data = read_toml(course.file)
    for table, part in zip(data["part"], course.parts, strict=True):
        table["lessons"] = list(map(_entry, table["lessons"], part.lessons))
    return {"format": stores.FORMAT} | data


def _entry(written: Any, lesson: Lesson) -> Any:
    name = lesson.number if lesson.shipped else f"notebooks/{lesson.filename}"
    if not isinstance(written, dict):
        return name
    entry = {key: written[key] for key in written if key != "exercises"}
    if lesson.files:
        entry["files"] = list(lesson.files_by_name)
    return entry | {"lesson": name}
