"""One student's marks, from every source, and the rules for adding them up."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from course_utils.classroom.submissions import Submission
from course_utils.common.errors import InputError


@dataclass
class Mark:
    """`points` is None while nobody has given any.

    `status` is a verdict's, or "marked", "unmarked" or "not handed in".
    """

    points: float | None
    status: str
    message: str = ""
    misconception: str | None = None
    by_hand: bool = False


@dataclass
class Result:
    submission: Submission
    marks: dict[str, Mark] = field(default_factory=dict)
    late_days: int = 0
    late_share: float = 0.0

    def overrule(self, by_hand: Mapping[str, float | None]) -> None:
        """Put the lecturer's own marks in place of the grader's, and note that."""
        for id, mark in self.marks.items():
            if (points := by_hand.get(id)) is not None:
                mark.points, mark.by_hand = points, True
                mark.status = "marked" if mark.status == "unmarked" else mark.status
                self.submission.remarks.append(("graded", f"{id} was marked by hand."))

    @property
    def earned(self) -> float | None:
        """None, not zero, for a student with nothing to mark."""
        points = [
            mark.points for mark in self.marks.values() if mark.points is not None
        ]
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


def as_text(points: float | None) -> str:
    return "" if points is None else f"{points:g}"


def read_points(text: str, possible: float, where: str) -> float | None:
    """Read a mark that a person typed, with a decimal point or comma."""
    if not text:
        return None
    try:
        points = float(text.replace(",", "."))
    except ValueError:
        points = math.nan
    if not 0 <= points <= possible:
        raise InputError(
            f"{where}: {text!r} is not a mark. Give a number from 0 to {possible:g}, "
            "or leave the cell empty."
        )
    return points
