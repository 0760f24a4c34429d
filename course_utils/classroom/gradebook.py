"""gradebook.csv, and the marks that a lecturer types into it."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.marks import Result, as_text, read_points
from course_utils.classroom.roster import IdFinder
from course_utils.common import stores
from course_utils.common.files import write_atomically
from course_utils.report.spreadsheets import spreadsheet_csv
from course_utils.tables import read_table

GRADEBOOK = "gradebook.csv"
_MEMORY = Path("records", "gradebook.json")

Cells = dict[str, dict[str, float | None]]


def marks_by_hand(assignment: Assignment, out: Path) -> Cells:
    """Return, by student and exercise, every mark that was typed over one of ours.

    They are remembered from run to run. Emptying a cell gives it back to the grader.
    """
    memory = stores.load(out / _MEMORY)
    by_hand: Cells = memory.get("by_hand", {})
    path = out / GRADEBOOK
    if not path.exists():
        return by_hand
    raw = path.read_bytes()
    version = stores.digest(raw.hex())
    if version in memory.get("files", ()):
        return by_hand
    # Whatever else was added to the file, such as a column of notes, is kept here.
    write_atomically(out / "records" / "edited" / f"gradebook.{version[:8]}.csv", raw)
    find = IdFinder(assignment.students)
    columns = {f"ex_{id}": exercise for id, exercise in assignment.exercises.items()}
    for number, row in read_table(path, columns=["id", *columns]).iterrows():
        if not row["id"]:
            continue
        student = find(row["id"], f"{path}, row {number}").id
        for column, exercise in columns.items():
            where = f"{path}, row {number}, {column}"
            typed = read_points(row[column], exercise.points, where)
            ours = [
                cells.get(student, {}).get(exercise.id)
                for cells in memory.get("cells", ())
            ]
            if typed not in ours:
                by_hand.setdefault(student, {})[exercise.id] = typed
    stores.save(out / _MEMORY, memory | {"by_hand": by_hand})
    return by_hand


def write_gradebook(
    assignment: Assignment, results: Sequence[Result], out: Path
) -> None:
    rows = [_row(assignment, result) for result in results]
    raw = spreadsheet_csv(pd.DataFrame(rows))
    cells = {
        result.submission.student.id: {id: m.points for id, m in result.marks.items()}
        for result in results
    }
    memory = stores.load(out / _MEMORY)
    written = {"files": [stores.digest(raw.hex())], "cells": [cells]}
    # Know both the old file and the new until the new is in place, so that being
    # killed in between cannot make our own marks look typed by hand.
    both = {name: memory.get(name, []) + new for name, new in written.items()}
    stores.save(out / _MEMORY, memory | both)
    write_atomically(out / GRADEBOOK, raw)
    stores.save(out / _MEMORY, memory | written)


def _row(assignment: Assignment, result: Result) -> dict[str, object]:
    submission = result.submission
    return {
        "id": submission.student.id,
        "name": submission.student.name,
        **{f"ex_{id}": as_text(mark.points) for id, mark in result.marks.items()},
        "total": as_text(result.total),
        "possible": assignment.possible,
        "status": submission.status,
        "unmarked": result.unmarked,
        "late_days": result.late_days,
        "late_penalty": as_text(result.penalty),
        "notes": " ".join(note for _, note in submission.remarks),
    }
