"""Grading an assignment, from submissions to gradebook. Safe to stop and run again."""

from dataclasses import dataclass
from pathlib import Path

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import collect
from course_utils.classroom.marking.by_hand import marks_by_hand
from course_utils.classroom.marking.lateness import update_policy
from course_utils.classroom.marking.runs import run_notebooks
from course_utils.classroom.marking.scorecards import Scorecard, score
from course_utils.classroom.marking.sheets import read_sheets
from course_utils.classroom.options import Options, remember
from course_utils.classroom.returning.feedback import write_feedback
from course_utils.classroom.returning.gradebook import write_gradebook, write_imports
from course_utils.classroom.returning.sheets import write_sheets


@dataclass(frozen=True)
class Graded:
    """What a run did. `ran` counts the notebooks that were new or changed."""

    results: list[Scorecard]
    ran: int
    unmatched: list[str]
    warnings: list[str]


def grade(release: Path, *, out: Path, options: Options | None = None) -> Graded:
    """Grade what is new or changed, merge marks made by hand, and write all outputs."""
    assignment = Assignment.load(release)
    options = remember(assignment, out, options or Options())
    policy = update_policy(assignment, out, options)

    source = options.submissions or release / "students"
    submissions, unmatched = collect(assignment, source, out / "records" / "students")

    runs = run_notebooks(assignment, submissions, options, [release, source, out])
    # People's marks are read after the long part, as they may have gone on typing.
    sheets = read_sheets(assignment, out / "marking")
    by_hand = marks_by_hand(assignment, out)
    cards = [score(assignment, s, runs, sheets, by_hand, policy) for s in submissions]

    write_gradebook(assignment, cards, out)
    write_imports(assignment, cards, out)
    write_sheets(assignment, submissions, sheets, options.markers, out / "marking")
    write_feedback(assignment, cards, unmatched, runs.warnings, out)
    return Graded(cards, runs.count, unmatched, runs.warnings)
