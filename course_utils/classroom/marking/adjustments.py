"""The lecturer's changes to marks, each with the reason that the student reads."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from course_utils.classroom.assignment import Assignment, Student
from course_utils.classroom.marking.marks import read_points
from course_utils.classroom.marking.saved import named, other_formats, read_saved
from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.wording import unknown

ADJUSTMENTS = "adjustments.csv"


@dataclass(frozen=True)
class Adjustment:
    """With an `exercise`, `points` are its new mark, or None to only give a reason.

    With none, they are added to the total.
    """

    exercise: str
    points: float | None
    reason: str
    for_team: bool = False


def read_adjustments(
    assignment: Assignment, out: Path, encoding: str | None
) -> dict[str, list[Adjustment]]:
    """Each student's adjustments, by id, with their team's first."""
    found: dict[str, list[Adjustment]] = defaultdict(list)
    path = named(out, ADJUSTMENTS)
    for other in other_formats(path):
        note(f"{other} is not read. Save it as {ADJUSTMENTS}.")
    if not path.exists() or len(path.read_bytes().strip().splitlines()) < 2:
        return found
    for number, cells in read_saved(
        path, ["id", "points", "reason"], encoding
    ).iterrows():
        row = {header.casefold(): cell for header, cell in cells.items()}
        where = f"{path}, row {number}"
        students, for_team = _whom(assignment, row["id"], where)
        if not row["reason"]:
            raise InputError(f"{where} has no reason. Give one: the student reads it.")
        if id := row.get("exercise", ""):
            id = _exercise(assignment, id, where)
            points = read_points(row["points"], assignment.exercises[id].points, where)
        else:
            points = _signed(row["points"], assignment.possible, where)
        for student in students:
            found[student.id].append(Adjustment(id, points, row["reason"], for_team))
    for own in found.values():
        own.sort(key=lambda one: not one.for_team)
    return found


def _whom(assignment: Assignment, text: str, where: str) -> tuple[list[Student], bool]:
    text = " ".join(text.split())  # as the roster's names of teams are
    wanted = text.casefold().removeprefix("team ")
    team = [
        one
        for one in assignment.students
        if one.team and one.team.casefold() in (text.casefold(), wanted)
    ]
    if team and assignment.matching(text):
        raise InputError(
            f"{where}: {text!r} is both a student and a team. Write 'team {text}' for "
            "the team, or the student's email address."
        )
    return (team, True) if team else ([assignment.find(text, where)], False)


def _exercise(assignment: Assignment, text: str, where: str) -> str:
    """A spreadsheet takes 02.1 for a number, and saves it as 2.1 or 2,1."""
    typed = text.removeprefix("ex_").replace(",", ".").lstrip("0")
    for id in assignment.exercises:
        if id.lstrip("0") == typed:
            return id
    raise InputError(f"{where}: {unknown('exercise', text, assignment.exercises)}")


def _signed(text: str, possible: float, where: str) -> float:
    text = text.lstrip("'")
    negative = text.startswith(("-", "\N{MINUS SIGN}", "\N{EN DASH}"))
    try:
        size = read_points(text[negative:], possible, where)
    except InputError:
        size = None
    if size is None:
        raise InputError(
            f"{where}: {text!r} is not a change of points. Give one such as 2 or -1.5, "
            f"of at most {possible:g}."
        )
    return -size if negative else size
