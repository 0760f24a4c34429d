"""The result of one check, as the learner reads it."""

from dataclasses import dataclass
from typing import Literal

from course_utils.checks.exercise import Exercise, Written
from course_utils.common.legibility import legible

Status = Literal["passed", "failed", "unattempted", "manual"]

_HEADLINES: dict[Status, str] = {
    "passed": "Passed",
    "failed": "Not yet",
    "unattempted": "Not attempted",
    "manual": "Marked by a person",
}


@dataclass(frozen=True)
class Verdict:
    """The fields are the keys of an exercise in `faircourse check --json`."""

    id: str
    status: Status
    points: int
    possible: int
    misconception: str | None = None
    message: str = ""

    @classmethod
    def of(
        cls,
        exercise: Exercise | Written,
        status: Status,
        message: str = "",
        misconception: str | None = None,
    ) -> "Verdict":
        points = exercise.points if status == "passed" else 0
        shown = legible(message)  # it may quote anything that the answer raised
        return cls(exercise.id, status, points, exercise.points, misconception, shown)

    @property
    def unsolved(self) -> bool:
        return self.status in ("failed", "unattempted")

    @property
    def headline(self) -> str:
        earned = "" if self.status == "manual" else f"{self.points} of "
        unit = "point" if self.possible == 1 else "points"
        return f"{self.id}  {_HEADLINES[self.status]} ({earned}{self.possible} {unit})"

    def __str__(self) -> str:
        return f"{self.headline}\n\n{self.message}".rstrip()

    def _ipython_display_(self) -> None:
        """`check` has shown the verdict already; do not echo it as a cell's value."""
