"""Rates and gaps in their plainest form, for solutions and mistakes to be built from.

They are kept apart from `audit`, so that a check does not depend on what it teaches.
"""

from collections.abc import Callable

import numpy as np

from course_utils.checks.sampling import share

__all__ = ["RATES", "by_group", "gap"]

Labels = np.ndarray

RATES: dict[str, Callable[[Labels, Labels], float]] = {
    "selection rate": lambda y_true, y_pred: share(y_pred),
    "error rate": lambda y_true, y_pred: share(y_true != y_pred),
    "true positive rate": lambda y_true, y_pred: share(y_pred[y_true == 1]),
    "false negative rate": lambda y_true, y_pred: share(1 - y_pred[y_true == 1]),
    "false positive rate": lambda y_true, y_pred: share(y_pred[y_true == 0]),
    "false discovery rate": lambda y_true, y_pred: share(1 - y_true[y_pred == 1]),
}


def by_group(
    rate: str, y_true: Labels, y_pred: Labels, group: Labels
) -> dict[str, float]:
    members = {name: group == name for name in np.unique(group)}
    return {name: RATES[rate](y_true[at], y_pred[at]) for name, at in members.items()}


def gap(rate: str, y_true: Labels, y_pred: Labels, group: Labels) -> float:
    return float(np.ptp(list(by_group(rate, y_true, y_pred, group).values())))
