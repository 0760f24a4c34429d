"""One student's marks from every source, and the rules for adding them up."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.marking.by_hand import Points
from course_utils.classroom.marking.lateness import Policy
from course_utils.classroom.marking.marks import Mark
from course_utils.classroom.marking.runs import Runs
from course_utils.classroom.marking.sheets import Sheets, written_marks


@dataclass(frozen=True)
class Scorecard:
    """A student's marks by exercise id. `late_share` is the share taken off them."""

    submission: Submission
    marks: Mapping[str, Mark] = field(default_factory=dict)
    late_days: int = 0
    late_share: float = 0.0
    late_basis: str = ""

    @property
    def earned(self) -> float | None:
        """None, not zero, for a student with nothing to mark."""
        points = [one.points for one in self.marks.values() if one.points is not None]
        return sum(points) if points else None

    @property
    def penalty(self) -> float:
        return round((self.earned or 0) * self.late_share, 2)

    @property
    def total(self) -> float | None:
        return None if self.earned is None else round(self.earned - self.penalty, 2)

    @property
    def unmarked(self) -> int:
        return sum(mark.status == "unmarked" for mark in self.marks.values())


def score(
    assignment: Assignment,
    submission: Submission,
    runs: Runs,
    sheets: Sheets,
    by_hand: Points,
    policy: Policy,
) -> Scorecard:
    """Merge the checks' marks, the markers' and the lecturer's. The later ones win."""
    student = submission.student.id
    written, doubts = written_marks(submission, sheets)
    skipped = (runs.notes[student].get(key, ()) for key in submission.works)
    notes = [*submission.notes, *dict.fromkeys(itertools.chain(*skipped))]
    marks = dict.fromkeys(assignment.exercises, Mark(None, "not handed in"))
    marks |= runs.marks[student] | written
    for id, mark in marks.items():
        if (points := by_hand.get(student, {}).get(id)) is not None:
            status = "marked" if mark.status == "unmarked" else mark.status
            marks[id] = replace(mark, points=points, status=status, by_hand=True)
            notes.append(f"{id} was marked by hand.")
    late = policy.lateness(submission)
    if late.untimed:
        notes.append("The download gives no time of submission: no penalty was taken.")
    remarks = [
        *submission.remarks,
        *(("error", note) for note in runs.errors[student]),
        *(("graded", doubt) for doubt in (*doubts, late.remark) if doubt),
    ]
    share = min(1, late.days * policy.penalty / 100)
    explained = replace(submission, remarks=remarks, notes=notes)
    return Scorecard(explained, marks, late.days, share, late.basis)
