"""Giving written answers to the markers: a page and sheets for each question.

A sheet is written once and then belongs to its marker. Later answers get new sheets.
"""

import itertools
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from course_utils.checks.exercise import Written
from course_utils.checks.tasks import labelled_cells
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.collecting.written import WrittenAnswer
from course_utils.classroom.marking.saved import named
from course_utils.classroom.marking.sheets import COMMENTS, EXAMPLE_COMMENTS, Sheets
from course_utils.common.files import write_atomically
from course_utils.course.cells import Label, label_of
from course_utils.course.notebooks import read_notebook
from course_utils.course.stubs import model_answer
from course_utils.report.pages import render
from course_utils.report.spreadsheets import spreadsheet_csv

_MOST_CHARACTERS = 30_000  # a spreadsheet's cell holds 32,767


def write_sheets(
    assignment: Assignment,
    submissions: Sequence[Submission],
    sheets: Sheets,
    markers: Sequence[str],
    folder: Path,
) -> None:
    """Show all answers on their question's page; share out those not on `sheets`."""
    if sheets and not named(folder, COMMENTS).exists():
        examples = pd.DataFrame(EXAMPLE_COMMENTS.items(), columns=["key", "comment"])
        write_atomically(folder / COMMENTS, spreadsheet_csv(examples))
    works = [work for one in submissions for work in one.works.values()]
    answers = sorted((a for w in works for a in w.answers), key=lambda a: a.code)
    for id, question in assignment.exercises.items():
        if isinstance(question, Written):
            given = [one for one in answers if one.question == id and one.text]
            write_atomically(folder / f"{id}.html", _page(assignment, question, given))
            rows = [
                {"code": one.code, "points": "", "comment": "", "answer": _in_cell(one)}
                for one in given
                if one.code not in sheets[id]
            ]
            for turn, marker in enumerate(markers[: len(rows)]):
                share = spreadsheet_csv(pd.DataFrame(rows[turn :: len(markers)]))
                write_atomically(_next_sheet(folder, f"{id}_{marker}"), share)


def _in_cell(answer: WrittenAnswer) -> str:
    """As much as a cell holds, led by a pointer to the page if there is more."""
    units = answer.text.encode("utf-16-le")[: 2 * _MOST_CHARACTERS]
    text = units.decode("utf-16-le", errors="ignore")
    if answer.pictures or text != answer.text:
        return (
            f"[Read this one in {answer.question}.html, which has all of it.]\n{text}"
        )
    return text


def _next_sheet(folder: Path, prefix: str) -> Path:
    stems = (f"{prefix}_{batch}" for batch in itertools.count(1))
    return next(folder / f"{s}.csv" for s in stems if not any(folder.glob(f"{s}.*")))


def _page(
    assignment: Assignment, question: Written, answers: Sequence[WrittenAnswer]
) -> str:
    one = assignment.sets[question.id.partition(".")[0]]
    worked = labelled_cells(read_notebook(one.notebook).cells, one)
    text = {label_of(cell): cell.source for cell in worked}
    return render(
        "marking.html",
        title=f"Marking {question.id}: {question.title}",
        task=text.get(Label(question.id, "task"), ""),
        rubric=question.rubric,
        model=model_answer(text.get(Label(question.id, "answer"), "")),
        answers=answers,
    )
