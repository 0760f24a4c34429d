"""Grading an assignment, from submissions to gradebook. Safe to stop and run again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.files import files_in
from course_utils.classroom.collecting.inbox import Inbox
from course_utils.classroom.collecting.submissions import collect
from course_utils.classroom.marking.adjustments import read_adjustments
from course_utils.classroom.marking.by_hand import marks_by_hand
from course_utils.classroom.marking.copies import history, sets_marked
from course_utils.classroom.marking.lateness import update_policy
from course_utils.classroom.marking.runs import run_notebooks
from course_utils.classroom.marking.scorecards import Scorecard, score
from course_utils.classroom.marking.sheets import read_sheets
from course_utils.classroom.options import Options, last_source, recall, remember
from course_utils.classroom.returning.changes import changed_totals, log_changes
from course_utils.classroom.returning.feedback import FeedbackPages, write_feedback
from course_utils.classroom.returning.gradebook import write_gradebook, write_imports
from course_utils.classroom.returning.sheets import write_sheets
from course_utils.classroom.returning.uploads import write_uploads
from course_utils.classroom.turns import taking_turns
from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.options import option
from course_utils.common.wording import counted, listing


@dataclass(frozen=True)
class Graded:
    """What a run did. `ran` counts the notebooks that were new or changed.

    `changes` has a sentence for each total that differs from the last run's.
    """

    results: list[Scorecard]
    ran: int
    unmatched: list[str]
    warnings: list[str]
    changes: Sequence[str] = ()


def grade(release: Path, *, out: Path, options: Options | None = None) -> Graded:
    """Grade what is new or changed, merge marks made by hand, and write all outputs.

    Whatever needs attention is told as an `InputWarning`, as soon as it is known.
    """
    _check_complete(Assignment.load(release))
    with taking_turns(out):
        return _grade(Assignment.load(release), out, options or Options())


def _grade(assignment: Assignment, out: Path, options: Options) -> Graded:
    options = recall(assignment, out, options)
    policy = update_policy(assignment, out, options)

    source = options.submissions or assignment.folder.resolve() / "students"
    inbox = _open_inbox(assignment, out, source, replace=options.replace)
    unmatched = inbox.receive(source) if source.exists() else []
    inbox.save()
    remember(assignment, out, options)
    submissions = collect(assignment, inbox)

    runs = run_notebooks(
        assignment, submissions, options, [assignment.folder, source, out]
    )
    # People's marks are read after the long part, as they may have gone on typing.
    sheets = read_sheets(assignment, out / "marking", options.encoding)
    before = history(assignment, out)
    by_hand = marks_by_hand(assignment, out, options.encoding)
    adjustments = read_adjustments(assignment, out, options.encoding)
    by_member = {
        member.id: replace(one, student=member)
        for one in submissions
        for member in assignment.team_of(one.student)
    }
    cards = [
        score(assignment, by_member[one.id], runs, sheets, by_hand, policy, adjustments)
        for one in assignment.students
    ]

    warnings = _untimed(sum(card.untimed for card in cards))
    changes = changed_totals(before, cards)
    write_gradebook(assignment, cards, out)
    log_changes(changes, out)
    warnings += write_imports(assignment, cards, out)
    leads = {one.id: assignment.team_of(one)[0] for one in assignment.students}
    pages = FeedbackPages(assignment)
    warnings += write_uploads(cards, leads, inbox, pages.page, out)
    for warning in warnings:
        note(warning)
    warnings = runs.warnings + warnings
    write_sheets(assignment, submissions, sheets, options.markers, out / "marking")
    write_feedback(assignment, cards, unmatched, warnings, out, pages)
    return Graded(cards, runs.count, unmatched, warnings, changes)


def _check_complete(assignment: Assignment) -> None:
    """`release` writes the handouts first, and lists their students last."""
    again = "Run the same `faircourse release` again: it carries on."
    if not assignment.students:
        raise InputError(f"The release in {assignment.folder} was cut short. {again}")
    folders = {one.folder for one in assignment.students}
    ids = {None, *(one.id for one in assignment.students)}
    extra = [
        path.name
        for path in sorted(assignment.folder.glob("students/*/"))
        if path.name not in folders and path.is_dir()
        if any(file.claimed_id not in ids for file in files_in(path))
    ]
    if extra:
        note(f"Not enrolled: {listing(extra)}. Was the release cut short? {again}")


def _open_inbox(
    assignment: Assignment, out: Path, source: Path, replace: bool
) -> Inbox:
    inbox = Inbox(assignment, out / "records")
    if inbox.is_new and (marked := sets_marked(out)):
        inbox.inherit(marked)
        if (last := last_source(assignment, out)) != source:
            with suppress(InputError):  # if it is gone, the records serve
                inbox.receive(last)
    if replace:
        inbox.batches.clear()
    return inbox


def _untimed(students: int) -> list[str]:
    warning = (
        f"A download gives no times, so no penalty was taken from "
        f"{counted(students, 'student')}. Give {option('times')}, or let the platform "
        "apply its own policy."
    )
    return [warning] if students else []
