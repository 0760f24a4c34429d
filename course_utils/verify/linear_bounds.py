"""Linear bound propagation through a ReLU network, for many input boxes at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.verify.models import Network
from course_utils.verify.postconditions import Outputs
from course_utils.verify.program import Linear


@dataclass(frozen=True)
class Band:
    """Values within `error` of `centre + slopes · u`, as u runs over [-1, 1]ⁿ.

    `centre` and `error` are indexed by value and box; `slopes` by input first.
    """

    centre: np.ndarray
    slopes: np.ndarray
    error: np.ndarray

    @staticmethod
    def over(values: Linear, low: np.ndarray, high: np.ndarray) -> "Band":
        """Express linear values exactly, on boxes indexed by input and box."""
        centre = values.weights @ (low + high) / 2 + values.offset[:, None]
        slopes = values.weights.T[:, :, None] * (high - low)[:, None] / 2
        return Band(centre, slopes, np.zeros_like(centre))

    @property
    def reach(self) -> np.ndarray:
        return abs(self.slopes).sum(axis=0) + self.error

    def through(self, weights: np.ndarray, bias: Any = 0) -> "Band":
        centre = weights @ self.centre + np.reshape(bias, (-1, 1))
        return Band(centre, weights @ self.slopes, abs(weights) @ self.error)

    def scaled(self, factor: Any, shift: Any = 0, error: Any = 0) -> "Band":
        widened = self.error * abs(factor) + error
        return Band(self.centre * factor + shift, self.slopes * factor, widened)

    def relu(self) -> tuple["Band", np.ndarray]:
        """Return the ReLU's bounds and their slope: 0 if always off, 1 if on."""
        reach = self.reach
        below = np.maximum(reach - self.centre, 0)
        above = np.maximum(reach + self.centre, 0)
        slope = np.divide(above, above + below, np.ones_like(above), where=below > 0)
        # The ReLU lies between its chord and the parallel line through zero.
        half_gap = slope * below / 2
        return self.scaled(slope, half_gap, half_gap), slope

    def __len__(self) -> int:
        return len(self.centre)

    def __getitem__(self, rows: Any) -> "Band":
        return Band(self.centre[rows], self.slopes[:, rows], self.error[rows])

    def __add__(self, other: Any) -> "Band":
        if not isinstance(other, Band):
            return self.scaled(1, other)
        centre, slopes = self.centre + other.centre, self.slopes + other.slopes
        return Band(centre, slopes, self.error + other.error)

    def __neg__(self) -> "Band":
        return self.scaled(-1)

    def __sub__(self, other: Any) -> "Band":
        return self + -other


def bound_network(network: Network, values: Band) -> Band:
    for layer in network.layers[:-1]:
        values, _ = values.through(*layer).relu()
    return values.through(*network.layers[-1])


def bound_twins(network: Network, first: Band, change: Band) -> Outputs:
    """Bound two runs and, separately, their difference, which is much tighter."""
    second = first + change
    for weights, bias in network.layers[:-1]:
        first, slope = first.through(weights, bias).relu()
        second, other_slope = second.through(weights, bias).relu()
        step = change.through(weights)
        # A ReLU passes on all of a step, none of it, or half give or take half.
        settled = (slope == other_slope) & ((slope == 0) | (slope == 1))
        doubt = ~settled * (abs(step.centre) + step.reach) / 2
        passed = step.scaled(np.where(settled, slope, 0.5), error=doubt)
        change = _tighter(passed, second - first)
    last = network.layers[-1]
    return Outputs(first.through(*last), second.through(*last), change.through(last[0]))


def _tighter(one: Band, other: Band) -> Band:
    better = one.error <= other.error
    return Band(
        np.where(better, one.centre, other.centre),
        np.where(better, one.slopes, other.slopes),
        np.where(better, one.error, other.error),
    )
