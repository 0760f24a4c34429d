"""Open challenges: reach stated figures on rows held back, by any method."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_utils.checks import messages
from course_utils.checks.exercise import Case, Fault, Mistake
from course_utils.datasets import Dataset

__all__ = ["MALFORMED", "Target", "Targets", "accuracy", "deal", "parity_gap"]


@dataclass(frozen=True)
class Target:
    """A figure to reach, and the id of the mistake that missing it counts as.

    `measure` is given the rows held back, with the columns y, group and decision.
    """

    name: str
    measure: Callable[[pd.DataFrame], float]
    mistake: str
    at_least: float = -math.inf
    at_most: float = math.inf

    def margin(self, value: float) -> float:
        """How far inside the target a value lies; negative if outside, or undefined."""
        if not math.isfinite(value):
            return -math.inf
        return min(value - self.at_least, self.at_most - value)

    def report(self, value: float) -> str:
        limits = {"at least": self.at_least, "at most": self.at_most}
        wanted = [f"{side} {x:.1%}" for side, x in limits.items() if math.isfinite(x)]
        shown = f"{value:.1%}" if math.isfinite(value) else "undefined"
        return f"{self.name}: {shown} (wanted {' and '.join(wanted)})"


@dataclass(frozen=True)
class Targets:
    """A judge for one decision per row. `case.hidden` holds their y and group."""

    targets: Sequence[Target]

    def measure(self, case: Case, decisions: Sequence[float]) -> dict[Target, float]:
        rows = pd.DataFrame({**case.hidden, "decision": np.asarray(decisions, float)})
        return {target: float(target.measure(rows)) for target in self.targets}

    def __call__(self, case: Case, returned: Sequence[float]) -> Fault | None:
        rows = len(case.hidden["y"])
        if np.shape(returned) != (rows,) or not set(returned) <= {0, 1}:
            detail = f"returned {messages.show(returned)} for {rows:,} new rows"
            return Fault(detail, mistake="not-decisions")
        values = self.measure(case, returned)
        detail = "\n".join(target.report(value) for target, value in values.items())
        if len(set(returned)) == 1:
            return Fault(detail, mistake="one-class")
        missed = [
            target for target, value in values.items() if target.margin(value) < 0
        ]
        return Fault(detail, mistake=missed[0].mistake) if missed else None


def deal(data: Dataset, rng: np.random.Generator, *sizes: int) -> list[Dataset]:
    """Draw parts of the given sizes, with no row in two of them."""
    parts = np.split(rng.permutation(len(data)), np.cumsum(sizes))
    return [data.subset(rows) for rows in parts[:-1]]


def accuracy(rows: pd.DataFrame) -> float:
    return (rows["decision"] == rows["y"]).mean()


def parity_gap(rows: pd.DataFrame) -> float:
    return np.ptp(rows.groupby("group")["decision"].mean())


# Every challenge's last input has one entry for each new row.
MALFORMED = [
    Mistake(
        "not-decisions",
        lambda *inputs: np.full(len(inputs[-1]), 0.3),
        "The check needs a flat list or array with one decision, 0 or 1, for each new "
        "row. Did you return scores, a model, or decisions for the training rows?",
    ),
    Mistake(
        "one-class",
        lambda *inputs: np.zeros(len(inputs[-1]), dtype=int),
        "Everyone gets the same decision. That closes every gap and tells nobody "
        "anything: look at the accuracy.",
    ),
]
