"""Reading a course file, ours or a lecturer's. docs/own-course.md has the format."""

import functools
import re
import tomllib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from course_utils.common import content, stores
from course_utils.common.errors import InputError
from course_utils.common.text import decode
from course_utils.common.wording import unknown
from course_utils.course.lessons import (
    FIRST_OWN_NUMBER,
    LAB,
    Course,
    Lesson,
    Part,
    is_shipped,
    number_in,
)

COURSE_FILE = "course.toml"
LESSON_NAME = re.compile(r"[0-9]{2,4}_[\w-]+")
_MOST_BYTES = 10**6

_COURSE = {"format": int, "title": str, "part": list}
_PART = {"title": str, "elective": bool, "lessons": list}
_FACTS = {"title": str, "question": str, "minutes": int, "needs": list, "extra": str}
_LESSON = {"lesson": str, **_FACTS, "exercises": str, "files": list}
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false"}


@functools.cache
def shipped_course(root: Path = content.ROOT) -> Course:
    own = root / COURSE_FILE
    return _read(own if own.is_file() else content.ROOT / COURSE_FILE, root, None)


def read_course(path: Path | None = None) -> Course:
    """Read a course file, or the one in a folder. With no path, the shipped course."""
    if path is None:
        return shipped_course()
    path = file_in(path).resolve()
    if path == shipped_course().file:
        return shipped_course()
    return _read(path, content.ROOT, shipped_course())


def file_in(place: Path) -> Path:
    """The course file, given it or its folder."""
    place = place.expanduser()
    return place / COURSE_FILE if place.is_dir() or not place.suffix else place


def read_toml(path: Path) -> dict[str, Any]:
    if not path.is_file() or path.stat().st_size > _MOST_BYTES:
        problem = "is over 1 MB" if path.is_file() else "does not exist"
        raise InputError(f"{path} {problem}. Give the path of a course's TOML file.")
    try:
        return tomllib.loads(decode(path.read_bytes(), path))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not TOML: {error}. Put text and lesson numbers in "
            'straight quotes, as in "01", and write paths with /.'
        ) from None


def _read(path: Path, root: Path, shipped: Course | None) -> Course:
    data = read_toml(path)
    stores.check_format(data.get("format", 1), path)
    try:
        _check_keys(data, _COURSE, "the file")
        parts = tuple(
            _part(table, path.parent, root, shipped) for table in data.get("part", ())
        )
        title = data.get("title") or (shipped.title if shipped else "")
        course = Course(path, root, " ".join(title.split()), parts)
        if not parts:
            raise InputError('There is no [[part]], with a title and lessons = ["01"].')
        ((number, times),) = Counter(o.number for o in course.lessons).most_common(1)
        if times > 1:
            raise InputError(f"Lesson {number} is listed {times} times. Keep one.")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return course


def _check_keys(table: Any, kinds: dict[str, type], what: str) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{table!r:.60} cannot be {what}, which is a table of keys.")
    for key, value in table.items():
        if key not in kinds:
            raise InputError(unknown(f"key of {what}", key, kinds))
        if type(value) is not kinds[key]:
            kind = "written [[part]]" if key == "part" else _KINDS.get(kinds[key])
            raise InputError(f"In {what}, {key} must be {kind or 'a list in [ ]'}.")


def _part(table: Any, folder: Path, root: Path, shipped: Course | None) -> Part:
    _check_keys(table, _PART, "a part")
    if not table.get("lessons"):
        raise InputError('A part has no lessons. Add some, as in lessons = ["01"].')
    elective = table.get("elective", False)
    lessons = (_lesson(entry, folder, root, shipped) for entry in table["lessons"])
    return Part(
        " ".join(table.get("title", "").split()) or "Lessons",
        elective,
        tuple(replace(lesson, elective=elective) for lesson in lessons),
    )


def _lesson(entry: Any, folder: Path, root: Path, shipped: Course | None) -> Lesson:
    table = entry if isinstance(entry, dict) else {"lesson": str(entry)}
    _check_keys(table, _LESSON, "a lesson")
    name = table.get("lesson", "").strip().replace("\\", "/")
    number = number_in(name.rpartition("/")[2])
    is_path = "/" in name.removeprefix("notebooks/") or (folder / name).is_file()
    if not is_shipped(number) or (shipped and is_path):
        lesson = _own_lesson(folder, name, table)
    elif shipped:
        lesson = shipped.lesson(number)
    elif notebook := next((root / "notebooks").glob(f"{number}_*.ipynb"), None):
        lab = next((root / "solutions").glob(f"{LAB}{number}_*.ipynb"), None)
        lesson = replace(_with_its_files(notebook, root, table), lab=lab)
    else:
        raise InputError(f"Lesson {number} is not in {root / 'notebooks'}. Restore it.")
    if shipped and lesson.shipped and table.keys() & {"exercises", "files"}:
        raise InputError(f"Lesson {number} is ours, and takes no exercises or files.")
    facts: dict[str, Any] = {key: table[key] for key in _FACTS if key in table}
    for key in facts.keys() & {"title", "question"}:
        facts[key] = " ".join(facts[key].split())
    needs = tuple(number_in(str(one)) for one in facts.pop("needs", lesson.needs))
    return replace(lesson, **facts, needs=needs)


def _own_lesson(folder: Path, name: str, table: dict[str, Any]) -> Lesson:
    notebook = folder / name
    if notebook.suffix != ".ipynb" or not notebook.is_file():
        raise InputError(
            f"{name!r} is no lesson of ours, and there is no notebook at {notebook}. "
            'Give a number, such as "01", or a path from the course file\'s folder.'
        )
    if not LESSON_NAME.fullmatch(notebook.stem) or is_shipped(number_in(notebook.stem)):
        raise InputError(
            f"{name} needs a name like 30_case_study.ipynb, with no spaces: your own "
            f"lessons are numbered from {FIRST_OWN_NUMBER} up."
        )
    return _with_its_files(notebook, folder, table)


def _with_its_files(notebook: Path, folder: Path, table: dict[str, Any]) -> Lesson:
    def first(name: str, *places: str) -> Path | None:
        paths = (top / at / name for at in places for top in (folder, notebook.parent))
        return next((one for one in paths if one.is_file() and one != notebook), None)

    exercises = first(notebook.name, "solutions", "exercises")
    if "exercises" in table:
        exercises = (folder / table["exercises"]).with_suffix(".ipynb")
        if not exercises.is_file() or exercises.name != notebook.name:
            raise InputError(f"{exercises} must exist, and be named as its lesson is.")
    files = [folder / str(name) for name in table.get("files", ())]
    for path in files:
        if not (path.is_file() and path.is_relative_to(notebook.parent)) or (
            ".." in path.relative_to(notebook.parent).parts
        ):
            raise InputError(f"{path} must be a file in or below {notebook.parent}.")
    return Lesson(
        notebook=notebook,
        title=table.get("title") or _title_in(notebook),
        exercises=exercises,
        notes=first(f"{notebook.stem}.md", "docs/teaching", "teaching"),
        files=tuple(files),
        slides=first(f"{notebook.stem}.md", "slides"),
    )


def _title_in(path: Path) -> str:
    # Imported here so that `doctor` can read the shipped course without nbformat.
    from course_utils.course import notebooks, recovery

    words = path.stem.partition("_")[2].replace("_", " ").capitalize()
    return recovery.title_of(notebooks.read_notebook(path)) or words
