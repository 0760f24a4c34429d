"""Post-processing: methods that change a fitted classifier's decisions."""

from abc import abstractmethod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from course_utils.common.choices import check_choice, choose
from course_utils.mitigation.aif360_support import GROUPS, algorithm, to_aif360
from course_utils.mitigation.wrappers import PostProcessor


class _GivenScores(BaseEstimator):
    """Stands in for the model, so that Fairlearn need not read the user's columns."""

    def fit(self, X: np.ndarray, y: object) -> "_GivenScores":
        self.fitted_ = True
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return X[:, 0]


class ThresholdOptimizerAdapter(PostProcessor):
    """Fairlearn's `ThresholdOptimizer`: randomised thresholds for each group."""

    criterion: str = "demographic_parity"
    objective: str = "accuracy"

    randomised = True

    def _tune(self, scores: np.ndarray, y: pd.Series, groups: pd.Series) -> None:
        from fairlearn.postprocessing import ThresholdOptimizer

        constraints = {
            "demographic_parity": "demographic_parity",
            "equal_opportunity": "true_positive_rate_parity",
            "equalized_odds": "equalized_odds",
        }
        check_choice("objective", self.objective, ("accuracy", "balanced_accuracy"))
        self.rule_ = ThresholdOptimizer(
            estimator=_GivenScores(),
            constraints=choose("criterion", self.criterion, constraints),
            objective=f"{self.objective}_score",
            predict_method="predict",
        ).fit(scores[:, None], y, sensitive_features=groups)

    def _decide(self, scores: np.ndarray, groups: pd.Series) -> ArrayLike:
        # Fairlearn has no public method for the chances behind its draws.
        return self.rule_._pmf_predict(scores[:, None], sensitive_features=groups)[:, 1]


class _AIF360Rule(PostProcessor):
    """Base of AIF360's post-processors, which fit on labels and scored decisions."""

    two_groups_only = True

    @abstractmethod
    def _new_rule(self, scores: np.ndarray) -> Any: ...

    def _tune(self, scores: np.ndarray, y: pd.Series, groups: pd.Series) -> None:
        labelled, scored = self._dataset(groups, y=y), self._scored(scores, groups)
        self.rule_ = self._new_rule(scores).fit(labelled, scored)

    def _decide(self, scores: np.ndarray, groups: pd.Series) -> ArrayLike:
        return self.rule_.predict(self._scored(scores, groups)).labels

    def _scored(self, scores: np.ndarray, groups: pd.Series) -> Any:
        privileged = groups == self.highest_
        return to_aif360(y=scores >= 0.5, scores=scores, privileged=privileged)


class RejectOptionAdapter(_AIF360Rule):
    """AIF360's `RejectOptionClassification`: near the threshold, the group decides.

    It maximises balanced accuracy among the rules whose gap is within `max_gap`.
    `grid` is how many thresholds and margins it tries; AIF360's (100, 50) is slow.
    """

    criterion: str = "demographic_parity"
    max_gap: float = 0.05
    grid: tuple[int, int] = (20, 10)

    def _new_rule(self, scores: np.ndarray) -> Any:
        metrics = {
            "demographic_parity": "Statistical parity difference",
            "equal_opportunity": "Equal opportunity difference",
            "average_odds": "Average odds difference",
        }
        # A coarse grid must not be spent on thresholds that no score reaches.
        lowest, highest = np.quantile(scores, [0.02, 0.98])
        return algorithm(
            "postprocessing.RejectOptionClassification",
            **GROUPS,
            low_class_thresh=lowest,
            high_class_thresh=highest,
            num_class_thresh=self.grid[0],
            num_ROC_margin=self.grid[1],
            metric_name=choose("criterion", self.criterion, metrics),
            metric_ub=self.max_gap,
            metric_lb=-self.max_gap,
        )


class EqOddsAdapter(_AIF360Rule):
    """AIF360's `EqOddsPostprocessing`: flip a share of each group's decisions.

    AIF360 flips a rounded-down count of a batch, so in a batch of one, nobody. Here
    each person is flipped with the probability that it fitted.
    """

    randomised = True

    def _new_rule(self, scores: np.ndarray) -> Any:
        return algorithm("postprocessing.EqOddsPostprocessing", **GROUPS)

    def _decide(self, scores: np.ndarray, groups: pd.Series) -> ArrayLike:
        # The chance of a 1: a row for each group, a column for a 1 and for a 0 before.
        chances = self.rule_.model_params.x.reshape(2, 2)
        return chances[
            np.where(groups == self.highest_, 0, 1), np.where(scores >= 0.5, 0, 1)
        ]


class CalibratedEqOddsAdapter(_AIF360Rule):
    """AIF360's `CalibratedEqOddsPostprocessing`: set some scores to the base rate.

    It equalizes one `cost` of the scores: "fnr", "fpr" or "weighted".
    """

    cost: str = "fnr"

    randomised = True

    def _new_rule(self, scores: np.ndarray) -> Any:
        check_choice("cost", self.cost, ("fnr", "fpr", "weighted"))
        return algorithm(
            "postprocessing.CalibratedEqOddsPostprocessing",
            **GROUPS,
            cost_constraint=self.cost,
        )

    def _decide(self, scores: np.ndarray, groups: pd.Series) -> ArrayLike:
        rule, privileged = self.rule_, groups == self.highest_
        mixed = np.where(privileged, rule.priv_mix_rate, rule.unpriv_mix_rate).clip(
            0, 1
        )
        base_rate = np.where(privileged, rule.base_rate_priv, rule.base_rate_unpriv)
        return mixed * (base_rate >= 0.5) + (1 - mixed) * (scores >= 0.5)
