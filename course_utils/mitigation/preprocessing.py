"""Pre-processing: methods that change the training data, then fit a classifier."""

import warnings
from abc import abstractmethod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils import _safe_indexing

from course_utils.common.errors import InputError
from course_utils.common.wording import listing
from course_utils.mitigation.aif360_support import GROUPS, algorithm, to_aif360
from course_utils.mitigation.mitigator import SMALL_BATCH, Mitigator
from course_utils.mitigation.wrappers import Wrapper
from course_utils.tables.arrays import as_table
from course_utils.tables.rows import as_frame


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

    def _fit(self, X: Any, y: pd.Series, groups: pd.Series) -> None:
        weights = {self._weight_argument(): independence_weights(y, groups)}
        self.model_ = self._new_model().fit(X, y, **weights)


class UniformSampling(Wrapper):
    """Kamiran and Calders's uniform sampling: resample rows in place of weighting."""

    def _fit(self, X: Any, y: pd.Series, groups: pd.Series) -> None:
        rng = np.random.default_rng(self.random_state)
        weights = independence_weights(y, groups)
        cells = y.groupby([groups, y]).indices.values()
        drawn = [np.resize(rng.permutation(c), round(weights[c].sum())) for c in cells]
        rows = np.concatenate(drawn)
        self.model_ = self._new_model().fit(_safe_indexing(X, rows), y.iloc[rows])


class Massaging(Wrapper):
    """Kamiran and Calders's massaging, which neither library has.

    It flips the labels nearest the boundary until every group has the overall rate.
    """

    def _fit(self, X: Any, y: pd.Series, groups: pd.Series) -> None:
        scores = self._new_model().fit(X, y).predict_proba(X)[:, 1]
        # Positives rank above negatives, so only the rows at the cut change label.
        places = (2 * y + scores).groupby(groups).rank(method="first", ascending=False)
        quotas = (y.mean() * y.groupby(groups).transform("size")).round()
        self.labels_ = (places <= quotas).astype(int)
        self.model_ = self._new_model().fit(X, self.labels_)


class _ColumnRepair(Wrapper):
    """Base of the methods that change predictors' values, and keep their names."""

    needs_group_to_predict = True
    takes_sparse = False

    @abstractmethod
    def _repaired(self, numbers: pd.DataFrame, groups: pd.Series) -> np.ndarray: ...

    def _choose_columns(self, numbers: pd.DataFrame) -> None:
        if numbers.empty:
            raise InputError(f"{type(self).__name__} repairs numbers, and X has none.")
        self.medians_ = numbers.median().fillna(0)

    def _numbers(self, X: Any) -> pd.DataFrame:
        return as_frame(X)[self.medians_.index].astype(float)

    def _transform(self, X: Any, groups: pd.Series) -> Any:
        numbers, table = self._numbers(X), as_table(X, "X")
        repaired = self._repaired(numbers.fillna(self.medians_), groups)
        own_names = {str(name): name for name in table}
        table[[own_names[name] for name in numbers]] = np.where(
            numbers.isna(), np.nan, repaired
        )
        return table if hasattr(X, "columns") else table.to_numpy()


class CorrelationRemoverAdapter(_ColumnRepair):
    """Fairlearn's `CorrelationRemover`. `alpha` runs from 0 (no change) to 1."""

    alpha: float = 1.0

    def _fit(self, X: Any, y: pd.Series, groups: pd.Series) -> None:
        from fairlearn.preprocessing import CorrelationRemover

        table = as_frame(X)
        self._choose_columns(table.select_dtypes("number"))
        indicators = list(range(len(self.groups_) - 1))
        self.remover_ = CorrelationRemover(
            sensitive_feature_ids=indicators, alpha=self.alpha
        ).fit(self._with_groups(self._numbers(X).fillna(self.medians_), groups))
        super()._fit(X, y, groups)
        if text := [name for name in table if name not in self.medians_]:
            warnings.warn(
                f"Only numbers are decorrelated, so {listing(text)} can still reveal "
                "the group. Encode them first, or pass encode=True.",
                stacklevel=1,
            )

    def _repaired(self, numbers: pd.DataFrame, groups: pd.Series) -> np.ndarray:
        return self.remover_.transform(self._with_groups(numbers, groups))

    def _with_groups(self, X: pd.DataFrame, groups: pd.Series) -> np.ndarray:
        return np.column_stack([*(groups == group for group in self.groups_[1:]), X])


class DisparateImpactRemoverAdapter(_ColumnRepair):
    """AIF360's `DisparateImpactRemover`, on the numeric predictors.

    It learns nothing that it could apply to new rows, so `predict` repairs its
    batch afresh: a person's decision depends on who else is in the batch.
    """

    repair_level: float = 1.0

    two_groups_only = True

    def _fit(self, X: Any, y: pd.Series, groups: pd.Series) -> None:
        numbers = as_frame(X).select_dtypes("number")
        if self.preprocessor_ is not None:  # leave out the one-hot columns
            numbers = numbers.iloc[:, self.preprocessor_.output_indices_["numbers"]]
        self._choose_columns(numbers)
        super()._fit(X, y, groups)

    def _predict(self, X: Any, groups: pd.Series) -> ArrayLike:
        if len(groups) < SMALL_BATCH or groups.nunique() < 2:
            warnings.warn(
                "This method repairs each batch by itself, which needs many people "
                "from both groups. Decide for more rows at once.",
                stacklevel=3,
            )
        return super()._predict(X, groups)

    def _repaired(self, numbers: pd.DataFrame, groups: pd.Series) -> np.ndarray:
        remover = algorithm(
            "preprocessing.DisparateImpactRemover", repair_level=self.repair_level
        )
        return remover.fit_transform(self._dataset(groups, numbers)).features[:, :-1]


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
