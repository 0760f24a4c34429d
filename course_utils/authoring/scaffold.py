"""Starting a lesson: a small working example of each of its files, and its entry."""

from pathlib import Path
from string import Template

import tomlkit

from course_utils.authoring.build import build_exercises
from course_utils.checks.sets import load_set
from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.common.options import option
from course_utils.common.text import decode
from course_utils.course.course_file import LESSON_NAME, read_course, shipped_course
from course_utils.course.lessons import FIRST_OWN_NUMBER, is_shipped, number_in
from course_utils.course.notebooks import (
    as_bytes,
    new_notebook,
    read_notebook,
)
from course_utils.course.pages import as_text

_TEMPLATES = Path(__file__).with_name("templates")
_LESSON = {
    "notebooks/$stem.ipynb": "lesson.ipynb",
    "docs/teaching/$stem.md": "notes.md",
}
_EXERCISES = {
    "solutions/$stem.ipynb": "solutions.ipynb",
    "solutions/$stem.py": "checks.py",
}


def scaffold(
    stem: str, course_file: Path, *, title: str | None = None, exercises: bool = True
) -> list[Path]:
    """Write a new lesson beside a course file, list it there, and return its files.

    A course file that does not exist starts as the whole shipped course.
    """
    stem, number = stem.removesuffix(".ipynb"), number_in(stem)
    _check_name(stem, course_file)
    title = " ".join(
        (title or stem.partition("_")[2].replace("_", " ").capitalize()).split()
    )
    blanks = {"stem": stem, "number": number, "title": as_text(title)}
    files = {
        course_file.parent / Template(name).substitute(blanks): _filled(
            template, blanks
        )
        for name, template in (_LESSON | _EXERCISES if exercises else _LESSON).items()
    }
    if taken := [path for path in files if path.exists()]:
        raise InputError(f"{taken[0]} exists. Choose another name, or move it away.")
    entry = {"lesson": number if is_shipped(number) else f"notebooks/{stem}.ipynb"}
    listed = _with_entry(course_file, entry | {"title": title})
    for path, raw in files.items():
        write_atomically(path, raw)
        if path.suffix == ".py":
            build_exercises(load_set(path))
    write_atomically(course_file, listed)
    return list(files)


def _check_name(stem: str, course_file: Path) -> None:
    number, in_checkout = number_in(stem), course_file.resolve().parent == content.ROOT
    if not LESSON_NAME.fullmatch(stem) or number == "00":
        raise InputError(f"{stem!r} is not a lesson's name. Write it as 30_case_study.")
    if in_checkout and not is_shipped(number):
        raise InputError(
            "An upgrade may replace what is in faircourse's own folder. Keep your "
            f"course elsewhere, as with {option('course', '../my-course/course.toml')}."
        )
    if is_shipped(number) and course_file.resolve() != shipped_course().file:
        raise InputError(f"Number your own lessons from {FIRST_OWN_NUMBER} up.")
    lessons = read_course(course_file).lessons if course_file.exists() else []
    if number in (lesson.number for lesson in lessons):
        raise InputError(f"{course_file} has a lesson {number}. Choose another number.")


def _filled(name: str, blanks: dict[str, str]) -> bytes:
    path = _TEMPLATES / name
    if path.suffix != ".ipynb":
        return Template(path.read_text("utf-8")).substitute(blanks).encode()
    cells = read_notebook(path).cells
    for cell in cells:
        cell.source = Template(cell.source).substitute(blanks)
    return as_bytes(new_notebook(cells))


def _with_entry(course_file: Path, entry: dict[str, str]) -> str:
    """The file's text, comments and all, with one more lesson in its last part."""
    if course_file.exists():
        document = tomlkit.parse(decode(course_file.read_bytes(), course_file))
    else:
        parts = [
            {"title": part.title}
            | ({"elective": True} if part.elective else {})
            | {"lessons": [lesson.number for lesson in part.lessons]}
            for part in shipped_course().parts
        ]
        parts.append({"title": "Our own lessons", "lessons": []})
        whole = {"title": shipped_course().title, "part": parts}
        document = tomlkit.parse(tomlkit.dumps(whole))
    lessons = document["part"][-1]["lessons"]
    is_inline = isinstance(lessons, tomlkit.items.Array)
    table = tomlkit.inline_table() if is_inline else tomlkit.table()
    table.update(entry)
    lessons.append(table)
    return tomlkit.dumps(document)
