"""One student's marks from every source, and the rules for adding them up."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.marking.adjustments import ADJUSTMENTS, Adjustment
from course_utils.classroom.marking.by_hand import Marks, Points
from course_utils.classroom.marking.lateness import Policy
from course_utils.classroom.marking.marks import Mark
from course_utils.classroom.marking.runs import Runs
from course_utils.classroom.marking.sheets import Sheets, written_marks


@dataclass(frozen=True)
class Scorecard:
    """A student's marks by exercise id. `late_share` is the share taken off them.

    `adjustments` are those of the total. `of_team` lacks any member's own changes.
    """

    submission: Submission
    marks: Mapping[str, Mark] = field(default_factory=dict)
    late_days: int = 0
    late_share: float = 0.0
    late_basis: str = ""
    untimed: bool = False
    possible: float = math.inf
    adjustments: Sequence[Adjustment] = ()
    of_team: "Scorecard | None" = None

    @property
    def earned(self) -> float | None:
        """None, not zero, for a student with nothing to mark."""
        points = [one.points for one in self.marks.values() if one.points is not None]
        return sum(points) if points else None

    @property
    def penalty(self) -> float:
        return round((self.earned or 0) * self.late_share, 2)

    @property
    def adjustment(self) -> float:
        return round(sum(one.points or 0 for one in self.adjustments), 2)

    @property
    def total(self) -> float | None:
        if self.earned is None and not self.adjustments:
            return None
        return min(max(0, self._sum), self.possible)

    @property
    def beyond_limits(self) -> float:
        """By how much the adjustments would take the total below 0 or above full."""
        return round(self._sum - (self.total or 0), 2)

    @property
    def _sum(self) -> float:
        return round((self.earned or 0) - self.penalty + self.adjustment, 2)

    @property
    def differs_from_team(self) -> bool:
        team = self.of_team or self
        return (team.marks, team.adjustments) != (self.marks, self.adjustments)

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
    adjustments: Mapping[str, Sequence[Adjustment]] | None = None,
) -> Scorecard:
    """Merge the checks' marks, the markers' and the lecturer's. The later ones win."""
    student = submission.student
    team = assignment.team_of(student)
    lead = team[0].id
    written, doubts = written_marks(submission, sheets)
    skipped = (runs.notes[lead].get(key, ()) for key in submission.works)
    notes = [*submission.notes, *dict.fromkeys(itertools.chain(*skipped))]
    marks = dict.fromkeys(assignment.exercises, Mark(None, "not handed in"))
    marks |= runs.marks[lead] | written
    late = policy.lateness(submission, team)
    remarks = [
        *submission.remarks,
        *(("error", note) for note in runs.errors[lead]),
        *(("graded", doubt) for doubt in (*doubts, late.remark) if doubt),
    ]
    unchanged = Scorecard(
        replace(submission, remarks=remarks, notes=notes),
        marks,
        late.days,
        min(1, late.days * policy.penalty / 100),
        late.basis,
        late.untimed,
        assignment.possible,
    )
    own = (adjustments or {}).get(student.id, ())
    card = _changed(unchanged, by_hand.get(student.id, {}), own)
    for_all = [one for one in own if one.for_team]
    return replace(
        card, of_team=_changed(unchanged, {}, for_all) if student.team else None
    )


def _changed(
    card: Scorecard, typed: Marks, adjustments: Sequence[Adjustment]
) -> Scorecard:
    """Apply the marks typed in the gradebook, and then the adjustments, which win."""
    marks, submission = dict(card.marks), card.submission
    notes, remarks = list(submission.notes), list(submission.remarks)
    for id, mark in card.marks.items():
        own = [one for one in adjustments if one.exercise == id]
        given = [typed.get(id), *(one.points for one in own)]
        points = next((one for one in reversed(given) if one is not None), None)
        mark = replace(mark, reason=" ".join(one.reason for one in own))
        if points is not None:
            status = "marked" if mark.status == "unmarked" else mark.status
            mark = replace(
                mark, points=points, status=status, by_hand=True, before=mark.points
            )
            notes.append(f"{id} was marked by hand.")
        if typed.get(id) not in (None, points):
            stands = f"{id} has its mark from {ADJUSTMENTS}, not from the gradebook."
            remarks.append(("graded", stands))
        marks[id] = mark
    if card.untimed:
        notes.append("The download gives no time of submission: no penalty was taken.")
    return replace(
        card,
        submission=replace(submission, notes=notes, remarks=remarks),
        marks=marks,
        adjustments=[one for one in adjustments if not one.exercise],
    )
