"""Writing gradebook.csv, and the files that Canvas and Moodle import."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.marking.by_hand import GRADEBOOK, MEMORY
from course_utils.classroom.marking.marks import as_text
from course_utils.classroom.marking.scorecards import Scorecard
from course_utils.common import stores
from course_utils.common.files import write_atomically
from course_utils.lms import Person, canvas, moodle
from course_utils.report.spreadsheets import spreadsheet_csv


def write_gradebook(
    assignment: Assignment, results: Sequence[Scorecard], out: Path
) -> None:
    raw = spreadsheet_csv(pd.DataFrame(_row(assignment, one) for one in results))
    cells = {
        result.submission.student.id: {id: m.points for id, m in result.marks.items()}
        for result in results
    }
    memory = stores.load(out / MEMORY)
    written = {"files": [stores.digest(raw.hex())], "cells": [cells]}
    # Know both the old file and the new until the new is in place, so that being
    # killed in between cannot make our own marks look typed by hand.
    both = {name: memory.get(name, []) + new for name, new in written.items()}
    stores.save(out / MEMORY, memory | both)
    write_atomically(out / GRADEBOOK, raw)
    stores.save(out / MEMORY, memory | written)


def write_imports(
    assignment: Assignment, cards: Sequence[Scorecard], out: Path
) -> None:
    """Write each total for each platform. A student with no total gets a blank."""
    totals: dict[Person, str] = {c.submission.student: as_text(c.total) for c in cards}
    for_canvas = canvas.import_file(assignment.title, totals, assignment.possible)
    for_moodle = moodle.import_file(assignment.title, totals)
    write_atomically(out / "canvas.csv", spreadsheet_csv(for_canvas))
    write_atomically(out / "moodle.csv", spreadsheet_csv(for_moodle))


def _row(assignment: Assignment, result: Scorecard) -> dict[str, object]:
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
