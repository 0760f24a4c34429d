"""The page on which a question is marked, in a browser and with no server."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from course_utils.checks.exercise import Written
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.reports import content_of, digest_of
from course_utils.classroom.collecting.written import WrittenAnswer
from course_utils.classroom.marking.marks import Mark
from course_utils.classroom.marking.rows import NO_NAME
from course_utils.classroom.marking.sheets import Entered
from course_utils.classroom.returning.answers import laid_out
from course_utils.classroom.returning.markup import rendered
from course_utils.common.files import write_atomically
from course_utils.course.cells import Label, label_of
from course_utils.course.stubs import model_answer
from course_utils.report.pages import render


def write_page(
    assignment: Assignment,
    question: Written,
    answers: Sequence[WrittenAnswer],
    marks: Mapping[str, Mark | None],
    shares: Mapping[str, Sequence[WrittenAnswer]],
    folder: Path,
) -> None:
    """`shares` has each marker, with the answers that are about to be theirs."""
    entered = marks if isinstance(marks, Entered) else Entered([], {})
    holders = {code: rows[0].marker for code, rows in entered.rows.items()}
    holders |= {one.code: marker for marker in shares for one in shares[marker]}
    names = sorted({*shares, *holders.values()} - {"", NO_NAME})
    data = {
        "release": assignment.id,
        "question": question.id,
        "rubric": [points for points, _ in question.rubric],
        "markers": names,
        "comments": list(entered.comments.items()),
        "answers": [
            {"code": one.code, "holder": holders.get(one.code, "")}
            | _on_sheets(one.code, entered)
            for one in answers
        ],
    }
    shown = [
        (laid_out(typed, one.pictures), typed, _write_reports(one, folder))
        for one in answers
        for typed in [one.markdown or one.text]
    ]
    script = render("marking.js")
    page = render(
        "marking.html",
        title=f"Marking {question.id}: {question.title}",
        task=laid_out(_task(assignment, question.id)),
        model=laid_out(model_answer(assignment.worked_answers.get(question.id, ""))),
        rubric=[(points, _inline(words)) for points, words in question.rubric],
        possible=question.points,
        answers=shown,
        data=data,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    write_atomically(folder / f"{question.id}.html", page)


def _inline(markdown: str) -> Markup:
    return Markup(str(rendered(markdown)).removeprefix("<p>").removesuffix("</p>"))


def _on_sheets(code: str, entered: Entered) -> dict[str, Any]:
    """An answer's mark, and the stamps that tell a browser which saves were merged."""
    row = entered.standing.get(code)
    mark = row and {
        "points": row.points,
        "criteria": row.criteria,
        "comment": row.comment,
        "marker": row.marker,
        "browser": row.stamp and row.stamp.browser,
        "time": row.stamp and row.stamp.time,
        "typed": row.is_typed,
        "sheet": row.path.name,
    }
    rows = entered.rows.get(code, [])
    return {"mark": mark, "merged": [one.stamp.time for one in rows if one.stamp]}


def _write_reports(answer: WrittenAnswer, folder: Path) -> list[str]:
    """Copy an answer's PDFs under names that are nobody's, and give their addresses."""
    addresses = []
    for report in answer.reports:
        address = f"reports/{answer.code}-{digest_of(report)}.pdf"
        if not (folder / address).exists():  # a marker may have written on it
            write_atomically(folder / address, content_of(report))
        addresses.append(address)
    return addresses


def _task(assignment: Assignment, id: str) -> str:
    cells = assignment.tasks({}, id.partition(".")[0])
    return "\n\n".join(c.source for c in cells if label_of(c) == Label(id, "task"))
