"""Post-processing: methods that change a fitted classifier's decisions."""

from abc import abstractmethod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_utils.common.choices import check_choice, choose
from course_utils.mitigation.aif360_support import GROUPS, algorithm, to_aif360
from course_utils.mitigation.mitigator import PostProcessor


class ThresholdOptimizerAdapter(PostProcessor):
    """Fairlearn's `ThresholdOptimizer`: randomised thresholds for each group."""

    criterion: str = "demographic_parity"
    objective: str = "accuracy"

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        from fairlearn.postprocessing import ThresholdOptimizer

        constraints = {
            "demographic_parity": "demographic_parity",
            "equal_opportunity": "true_positive_rate_parity",
            "equalized_odds": "equalized_odds",
        }
        check_choice("objective", self.objective, ("accuracy", "balanced_accuracy"))
        self.rule_ = ThresholdOptimizer(
            estimator=self.model_,
            constraints=choose("criterion", self.criterion, constraints),
            objective=f"{self.objective}_score",
            prefit=True,
            predict_method="predict_proba",
        ).fit(X, y, sensitive_features=groups)

    def _predict(self, X: pd.DataFrame, groups: pd.Series) -> ArrayLike:
        return self.rule_.predict(
            X, sensitive_features=groups, random_state=self.random_state
        )


class _AIF360Rule(PostProcessor):
    """Base of AIF360's post-processors, which fit on labels and scored decisions."""

    two_groups_only = True

    @abstractmethod
    def _new_rule(self, scores: np.ndarray) -> Any: ...

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        rule = self._new_rule(self._scores(X))
        self.rule_ = rule.fit(self._dataset(groups, y=y), self._scored(X, groups))

    def _predict(self, X: pd.DataFrame, groups: pd.Series) -> ArrayLike:
        return self.rule_.predict(self._scored(X, groups)).labels

    def _scored(self, X: pd.DataFrame, groups: pd.Series) -> Any:
        scores = self._scores(X)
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

    It flips a rounded-down count within the batch, so in a batch of one, nobody.
    """

    def _new_rule(self, scores: np.ndarray) -> Any:
        return algorithm("postprocessing.EqOddsPostprocessing", **GROUPS)


class CalibratedEqOddsAdapter(_AIF360Rule):
    """AIF360's `CalibratedEqOddsPostprocessing`: set some scores to the base rate.

    It equalizes one `cost` of the scores: "fnr", "fpr" or "weighted".
    """

    cost: str = "fnr"

    def _new_rule(self, scores: np.ndarray) -> Any:
        check_choice("cost", self.cost, ("fnr", "fpr", "weighted"))
        return algorithm(
            "postprocessing.CalibratedEqOddsPostprocessing",
            **GROUPS,
            cost_constraint=self.cost,
        )
