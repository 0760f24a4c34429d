"""A mixed-integer linear program, built from vectors of linear expressions."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, OptimizeResult, milp

# Ten times the tolerance to which HiGHS solves a linear program.
SLACK = 1e-6
SMALLEST_WEIGHT = 1e-9

Interval = tuple[np.ndarray, np.ndarray]  # lower and upper bounds


@dataclass(frozen=True)
class Linear:
    """The vector `weights @ variables + offset`. Later variables have weight zero."""

    weights: np.ndarray
    offset: np.ndarray

    __array_ufunc__ = None  # makes NumPy leave `matrix @ expression` to this class

    @staticmethod
    def constant(values: ArrayLike) -> "Linear":
        offset = np.atleast_1d(np.asarray(values, dtype=float))
        return Linear(np.zeros((len(offset), 0)), offset)

    @staticmethod
    def stack(parts: Sequence["Linear"]) -> "Linear":
        width = max(part.weights.shape[1] for part in parts)
        return Linear(
            np.vstack([part.padded(width) for part in parts]),
            np.concatenate([part.offset for part in parts]),
        )

    def padded(self, width: int) -> np.ndarray:
        weights = np.zeros((len(self), width))
        weights[:, : self.weights.shape[1]] = self.weights
        return weights

    def at(self, point: np.ndarray) -> np.ndarray:
        return self.padded(len(point)) @ point + self.offset

    def __len__(self) -> int:
        return len(self.offset)

    def __getitem__(self, rows: Any) -> "Linear":
        return Linear(self.weights[rows], self.offset[rows])

    def __add__(self, other: Any) -> "Linear":
        if not isinstance(other, Linear):
            return Linear(self.weights, self.offset + other)
        width = max(self.weights.shape[1], other.weights.shape[1])
        weights = self.padded(width) + other.padded(width)
        return Linear(weights, self.offset + other.offset)

    def __mul__(self, factors: Any) -> "Linear":
        column = np.reshape(factors, (-1, 1))
        return Linear(self.weights * column, self.offset * factors)

    def __neg__(self) -> "Linear":
        return self * -1.0

    def __sub__(self, other: Any) -> "Linear":
        return self + -other

    def __rmatmul__(self, matrix: np.ndarray) -> "Linear":
        return Linear(matrix @ self.weights, matrix @ self.offset)


class Program:
    """Bounded variables and linear constraints, to be solved before a deadline."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.low, self.high, self.whole = np.empty(0), np.empty(0), np.empty(0, bool)
        self._choices: list[np.ndarray] = []
        self._constraints: list[tuple[sparse.csr_array, np.ndarray, np.ndarray]] = []

    @property
    def seconds_left(self) -> float:
        return max(self.deadline - time.monotonic(), 0)

    @property
    def has_choices(self) -> bool:
        return bool(self._choices)

    def variables(self, low: Any, high: Any, *, whole: bool = False) -> Linear:
        """Add a variable for each range. A range of one point needs none."""
        low, high = np.broadcast_arrays(*np.atleast_1d(low, high))
        (free,) = np.nonzero(low < high)
        weights = np.zeros((len(low), len(self.low) + len(free)))
        weights[free, len(self.low) + np.arange(len(free))] = 1
        self.low = np.append(self.low, low[free])
        self.high = np.append(self.high, high[free])
        self.whole = np.append(self.whole, np.full(len(free), whole))
        return Linear(weights, np.where(low < high, 0.0, low))

    def choice(self, allowed: np.ndarray) -> Linear:
        """Add a one-hot vector whose 1 is at an allowed position."""
        if allowed.sum() == 1:
            return Linear.constant(allowed)
        self._choices.append(len(self.low) + np.arange(allowed.sum()))
        chosen = self.variables(0, allowed.astype(float), whole=True)
        self.require(np.ones((1, len(allowed))) @ chosen, 1, 1)
        return chosen

    def require(self, values: Linear, low: Any = -np.inf, high: Any = np.inf) -> None:
        self._constraints.append(self._rows(values, low, high))

    def interval(self, values: Linear) -> Interval:
        """Bound expressions from their variables' ranges, ignoring the constraints."""
        weights = values.padded(len(self.low))
        low, high = values.offset.copy(), values.offset.copy()
        for choice in self._choices:
            low += weights[:, choice].min(axis=1)
            high += weights[:, choice].max(axis=1)
            weights[:, choice] = 0
        ends = weights * self.low, weights * self.high
        return low + np.minimum(*ends).sum(axis=1), high + np.maximum(*ends).sum(axis=1)

    def tightened(self, values: Linear, wanted: np.ndarray) -> Interval:
        """Like `interval`, but bound the wanted rows by linear programming."""
        low, high = self.interval(values)
        weights, constraints = values.padded(len(self.low)), self._assemble([])
        bounds = Bounds(self.low, self.high)

        def least(costs: np.ndarray) -> float:
            options = {"presolve": False, "time_limit": self.seconds_left}
            found = milp(costs, bounds=bounds, constraints=constraints, options=options)
            return (
                found.fun - SLACK * (1 + abs(found.fun)) if found.success else -np.inf
            )

        for row in np.flatnonzero(wanted & (low < high)):
            if self.seconds_left:
                low[row] = max(low[row], values.offset[row] + least(weights[row]))
                high[row] = min(high[row], values.offset[row] - least(-weights[row]))
        return low, high

    def find(self, nonnegative: Linear, *, favouring: Linear) -> OptimizeResult:
        """Return the solver's result for any point where `nonnegative` is 0 or more."""
        return milp(
            -favouring.padded(len(self.low))[0],
            integrality=self.whole,
            bounds=Bounds(self.low, self.high),
            constraints=self._assemble([self._rows(nonnegative, 0, np.inf)]),
            # The objective only steers: the first feasible point ends the search.
            options={"time_limit": self.seconds_left, "mip_rel_gap": 1e9},
        )

    def _assemble(self, extra: list[Any]) -> list[LinearConstraint]:
        if not self._constraints + extra:
            return []
        blocks, lows, highs = zip(*self._constraints, *extra, strict=True)
        for block in blocks:
            block.resize(block.shape[0], len(self.low))
        matrix = sparse.vstack(blocks, format="csc")
        return [LinearConstraint(matrix, np.concatenate(lows), np.concatenate(highs))]

    def _rows(
        self, values: Linear, low: Any, high: Any
    ) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
        weights = values.padded(len(self.low))
        # HiGHS would drop tiny weights. Loosen each row by what they could add.
        tiny = weights * (abs(weights) <= SMALLEST_WEIGHT)
        lost = abs(tiny) @ np.maximum(abs(self.low), abs(self.high))
        matrix = sparse.csr_array(weights - tiny)
        return matrix, low - values.offset - lost, high - values.offset + lost
