"""Choosing the notebook to grade for each student and set, and noting what is odd."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_utils.classroom.assignment import Assignment, Student
from course_utils.classroom.collecting.downloads import (
    MOST_BYTES,
    File,
    Owners,
    files_in,
)
from course_utils.classroom.collecting.written import WrittenAnswer, answers_in
from course_utils.common import stores
from course_utils.course.notebooks import fingerprint
from course_utils.course.recovery import set_key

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
Remark = tuple[str, str]  # one of STATUSES, and a sentence that explains it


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
    answers: Sequence[WrittenAnswer] = ()

    def notebook(self) -> NotebookNode:
        return nbformat.from_dict(stores.load(self.record))


@dataclass(frozen=True)
class Submission:
    """One student's work, by the key of its set, and remarks on all that is amiss."""

    student: Student
    works: Mapping[str, Work] = field(default_factory=dict)
    remarks: Sequence[Remark] = ()

    @property
    def status(self) -> str:
        return min((s for s, _ in self.remarks), key=STATUSES.index, default="graded")


def collect(
    assignment: Assignment, source: Path, records: Path
) -> tuple[list[Submission], list[str]]:
    """Return a submission for everyone enrolled, and the files that are nobody's."""
    owner_of = Owners(assignment.students)
    found: dict[tuple[Student, str], list[Work]] = defaultdict(list)
    rejected: dict[Student, list[Remark]] = defaultdict(list)
    unmatched = []
    for file in files_in(source):
        if (student := owner_of(file, file.claimed_id)) is None:
            unmatched.append(file.name)
        elif key := _which_set(assignment, file):
            found[student, key].append(_keep(assignment, student, key, file, records))
        else:
            rejected[student].append(_why_rejected(file))

    submissions = []
    for student in assignment.students:
        works, remarks = {}, list[Remark]()
        for key, one in assignment.sets.items():
            if candidates := found[student, key]:
                edited = [w for w in candidates if not w.untouched] or candidates
                works[key] = max(edited, key=lambda work: work.order)
                remarks += _remarks_on(works[key], edited)
            else:
                remarks.append(("missing", f"No usable {one.notebook.name} was found."))
        # A stray file does not matter once every set has been worked on.
        done = sum(not w.untouched for w in works.values()) == len(assignment.sets)
        remarks += [("graded" if done else s, note) for s, note in rejected[student]]
        submissions.append(Submission(student, works, remarks))
    return submissions, unmatched


def _which_set(assignment: Assignment, file: File) -> str | None:
    if not file.notebook or "lesson" in file.notebook.metadata.faircourse:
        return None
    named = (key for key, one in assignment.sets.items() if one.path.stem in file.name)
    key = set_key(file.notebook) or next(named, None)
    return key if key in assignment.sets else None


def _why_rejected(file: File) -> Remark:
    if file.notebook:
        return "wrong-assignment", f"{file.name} is not part of this assignment."
    if file.raw is None:
        why = f"it is a link, unreadable, or over {MOST_BYTES // 10**6} MB"
        return "damaged", f"{file.name} was not opened: {why}."
    return "damaged", f"{file.name} cannot be read as a notebook."


def _keep(
    assignment: Assignment, student: Student, key: str, file: File, records: Path
) -> Work:
    notebook, upload = file.notebook, file.upload
    assert notebook is not None
    record = records / student.folder / f"{key}.{fingerprint(notebook)[:16]}.json"
    if not stores.load(record, expendable=True):
        stores.save(record, {"cells": notebook.cells})
    handed_out = NotebookNode(cells=assignment.cells_for(student, key))
    ours = notebook.metadata.faircourse
    made_for = None
    if ours.get("release", assignment.id) != assignment.id:
        made_for = "another release"
    elif ours.get("student", student.id) != student.id:
        made_for = "another student"
    return Work(
        file=file.name,
        record=record,
        order=(upload.number if upload else 0, file.saved),
        handed_in=None if upload else file.saved,
        marked_late=bool(upload and upload.late),
        untouched=fingerprint(notebook) == fingerprint(handed_out),
        made_for=made_for,
        answers=list(answers_in(notebook, assignment, student, key)),
    )


def _remarks_on(chosen: Work, candidates: Sequence[Work]) -> Iterator[Remark]:
    name = chosen.file
    if others := [work.file for work in candidates if work.record != chosen.record]:
        # Where a platform numbers its uploads, a resubmission is beyond doubt.
        status = "graded" if chosen.order[0] else "duplicate"
        yield status, f"Graded the latest, {name}, and not {', '.join(others)}."
    if whom := chosen.made_for:
        yield "wrong-copy", f"{name} was handed out to {whom}; its tasks may differ."
    if chosen.untouched:
        yield "untouched", f"{name} is as it was handed out."
