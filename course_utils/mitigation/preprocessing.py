"""Pre-processing: methods that change the training data, then fit a classifier."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_utils.mitigation.aif360_support import GROUPS, algorithm, to_aif360
from course_utils.mitigation.mitigator import Mitigator, Wrapper


def independence_weights(y: pd.Series, groups: pd.Series) -> np.ndarray:
    """Return AIF360's reweighing weights, for any number of groups."""
    # AIF360 is slow to wrap many rows, so each cell stands in as one weighted row.
    cells = y.groupby([groups, y])
    sizes = cells.size()
    cell_groups, cell_labels = map(sizes.index.get_level_values, (0, 1))
    weights = np.empty(len(sizes))
    reweighing = algorithm("preprocessing.Reweighing", **GROUPS)
    for group in cell_groups.unique():
        own = cell_groups == group
        data = to_aif360(y=cell_labels, privileged=own)
        data.instance_weights = sizes.to_numpy(dtype=float)
        totals = reweighing.fit_transform(data).instance_weights
        weights[own] = (totals / sizes)[own]
    return weights[cells.ngroup()]


class ReweighingAdapter(Wrapper):
    """AIF360's `Reweighing`: weight rows so that label and group are independent."""

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        weights = {self._weight_argument(): independence_weights(y, groups)}
        self.model_ = self._new_model().fit(X, y, **weights)


class UniformSampling(Wrapper):
    """Kamiran and Calders's uniform sampling: resample rows in place of weighting."""

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        rng = np.random.default_rng(self.random_state)
        weights = independence_weights(y, groups)
        cells = y.groupby([groups, y]).indices.values()
        drawn = [np.resize(rng.permutation(c), round(weights[c].sum())) for c in cells]
        rows = np.concatenate(drawn)
        self.model_ = self._new_model().fit(X.iloc[rows], y.iloc[rows])


class Massaging(Wrapper):
    """Kamiran and Calders's massaging, which neither library has.

    It flips the labels nearest the boundary until every group has the overall rate.
    """

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        scores = self._new_model().fit(X, y).predict_proba(X)[:, 1]
        # Positives rank above negatives, so only the rows at the cut change label.
        places = (2 * y + scores).groupby(groups).rank(method="first", ascending=False)
        quotas = (y.mean() * y.groupby(groups).transform("size")).round()
        self.labels_ = (places <= quotas).astype(int)
        self.model_ = self._new_model().fit(X, self.labels_)


class CorrelationRemoverAdapter(Wrapper):
    """Fairlearn's `CorrelationRemover`. `alpha` runs from 0 (no change) to 1."""

    alpha: float = 1.0

    needs_group_to_predict = True

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        from fairlearn.preprocessing import CorrelationRemover

        indicators = list(range(len(self.groups_) - 1))
        self.remover_ = CorrelationRemover(
            sensitive_feature_ids=indicators, alpha=self.alpha
        ).fit(self._with_groups(X, groups))
        super()._fit(X, y, groups)

    def _transform(self, X: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
        filtered = self.remover_.transform(self._with_groups(X, groups))
        return pd.DataFrame(filtered, columns=X.columns)

    def _with_groups(self, X: pd.DataFrame, groups: pd.Series) -> np.ndarray:
        return np.column_stack([*(groups == group for group in self.groups_[1:]), X])


class DisparateImpactRemoverAdapter(Wrapper):
    """AIF360's `DisparateImpactRemover`, on the numeric predictors.

    It learns nothing that it could apply to new rows, so `predict` repairs its
    batch afresh: a person's decision depends on who else is in the batch.
    """

    repair_level: float = 1.0

    needs_group_to_predict = True
    two_groups_only = True

    def _transform(self, X: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
        numeric = X.columns[self.preprocessor_.output_indices_["numbers"]]
        data = self._dataset(groups, X[numeric])
        remover = algorithm(
            "preprocessing.DisparateImpactRemover", repair_level=self.repair_level
        )
        repaired = X.copy()
        repaired[numeric] = remover.fit_transform(data).features[:, :-1]
        return repaired


class LFRAdapter(Mitigator):
    """AIF360's `LFR`, learning fair representations: each row mixes `k` prototypes.

    `parity_weight` is its `Az`, whose default of 50 gives a constant prediction.
    It finds gradients by finite differences, so it learns from `max_rows` at most.
    """

    k: int = 5
    parity_weight: float = 1.0
    max_rows: int = 1000

    needs_group_to_predict = True
    two_groups_only = True

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        rng = np.random.default_rng(self.random_state)
        rows = np.sort(rng.permutation(len(y))[: self.max_rows])
        lfr = algorithm("preprocessing.LFR", **GROUPS, k=self.k, Az=self.parity_weight)
        self.model_ = lfr.fit(self._dataset(groups[rows], X.iloc[rows], y[rows]))

    def _predict(self, X: pd.DataFrame, groups: pd.Series) -> ArrayLike:
        return self.model_.transform(self._dataset(groups, X)).labels
