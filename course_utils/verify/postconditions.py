"""Postconditions: what a model's outputs must satisfy.

Each has two forms. `holds` tests the real model's outputs, and so confirms every
counterexample. `violations` gives its negation as inequalities, for the engines.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, ClassVar, NamedTuple

import numpy as np

from course_utils.common.errors import InputError
from course_utils.common.wording import unknown


class Outputs(NamedTuple):
    """Two runs' outputs, and the second minus the first, as arrays or expressions.

    There is a row for each class, and the largest wins. The last row is the score.
    With one run, it stands for both.
    """

    first: Any
    second: Any
    change: Any

    @classmethod
    def of(cls, runs: Sequence[Any]) -> "Outputs":
        return cls(runs[0], runs[-1], runs[-1] - runs[0])


# One way to break a condition: every entry of every term is at least zero.
Clause = list[Any]


class Postcondition(ABC):
    runs: ClassVar[int] = 1
    on_classes: ClassVar[bool] = False
    symmetric: ClassVar[bool] = True

    @abstractmethod
    def holds(self, answers: Sequence[Any]) -> bool:
        """Say whether the runs' classes, or their scores, satisfy the condition."""

    @abstractmethod
    def violations(self, outputs: Outputs, classes: list[Any]) -> Iterator[Clause]:
        """Yield clauses that between them cover every way to fail."""


@dataclass(frozen=True)
class Predicts(Postcondition):
    """The class is `label`."""

    label: Any
    on_classes = True

    def holds(self, answers: Sequence[Any]) -> bool:
        return bool(answers[0] == self.label)

    def violations(self, outputs: Outputs, classes: list[Any]) -> Iterator[Clause]:
        wanted = _position(self.label, classes)
        for rival in range(len(classes)):
            if rival != wanted:
                yield [outputs.first[[rival]] - outputs.first[[wanted]]]

    def __str__(self) -> str:
        return f"the class is {self.label}"


@dataclass(frozen=True)
class NeverPredicts(Postcondition):
    """The class is anything but `label`."""

    label: Any
    on_classes = True

    def holds(self, answers: Sequence[Any]) -> bool:
        return bool(answers[0] != self.label)

    def violations(self, outputs: Outputs, classes: list[Any]) -> Iterator[Clause]:
        yield _wins(outputs.first, _position(self.label, classes))

    def __str__(self) -> str:
        return f"the class is not {self.label}"


@dataclass(frozen=True)
class ScoreBetween(Postcondition):
    """The score is from `low` to `high`, both included."""

    low: float = -np.inf
    high: float = np.inf

    def __post_init__(self) -> None:
        if not self.low <= self.high:
            raise InputError(f"No score can meet {self!r}. Put the lower end first.")

    def holds(self, answers: Sequence[Any]) -> bool:
        return bool(self.low <= answers[0] <= self.high)

    def violations(self, outputs: Outputs, classes: list[Any]) -> Iterator[Clause]:
        if np.isfinite(self.low):
            yield [-outputs.first[[-1]] + self.low]
        if np.isfinite(self.high):
            yield [outputs.first[[-1]] - self.high]

    def __str__(self) -> str:
        return f"the score is in [{self.low:g}, {self.high:g}]"


@dataclass(frozen=True)
class SameClass(Postcondition):
    """Both runs give the same class."""

    runs = 2
    on_classes = True

    def holds(self, answers: Sequence[Any]) -> bool:
        return bool(answers[0] == answers[1])

    def violations(self, outputs: Outputs, classes: list[Any]) -> Iterator[Clause]:
        first, second, change = outputs
        for winner, rival in permutations(range(len(classes)), 2):
            overtakes = second[[rival]] - second[[winner]]
            # Implied by the rest, but bounds on the change can rule it out alone.
            gains = change[[rival]] - change[[winner]]
            yield [*_wins(first, winner), overtakes, gains]

    def __str__(self) -> str:
        return "the class is the same"


@dataclass(frozen=True)
class ScoresWithin(Postcondition):
    """The two runs' scores differ by at most `delta`."""

    delta: float
    runs = 2

    def __post_init__(self) -> None:
        _require_distance(self.delta)

    def holds(self, answers: Sequence[Any]) -> bool:
        return bool(abs(answers[1] - answers[0]) <= self.delta)

    def violations(self, outputs: Outputs, classes: list[Any]) -> Iterator[Clause]:
        yield [outputs.change[[-1]] - self.delta]
        yield [-outputs.change[[-1]] - self.delta]

    def __str__(self) -> str:
        return f"the scores differ by at most {self.delta:g}"


@dataclass(frozen=True)
class NeverFalls(Postcondition):
    """The second run's score is below the first's by at most `tolerance`.

    Equal rows tie, and a solver cannot tell a tie from a tiny fall: with a
    tolerance of zero, expect "unknown" in place of "proved".
    """

    tolerance: float = 0.001
    runs = 2
    symmetric = False

    def __post_init__(self) -> None:
        _require_distance(self.tolerance)

    def holds(self, answers: Sequence[Any]) -> bool:
        return bool(answers[0] - answers[1] <= self.tolerance)

    def violations(self, outputs: Outputs, classes: list[Any]) -> Iterator[Clause]:
        yield [-outputs.change[[-1]] - self.tolerance]

    def __str__(self) -> str:
        return f"the score falls by at most {self.tolerance:g}"


def _wins(outputs: Any, winner: int) -> Clause:
    rivals = (rival for rival in range(len(outputs)) if rival != winner)
    return [outputs[[winner]] - outputs[[rival]] for rival in rivals]


def _position(label: Any, classes: list[Any]) -> int:
    if label not in classes:
        raise InputError(unknown("class", repr(label), map(repr, classes)))
    return classes.index(label)


def _require_distance(distance: float) -> None:
    if not 0 <= distance < np.inf:
        raise InputError(f"{distance} is no distance. Give a number, zero or more.")
