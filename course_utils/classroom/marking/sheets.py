"""Reading the marks that people gave to written answers on their sheets."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from course_utils.checks.exercise import Written
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.marking.comments import expanded, read_comments
from course_utils.classroom.marking.marks import Mark
from course_utils.classroom.marking.rows import Row, read_rows
from course_utils.common.errors import InputError

# By question id, then by the code of each answer on a sheet. None is not yet marked.
Sheets = dict[str, dict[str, Mark | None]]


class Entered(dict[str, Mark | None]):
    """One question's marks by code, with what they were read from, for its page."""

    def __init__(self, rows: Iterable[Row], comments: Mapping[str, str]) -> None:
        self.comments = comments
        self.rows: dict[str, list[Row]] = {}
        # Codes stay in the order of the sheets that were handed out.
        for row in sorted(rows, key=lambda row: row.stamp is not None):
            self.rows.setdefault(row.code, []).append(row)
        self.standing = {code: _standing(own) for code, own in self.rows.items()}
        for code, given in self.standing.items():
            self[code] = _mark(given, comments) if given else None


def read_sheets(assignment: Assignment, folder: Path, encoding: str | None) -> Sheets:
    comments = read_comments(folder, encoding)
    return {
        id: Entered(read_rows(question, folder, encoding), comments)
        for id, question in assignment.exercises.items()
        if isinstance(question, Written)
    }


def written_marks(
    submission: Submission, sheets: Sheets
) -> tuple[dict[str, Mark], list[str]]:
    """Return the mark for each of a student's written answers, and notes on them."""
    marks, notes = {}, []
    for work in submission.works.values():
        for answer in work.answers:
            id, author = answer.question, answer.code.partition("-")[0]
            own = [m for code, m in sheets[id].items() if m and code.startswith(author)]
            if answer.doubt:
                notes.append(f"The answer to {id} {answer.doubt}: look in {work.file}.")
            if not answer.text:
                marks[id] = Mark(0, "unattempted", "No answer was written.")
            elif mark := sheets[id].get(answer.code):
                marks[id] = mark
            elif own:
                marks[id] = own[-1]
                what = f"{id}, or its PDF," if answer.reports else id
                notes.append(
                    f"The answer to {what} changed after marking; the old mark stands."
                )
            else:
                marks[id] = Mark(None, "unmarked")
    return marks, notes


def _mark(row: Row, comments: Mapping[str, str]) -> Mark:
    comment = expanded(row.comment, comments, row.where)
    return Mark(row.points, "marked", comment, criteria=row.criteria, marker=row.marker)


def _standing(rows: Sequence[Row]) -> Row | None:
    """The row that gives one answer its mark. All that count must agree on points."""
    given = [row for row in _uncorrected(rows) if row.points is not None]
    for row in given:
        if row.points != (first := given[0]).points:
            raise InputError(
                f"{row.where}: {row.code} has {row.points:g} here and {first.points:g} "
                f"in another row ({first.path.name}, row {first.number}). "
                "Clear one of them."
            )
    if any(row.stamp for row in given):  # a bare tick must not undo a typed comment
        given.sort(key=lambda row: bool(row.comment))
    return given[-1] if given else None


def _uncorrected(rows: Sequence[Row]) -> list[Row]:
    """The rows typed by hand, then each person's latest from the page.

    The stamps decide, as browsers rename files and copying resets their dates. A
    person with no name is known by their browser. A row that was edited after saving
    takes the place of its other copies, and no later save silently replaces it.
    """
    stamped = [(row.stamp, row) for row in rows if row.stamp]
    stamped.sort(key=lambda pair: (pair[0].time, pair[1].is_typed, pair[1].is_reworded))
    latest = {row.marker or stamp.browser: row for stamp, row in stamped}
    return [row for row in rows if not row.stamp] + [
        row for _, row in stamped if row.is_typed or row in latest.values()
    ]
