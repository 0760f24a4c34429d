"""Marking sheets for written answers: by question, without names, shared out.

A sheet is written once and then belongs to its marker. Later answers get new sheets.
"""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from course_utils.checks.exercise import Written
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.marks import Mark, Result, read_points
from course_utils.classroom.written import without_name, written_answer
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.course.notebooks import read_notebook
from course_utils.report.pages import render
from course_utils.report.spreadsheets import spreadsheet_csv
from course_utils.tables import read_table

COMMENTS = "comments.csv"
_EXAMPLE_COMMENT = {"key": "interval", "comment": "Give each rate with its interval."}
_NOT_FOUND = "(The question's heading is gone from this notebook: ask the lecturer.)"
_MOST_CHARACTERS = 30_000  # a spreadsheet's cell holds 32,767


def mark_written(
    assignment: Assignment,
    results: Sequence[Result],
    folder: Path,
    markers: Sequence[str],
) -> None:
    """Merge the marks in `folder` into the results; hand out answers not yet there."""
    for key, exercise_set in assignment.sets.items():
        for question in exercise_set.exercises.values():
            if isinstance(question, Written):
                answers = _gather(assignment, results, key, question)
                entered = _read_sheets(folder, question)
                for code, (result, _) in answers.items():
                    result.marks[question.id] = _mark_for(
                        code, entered, result, question
                    )
                texts = {code: answers[code][1] for code in sorted(answers)}
                new = {
                    code: text for code, text in texts.items() if code not in entered
                }
                _write_sheets(folder, question, new, markers)
                _write_page(assignment, key, question, texts, folder)


def _gather(
    assignment: Assignment, results: Sequence[Result], key: str, question: Written
) -> dict[str, tuple[Result, str]]:
    """By code: half stands for the student, and half changes with the answer."""
    answers = {}
    for result in results:
        student, work = result.submission.student, result.submission.works.get(key)
        if work is None:
            continue
        handed_out = (source for _, source in assignment.cells_for(student, key))
        sources = (cell.source for cell in work.notebook().cells)
        text = written_answer(sources, handed_out, question.id)
        if text == "":
            result.marks[question.id] = Mark(0, "unattempted", "No answer was written.")
            continue
        if text is None:
            note = f"The answer to {question.id} was not found: look in {work.file}."
            result.submission.remarks.append(("graded", note))
        text = without_name(text or _NOT_FOUND, student)[:_MOST_CHARACTERS]
        who = assignment.draw("author", student.id, question.id)[:10]
        answers[f"w{who}-{assignment.draw('answer', text)[:4]}"] = (result, text)
    return answers


def _mark_for(
    code: str, entered: dict[str, Mark | None], result: Result, question: Written
) -> Mark:
    if mark := entered.get(code):
        return mark
    author = code.partition("-")[0]
    earlier = [m for other, m in entered.items() if m and other.startswith(author)]
    if earlier:
        note = (
            f"The answer to {question.id} changed after marking; the old mark stands."
        )
        result.submission.remarks.append(("graded", note))
    return earlier[-1] if earlier else Mark(None, "unmarked")


def _read_sheets(folder: Path, question: Written) -> dict[str, Mark | None]:
    entered: dict[str, Mark | None] = {}
    paths = [
        p for p in folder.glob(f"{question.id}_*") if p.suffix in (".csv", ".xlsx")
    ]
    comments = _reusable_comments(folder)
    for path in sorted(paths):
        sheet = read_table(path, columns=["code", "points", "comment"])
        for number, row in sheet.iterrows():
            where = f"{path}, row {number}"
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


def _reusable_comments(folder: Path) -> dict[str, str]:
    if not (folder / COMMENTS).exists():
        write_atomically(
            folder / COMMENTS, spreadsheet_csv(pd.DataFrame([_EXAMPLE_COMMENT]))
        )
    table = read_table(folder / COMMENTS, columns=["key", "comment"])
    keys = table["key"].str.lstrip("#").str.casefold()
    return dict(zip(keys, table["comment"], strict=True))


def _write_sheets(
    folder: Path, question: Written, answers: dict[str, str], markers: Sequence[str]
) -> None:
    rows = [
        {"code": code, "points": "", "comment": "", "answer": text}
        for code, text in answers.items()
    ]
    for turn, marker in enumerate(markers):
        if share := rows[turn :: len(markers)]:
            stems = (f"{question.id}_{marker}_{batch}" for batch in itertools.count(1))
            stem = next(stem for stem in stems if not any(folder.glob(f"{stem}.*")))
            write_atomically(
                folder / f"{stem}.csv", spreadsheet_csv(pd.DataFrame(share))
            )


def _write_page(
    assignment: Assignment,
    key: str,
    question: Written,
    answers: dict[str, str],
    folder: Path,
) -> None:
    cells = [cell.source for cell in read_notebook(assignment.sets[key].notebook).cells]
    page = render(
        "marking.html",
        title=f"Marking {question.id}: {question.title}",
        task=next((text for text in cells if f"# {question.id} " in text), ""),
        rubric=question.rubric,
        model=next(
            (_model(t) for t in cells if f"Your answer to {question.id}*" in t), ""
        ),
        answers=answers,
    )
    write_atomically(folder / f"{question.id}.html", page)


def _model(cell: str) -> str:
    return re.sub(r"^.*\n|<!--.*?-->", "", cell).strip()
