"""Who is in the class, from a roster as Canvas, Moodle or a spreadsheet saves it."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd

from course_utils.classroom.assignment import Student, whole_id
from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.options import option
from course_utils.common.wording import listing, unknown
from course_utils.lms import canvas, moodle
from course_utils.tables import read_table

_HEADERS = [("id", "name"), *canvas.ROSTER_HEADERS, *moodle.ROSTER_HEADERS]
_HEADERS += [("Student ID", "name")]
_ID_COLUMNS = ("id", "student id", "sis user id", "id number", "username")


@dataclass(frozen=True)
class Columns:
    """Which column is which, in a roster that uses none of the known headers."""

    id: str | None = None
    names: tuple[str, ...] = ()
    email: str | None = None
    team: str | None = None

    @property
    def headers(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.id, *self.names, self.email])))


_KNOWN_HEADERS = Columns()


def read_roster(
    path: Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    columns: Columns = _KNOWN_HEADERS,
) -> list[Student]:
    students: dict[str, Student] = {}
    table = _read_any_layout(path, sheet, encoding, columns)
    team = columns.team and _header_of_teams(table, columns.team, path)
    spellings: dict[str, str] = {}
    for header in table:
        if header.casefold() in _ID_COLUMNS or header == columns.id:
            table[header] = _as_before_floats(table[header])
    for number, row in table.iterrows():
        student = _student(row.to_dict(), columns)
        if team:
            name = " ".join(whole_id(row[team]).split())
            student = replace(student, team=spellings.setdefault(name.casefold(), name))
        if not (student.name or student.id) or student.name in canvas.NOT_PEOPLE:
            continue
        if not student.id or len(student.folder.encode()) > 200:
            raise InputError(
                f"{path}, row {number}: {student.name!r} has no usable id. Give one, "
                f"or name the column of ids with {option('id_column')}."
            )
        if re.fullmatch(r"\d([.,]\d+)?[Ee]\+\d+|\d{16,}[.,]0", student.id):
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
    if team and (alone := [one.name for one in students.values() if not one.team]):
        note(f"{path} gives no team for {listing(alone)}. Each works alone.")
    _note_near_misses(spellings.values(), path)
    return list(students.values())


def _note_near_misses(teams: Iterable[str], path: Path) -> None:
    first: dict[str, str] = {}
    for team in teams:
        letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", team).casefold())
        if letters and first.setdefault(letters, team) != team:
            note(
                f"{path} has the teams {first[letters]!r} and {team!r}, which are "
                "kept apart. If they are one team, spell them alike."
            )


def _header_of_teams(table: pd.DataFrame, wanted: str, path: Path) -> str:
    for header in table:
        if header.casefold() == wanted.strip().casefold():
            return str(header)
    raise InputError(f"{path}: {unknown('column', wanted, table.columns)}")


def _read_any_layout(
    path: Path, sheet: str | None, encoding: str | None, columns: Columns
) -> pd.DataFrame:
    read = partial(read_table, path, sheet=sheet, encoding=encoding)
    if columns.headers:
        table = read(columns=columns.headers)
        if any(_student(row.to_dict(), columns).name for _, row in table.iterrows()):
            return table
    else:
        for headers in _HEADERS:
            with suppress(InputError):
                return read(columns=headers)
        table = read()  # which raises, if the trouble is not with the headers
    raise InputError(
        f"{path} has the columns {listing(table.columns, most=20)}. A roster has the "
        "columns id and name, or is an export from Canvas or Moodle in English. For "
        f"any other, say which is which with {option('id_column')}, "
        f"{option('name_columns')} and, if you like, {option('email_column')}."
    )


def _as_before_floats(ids: pd.Series) -> pd.Series:
    """1001.0 is 1001, unless other ids in the column use their decimal point."""
    whole = ids.map(whole_id)
    return ids if whole.str.fullmatch(r"\d+[.,]\d+").any() else whole


def _student(cells: dict[str, str], columns: Columns) -> Student:
    """Take each field from the column named for it, or ours, or else a platform's."""
    row = {header.casefold(): cell for header, cell in cells.items()}
    in_canvas, in_moodle = canvas.person_in(row), moodle.person_in(row)
    email = cells.get(columns.email or "") or row.get("email") or in_moodle.email
    lms_id = in_canvas.lms_id or in_moodle.lms_id
    ids = [row.get("id") if "name" in row else "", in_canvas.id, in_moodle.id]
    ids += [*map(row.get, ("student id", "id", "username")), email, lms_id]
    if columns.id:
        ids = [cells[columns.id], email]
    name = " ".join(cells[header] for header in columns.names)
    name = name or row.get("name") or in_canvas.name or in_moodle.name
    return Student(
        id=next(filter(None, ids), ""),
        name=" ".join(name.split()),
        lms_id=lms_id,
        login=in_canvas.login,
        email=email,
        section=in_canvas.section,
        username=in_moodle.username,
    )
