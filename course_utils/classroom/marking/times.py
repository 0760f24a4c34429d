"""Tables of times by student: the lecturer's own, and the platforms' exports."""

import time as clock
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

import pandas as pd

from course_utils.classroom.assignment import Assignment, Student
from course_utils.classroom.collecting.downloads import is_called
from course_utils.classroom.marking.saved import read_saved
from course_utils.classroom.options import Options
from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.options import option
from course_utils.common.wording import listing
from course_utils.lms import canvas, moodle
from course_utils.tables import dates

_Entry = tuple[str, Student, str]  # its place in the file, whose it is, and the time


def read_extensions(
    assignment: Assignment, path: Path, encoding: str | None
) -> dict[str, str]:
    table = read_saved(path, ["id", "deadline"], encoding)
    return _latest(list(_by_id(assignment, table, "id", "deadline", path)), path)


def read_submitted(
    assignment: Assignment, path: Path, options: Options
) -> tuple[dict[str, str], bool]:
    """Each student's time, and whether the table is of late work only."""

    def with_columns(columns: Sequence[str]) -> pd.DataFrame | None:
        try:
            return read_saved(path, columns, options.encoding)
        except InputError:
            return None

    id, time = options.id_column or "id", options.time_column or "submitted"
    only_late = False
    try:
        table = read_saved(path, [id, time], options.encoding)
        entries = _by_id(assignment, table, id, time, path)
    except InputError as error:
        if (report := with_columns(canvas.LATE_REPORT)) is not None:
            entries, only_late = _in_late_report(assignment, report, path), True
        elif (worksheet := with_columns([moodle.SUBMITTED])) is None:
            raise InputError(
                f"{error} A table of times has the columns id and submitted, or is "
                "Moodle's grading worksheet or Canvas's Late Assignments report, in "
                f"English. For any other, name them with {option('id_column')} and "
                f"{option('time_column')}."
            ) from None
        elif options.id_column:
            table = read_saved(path, [id, moodle.SUBMITTED], options.encoding)
            entries = _by_id(assignment, table, id, moodle.SUBMITTED, path)
        else:
            entries = _in_worksheet(assignment, worksheet, path)
    return _latest(list(entries), path), only_late


def _by_id(
    assignment: Assignment, table: pd.DataFrame, id: str, time: str, path: Path
) -> Iterator[_Entry]:
    for number, row in table.iterrows():
        where = f"{path}, row {number}"
        text = "" if row[time] == moodle.NO_TIME else row[time]
        if text or len(assignment.matching(row[id])) == 1:
            yield where, assignment.find(row[id], where), text


def _in_worksheet(
    assignment: Assignment, table: pd.DataFrame, path: Path
) -> Iterator[_Entry]:
    """The worksheet lists the whole course, which may be more than this release."""
    everyone, strangers = assignment.students, []
    for number, row in table.iterrows():
        person = moodle.person_in({k.casefold(): v for k, v in row.items()})
        by_clue = [
            *map(assignment.matching, (person.id, person.email, person.username)),
            [one for one in everyone if person.lms_id and one.lms_id == person.lms_id],
            [one for one in everyone if one.name == person.name],
        ]
        text = "" if row[moodle.SUBMITTED] == moodle.NO_TIME else row[moodle.SUBMITTED]
        if found := next((one for one in by_clue if len(one) == 1), None):
            yield f"{path}, row {number}", found[0], text
        elif text:
            strangers.append(person.name.strip() or person.lms_id)
    _name_strangers(strangers, path)


def _in_late_report(
    assignment: Assignment, table: pd.DataFrame, path: Path
) -> Iterator[_Entry]:
    """It covers the whole course, so the release's title picks the rows."""
    user, name, title, time = canvas.LATE_REPORT
    wanted = assignment.title.casefold().split()
    ours = table[[one.casefold().split() == wanted for one in table[title]]]
    if ours.empty:
        note(
            f"{path} has no late work for {assignment.title!r}, only for "
            f"{listing(dict.fromkeys(table[title]))}. If it is one of those, repeat "
            f"the release with that as its {option('title')}."
        )
    everyone, strangers = assignment.students, []
    for number, row in ours.iterrows():
        # Only Canvas's own roster has logins or sections, and Canvas's numbers.
        numbered = [
            s for s in everyone if s.lms_id == row[user] and (s.login or s.section)
        ]
        called = [one for one in everyone if is_called(one, row[name])]
        if len(found := numbered or called) == 1:
            yield f"{path}, row {number}", found[0], _if_local(row[time])
        else:
            strangers.append(row[name])
    _name_strangers(strangers, path)


def _if_local(text: str) -> str:
    """Canvas names the zone, and a name such as CST is clear only where it is ours."""
    local, _, zone = text.rpartition(" ")
    return local if zone in clock.tzname and zone not in ("UTC", "GMT") else text


def _name_strangers(names: list[str], path: Path) -> None:
    if names:
        note(f"{path}: no student of this release fits {listing(names)}.")


def _latest(entries: list[_Entry], path: Path) -> dict[str, str]:
    """Each student's latest time, in any order of rows; "" if they have none."""
    moments = dates.read_times({where: text for where, _, text in entries if text})
    own: dict[str, set[datetime]] = defaultdict(set)
    for where, student, text in entries:
        own[student.id].update([moments[where]] if text else [])
    if several := [id for id, times in own.items() if len(times) > 1]:
        note(f"{path} has several times for {listing(several)}. The latest counts.")
    return {id: max(times).isoformat() if times else "" for id, times in own.items()}
