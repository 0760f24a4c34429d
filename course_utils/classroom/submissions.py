"""Choosing the notebook to grade for each student and set, and noting what is odd."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_utils.checks.progress import set_key
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.downloads import MOST_BYTES, File, Owners, files_in
from course_utils.classroom.roster import Student
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.course.notebooks import fingerprint, parse_work

# Most in need of a person first. A student's status is the first that applies.
STATUSES = (
    "error",
    "damaged",
    "wrong-assignment",
    "missing",
    "duplicate",
    "wrong-copy",
    "untouched",
    "graded",
)


@dataclass(frozen=True)
class Work:
    """A readable notebook. Its cells are kept at `record`, as evidence for an appeal.

    `handed_in` is None in a download, whose dates are those of the downloading.
    """

    file: str
    record: Path
    order: tuple[int, datetime]
    handed_in: datetime | None
    marked_late: bool
    untouched: bool
    made_for: str | None

    def notebook(self) -> NotebookNode:
        return nbformat.from_dict(stores.load(self.record))


@dataclass
class Submission:
    """One student's work by set, and the (status, explanation) of all that is amiss."""

    student: Student
    works: dict[str, Work] = field(default_factory=dict)
    remarks: list[tuple[str, str]] = field(default_factory=list)

    @property
    def status(self) -> str:
        return min((s for s, _ in self.remarks), key=STATUSES.index, default="graded")


def collect(
    assignment: Assignment, source: Path, records: Path
) -> tuple[list[Submission], list[str]]:
    """Return a submission for everyone enrolled, and the files that are nobody's."""
    owner_of = Owners(assignment.students)
    found: dict[tuple[str, str], list[Work]] = {}
    rejected: dict[str, list[tuple[str, str]]] = {}
    unmatched = []
    for file in files_in(source):
        notebook = _parse(file)
        claimed = notebook.metadata.faircourse.get("student") if notebook else None
        student = owner_of(file, claimed)
        key = _which_set(assignment, file, notebook) if notebook else None
        if student is None:
            unmatched.append(file.name)
        elif notebook and key:
            work = _keep(assignment, student, key, file, notebook, records)
            found.setdefault((student.id, key), []).append(work)
        else:
            rejected.setdefault(student.id, []).append(_why_rejected(file, notebook))

    submissions = [Submission(student) for student in assignment.students]
    for submission in submissions:
        own = submission.student.id
        for key, exercise_set in assignment.sets.items():
            if works := found.get((own, key)):
                _choose(submission, key, works)
            else:
                note = f"No usable {exercise_set.notebook.name} was found."
                submission.remarks.append(("missing", note))
        done = [work for work in submission.works.values() if not work.untouched]
        complete = len(done) == len(assignment.sets)
        for status, note in rejected.get(own, []):
            submission.remarks.append(("graded" if complete else status, note))
    return submissions, unmatched


def _parse(file: File) -> NotebookNode | None:
    try:
        return parse_work(file.raw or b"", file.name)
    except InputError:
        return None


def _which_set(
    assignment: Assignment, file: File, notebook: NotebookNode
) -> str | None:
    if "lesson" in notebook.metadata.faircourse:
        return None
    named = (key for key, one in assignment.sets.items() if one.path.stem in file.name)
    key = set_key(notebook) or next(named, None)
    return key if key in assignment.sets else None


def _why_rejected(file: File, notebook: NotebookNode | None) -> tuple[str, str]:
    if notebook:
        return "wrong-assignment", f"{file.name} is not part of this assignment."
    if file.raw is None:
        why = f"it is a link, unreadable, or over {MOST_BYTES // 10**6} MB"
        return "damaged", f"{file.name} was not opened: {why}."
    return "damaged", f"{file.name} cannot be read as a notebook."


def _keep(
    assignment: Assignment,
    student: Student,
    key: str,
    file: File,
    notebook: NotebookNode,
    records: Path,
) -> Work:
    record = records / student.folder / f"{key}.{fingerprint(notebook)[:16]}.json"
    if not record.exists():
        stores.save(record, {"cells": notebook.cells})
    typed = [(cell.cell_type, cell.source) for cell in notebook.cells if cell.source]
    ours = notebook.metadata.faircourse
    made_for = None
    if ours.get("release", assignment.id) != assignment.id:
        made_for = "another release"
    elif ours.get("student", student.id) != student.id:
        made_for = "another student"
    platform = file.platform
    return Work(
        file=file.name,
        record=record,
        order=(int(platform.get("upload", 0)), file.saved),
        handed_in=None if platform else file.saved,
        marked_late=bool(platform.get("late")),
        untouched=typed == assignment.cells_for(student, key),
        made_for=made_for,
    )


def _choose(submission: Submission, key: str, works: list[Work]) -> None:
    """Take the latest notebook that was worked on."""
    works = [work for work in works if not work.untouched] or works
    chosen = submission.works[key] = max(works, key=lambda work: work.order)
    if others := [work.file for work in works if work.record != chosen.record]:
        # Canvas numbers its uploads, so there a resubmission is beyond doubt.
        status = "graded" if chosen.order[0] else "duplicate"
        note = f"Graded the latest, {chosen.file}, and not {', '.join(others)}."
        submission.remarks.append((status, note))
    if chosen.made_for:
        note = (
            f"{chosen.file} was handed out to {chosen.made_for}; its tasks may differ."
        )
        submission.remarks.append(("wrong-copy", note))
    if chosen.untouched:
        submission.remarks.append(
            ("untouched", f"{chosen.file} is as it was handed out.")
        )
