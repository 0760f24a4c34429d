"""Reading the marks that people gave to written answers on their sheets."""

import re
from pathlib import Path

from course_utils.checks.exercise import Written
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.marking.marks import Mark, read_points
from course_utils.classroom.marking.saved import named, read_saved
from course_utils.common.errors import InputError
from course_utils.common.notes import note

COMMENTS = "comments.csv"
EXAMPLE_COMMENTS = {"interval": "Give each rate with its interval."}
_CODE = re.compile(r"w[0-9a-f]{10}-[0-9a-f]{4}")

# By question id, then by the code of each answer on a sheet. None is not yet marked.
Sheets = dict[str, dict[str, Mark | None]]


def read_sheets(assignment: Assignment, folder: Path, encoding: str | None) -> Sheets:
    comments = EXAMPLE_COMMENTS
    if (path := named(folder, COMMENTS)).exists():
        table = read_saved(path, ["key", "comment"], encoding)
        keys = table["key"].str.lstrip("#").str.casefold()
        comments = dict(zip(keys, table["comment"], strict=True))
    return {
        id: _read_question(question, folder, comments, encoding)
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
                notes.append(
                    f"The answer to {id} changed after marking; the old mark stands."
                )
            else:
                marks[id] = Mark(None, "unmarked")
    return marks, notes


def _read_question(
    question: Written, folder: Path, comments: dict[str, str], encoding: str | None
) -> dict[str, Mark | None]:
    entered: dict[str, Mark | None] = {}
    for path in sorted(folder.glob(f"{question.id}_*")):
        if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
            note(f"{path} is not read. If it holds marks, save it as CSV or xlsx.")
            continue
        sheet = read_saved(path, ["code", "points", "comment"], encoding)
        sheet["code"] = sheet["code"].str.lower()
        for number, row in sheet.iterrows():
            where = f"{path}, row {number}"
            if not _CODE.fullmatch(row["code"]):
                if row["points"]:
                    note(f"{where} is left out: {row['code']!r} is no answer's code.")
                continue
            points = read_points(row["points"], question.points, where)
            known = entered.setdefault(row["code"], None)
            if points is None:
                continue
            if known and known.points != points:
                raise InputError(
                    f"{where}: {row['code']} has {points:g} here and {known.points:g} "
                    "in another row. Clear one of them."
                )
            comment = re.sub(
                r"#(\w+)", lambda m: comments.get(m[1].casefold(), m[0]), row["comment"]
            )
            entered[row["code"]] = Mark(points, "marked", comment)
    return entered
