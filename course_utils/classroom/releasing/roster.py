"""Who is in the class, from a roster as Canvas, Moodle or a spreadsheet saves it."""

import re
from pathlib import Path

import pandas as pd

from course_utils.classroom.assignment import Student
from course_utils.common.errors import InputError
from course_utils.lms import canvas, moodle
from course_utils.tables import read_table

_HEADERS = [("id", "name"), *canvas.ROSTER_HEADERS, *moodle.ROSTER_HEADERS]
_HEADERS += [("Student ID", "name")]


def read_roster(
    path: Path, *, sheet: str | None = None, encoding: str | None = None
) -> list[Student]:
    students: dict[str, Student] = {}
    table = _read_any_layout(path, sheet, encoding).rename(columns=str.casefold)
    for number, row in table.iterrows():
        student = _student(row.to_dict())
        if not (student.name or student.id) or student.name in canvas.NOT_PEOPLE:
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
    for columns in _HEADERS:
        try:
            return read_table(path, columns=columns, sheet=sheet, encoding=encoding)
        except InputError as error:
            errors.append(error)
    raise InputError(
        f"{errors[0]} A roster has the columns id and name, or is an export of "
        "Canvas's gradebook or Moodle's participants."
    )


def _student(row: dict[str, str]) -> Student:
    """Take each field from our own column if there is one, or else a platform's."""
    in_canvas, in_moodle = canvas.person_in(row), moodle.person_in(row)
    email = row.get("email") or in_moodle.email
    lms_id = in_canvas.lms_id or in_moodle.lms_id
    ids = [row.get("id") if "name" in row else "", in_canvas.id, in_moodle.id]
    ids += [*map(row.get, ("student id", "id", "username")), email, lms_id]
    return Student(
        id=next(filter(None, ids), ""),
        name=" ".join((row.get("name") or in_canvas.name or in_moodle.name).split()),
        lms_id=lms_id,
        login=in_canvas.login,
        email=email,
        section=in_canvas.section,
    )
