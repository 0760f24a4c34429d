"""What each kind of audit measures in a group, and which gaps it reports."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf

import numpy as np

from course_utils.audit.intervals.estimate import Floats
from course_utils.audit.rates import COMPARED_RATES, DEFINITIONS, RATES, Rate


@dataclass(frozen=True)
class Mean:
    """The mean of some function of a column, or the root of that mean.

    A measure `is_rationed` if every list gives out the same values, so that a group's
    highest is no sign of higher ones unseen.
    """

    title: str
    column: str
    of: Callable[[Floats], Floats] = np.asarray
    least: float = -inf
    is_root: bool = False
    is_share: bool = False
    is_rationed: bool = False


MEANS = {
    "mean_prediction": Mean("mean prediction", "prediction"),
    "mean_error": Mean("mean error", "error"),
    "mae": Mean("mean absolute error", "error", np.abs, least=0),
    "rmse": Mean("root mean squared error", "error", np.square, least=0, is_root=True),
    "top_rate": Mean("top rate", "in_top", least=0, is_share=True),
    "exposure": Mean("exposure", "exposure", least=0, is_rationed=True),
}
MEASURES: dict[str, Rate | Mean] = {**RATES, **MEANS}


@dataclass(frozen=True)
class Task:
    """`gaps` gives the measures that each gap compares; `compared` lists them all."""

    name: str
    measures: tuple[str, ...]
    gaps: Mapping[str, tuple[str, ...]]
    compared: tuple[str, ...]

    @classmethod
    def of(cls, name: str, *measures: str) -> "Task":
        """A task with a gap for each measure, under the measure's name."""
        return cls(name, measures, {one: (one,) for one in measures}, measures)


BINARY = Task("binary", tuple(RATES), DEFINITIONS, COMPARED_RATES)
_SELECTION = ("selection_rate",)
UNLABELLED = Task("binary", _SELECTION, {"demographic_parity": _SELECTION}, _SELECTION)
ANY_CLASS = Task.of("multiclass", "error_rate")
REGRESSION = Task.of("regression", "mean_prediction", "mean_error", "mae", "rmse")
UNLABELLED_REGRESSION = Task.of("regression", "mean_prediction")
RANKING = Task.of("ranking", "top_rate", "exposure")
