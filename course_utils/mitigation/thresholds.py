"""Post-processing with one deterministic threshold for each group."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import roc_curve

from course_utils.common.choices import choose
from course_utils.common.errors import InputError
from course_utils.mitigation.wrappers import PostProcessor


class GroupThresholds(PostProcessor):
    """The best thresholds that keep the groups' rates close, or above a floor.

    Parameters
    ----------
    criterion
        "demographic_parity" limits selection rates, "equal_opportunity" true
        positive rates.
    max_gap, min_rate
        On the validation rows, the groups' rates lie within `max_gap` of each
        other and none is below `min_rate`. A `max_gap` of 1 leaves only the floor.
    objective
        What to maximise: "accuracy" or "balanced_accuracy".

    Attributes
    ----------
    thresholds_
        By group. A score at or above the threshold is positive.
    """

    criterion: str = "demographic_parity"
    max_gap: float = 0.02
    min_rate: float = 0.0
    objective: str = "accuracy"

    def _tune(self, scores: np.ndarray, y: pd.Series, groups: pd.Series) -> None:
        if not (0 <= self.max_gap <= 1 and 0 <= self.min_rate <= 1):
            raise InputError(
                f"max_gap is {self.max_gap} and min_rate is {self.min_rate}. "
                "Both are shares, so choose values from 0 to 1."
            )
        odds = y.mean() / (1 - y.mean())
        costs = {"accuracy": 1.0, "balanced_accuracy": odds}
        cost = choose("objective", self.objective, costs)
        menus = {
            group: self._menu(y.iloc[rows], scores[rows], cost)
            for group, rows in y.groupby(groups).indices.items()
        }
        # The lowest rate in the best solution is one that some group can reach.
        floors = np.unique(np.concatenate([menu["rate"] for menu in menus.values()]))
        floors = floors[floors >= self.min_rate]
        gains = sum(self._best_gains(menu, floors) for menu in menus.values())
        floor = floors[np.argmax(gains)]
        self.thresholds_ = {}
        for group, menu in menus.items():
            allowed = menu[menu["rate"].between(floor, self._ceiling(floor))]
            self.thresholds_[group] = allowed.loc[allowed["gain"].idxmax(), "threshold"]

    def _decide(self, scores: np.ndarray, groups: pd.Series) -> ArrayLike:
        return scores >= groups.map(self.thresholds_)

    def _menu(self, y: pd.Series, scores: np.ndarray, cost: float) -> pd.DataFrame:
        """List one group's thresholds, by rising rate, with what each one gains."""
        fpr, tpr, thresholds = roc_curve(y, scores, drop_intermediate=False)
        found, false_alarms = tpr * y.sum(), fpr * (1 - y).sum()
        rates = {
            "demographic_parity": np.rint(found + false_alarms) / len(y),
            "equal_opportunity": tpr,
        }
        rate = choose("criterion", self.criterion, rates)
        gain = found - cost * false_alarms
        return pd.DataFrame({"threshold": thresholds, "rate": rate, "gain": gain})

    def _best_gains(self, menu: pd.DataFrame, floors: np.ndarray) -> np.ndarray:
        """For each floor, the group's best gain at a rate within `max_gap` above it."""
        starts = np.searchsorted(menu["rate"], floors, side="left")
        stops = np.searchsorted(menu["rate"], self._ceiling(floors), side="right")
        gain = np.append(menu["gain"], -np.inf)
        best = np.maximum.reduceat(gain, np.column_stack([starts, stops]).ravel())[::2]
        return np.where(starts < stops, best, -np.inf)

    def _ceiling(self, floor: np.ndarray) -> np.ndarray:
        return floor + self.max_gap + 1e-12  # 0.7 + 0.1 falls just short of 0.8
