"""Who is in the class, from a roster as Canvas, Moodle or a spreadsheet saves it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.tables import read_table

_LAYOUTS = (
    ("id", "name"),
    ("Student", "ID"),  # Canvas's gradebook
    ("Identifier", "Full name"),  # Moodle's grading worksheet
    ("First name", "Last name"),  # Moodle's participants or grades
    ("First name", "Surname"),
    ("Student ID", "name"),
)
_NOT_PEOPLE = ("Points Possible", "Student, Test", "Test Student")
_UNSAFE_IN_PATHS = re.compile(r'[<>:"/\\|?*%\x00-\x1f]|^\.|\.$')


@dataclass(frozen=True)
class Student:
    """`lms_id` is the number that Canvas or Moodle puts in a download's file names."""

    id: str
    name: str
    lms_id: str = ""
    login: str = ""
    email: str = ""
    section: str = ""

    @property
    def folder(self) -> str:
        """The id, as a file name on any system."""
        return _UNSAFE_IN_PATHS.sub(lambda unsafe: f"%{ord(unsafe[0]):02X}", self.id)


def read_roster(
    path: Path, *, sheet: str | None = None, encoding: str | None = None
) -> list[Student]:
    students: dict[str, Student] = {}
    table = _read_any_layout(path, sheet, encoding).rename(columns=str.casefold)
    for number, row in table.iterrows():
        student = _student(row.to_dict())
        if (not student.name and not student.id) or student.name in _NOT_PEOPLE:
            continue
        if not student.id or len(student.folder.encode()) > 200:
            raise InputError(
                f"{path}, row {number}: {student.name!r} has no usable id. Give one."
            )
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
            raise InputError(
                f"{path}, row {number}: a spreadsheet has rounded the id to "
                f"{student.id}. Export the roster again, with ids as text."
            )
        # Ids that differ only in case would share a folder on Windows and macOS.
        if students.setdefault(student.id.casefold(), student) != student:
            raise InputError(
                f"{path}, row {number}: the id {student.id!r} is used twice. "
                "Give each student their own."
            )
    if not students:
        raise InputError(f"{path} lists no students. Add a row for each.")
    return list(students.values())


def _read_any_layout(
    path: Path, sheet: str | None, encoding: str | None
) -> pd.DataFrame:
    errors = []
    for columns in _LAYOUTS:
        try:
            return read_table(path, columns=columns, sheet=sheet, encoding=encoding)
        except InputError as error:
            errors.append(error)
    raise InputError(
        f"{errors[0]} A roster has the columns id and name, or is an export of "
        "Canvas's gradebook or Moodle's participants."
    )


def _student(row: dict[str, str]) -> Student:
    def first(*columns: str) -> str:
        return next(filter(None, map(row.get, columns)), "")

    from_canvas = "student" in row and "name" not in row
    lms_id = first("id") if from_canvas else first("identifier").rpartition(" ")[2]
    email = first("email", "email address")
    own_id = first("id") if "name" in row else ""
    in_parts = f"{first('first name')} {first('last name', 'surname')}".strip()
    return Student(
        id=own_id
        or first("sis user id", "id number", "student id", "id", "username")
        or email
        or lms_id,
        name=" ".join((first("name", "student", "full name") or in_parts).split()),
        lms_id=lms_id,
        login=first("sis login id"),
        email=email,
        section=first("section"),
    )


class IdFinder:
    """Finds a student by an id that has been through a spreadsheet."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._exact = {student.id: student for student in students}
        self._loose: dict[str, list[Student]] = {}
        for student in self._exact.values():
            self._loose.setdefault(_loosely(student.id), []).append(student)

    def __call__(self, text: str, where: str) -> Student:
        found = self._loose.get(_loosely(text), [])
        if text not in self._exact and len(found) != 1:
            raise InputError(
                f"{where}: the id {text!r} fits {len(found)} students of this release. "
                "Write it as the roster does."
            )
        return self._exact.get(text) or found[0]


def _loosely(student_id: str) -> str:
    return student_id.lstrip("'0").casefold()


def plain_letters(name: str) -> list[str]:
    """A name's words without accents or case, as file names tend to have them.

    >>> plain_letters("Müller, Zoë")
    ['muller', 'zoe']
    """
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(
        r"[^\W_]+", "".join(c for c in decomposed if not unicodedata.combining(c))
    )
