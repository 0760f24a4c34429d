"""In-processing: methods that change how the classifier is trained."""

import subprocess
import sys
import tempfile
import warnings
from contextlib import AbstractContextManager
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest import mock

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_utils.common.choices import choose
from course_utils.mitigation.aif360_support import algorithm, quiet_aif360, to_aif360
from course_utils.mitigation.mitigator import Mitigator
from course_utils.mitigation.wrappers import Wrapper


def _moment(criterion: str, bound: float | None = None) -> Any:
    from fairlearn import reductions

    moments = {
        "demographic_parity": reductions.DemographicParity,
        "equal_opportunity": reductions.TruePositiveRateParity,
        "equalized_odds": reductions.EqualizedOdds,
    }
    return choose("criterion", criterion, moments)(difference_bound=bound)


class ExponentiatedGradientAdapter(Wrapper):
    """Fairlearn's `ExponentiatedGradient`, which gives a randomised classifier.

    `bound` limits how far each group's training rate lies from the overall rate,
    so the gap between two groups can be larger.
    """

    criterion: str = "demographic_parity"
    bound: float = 0.01

    randomised = True

    def _fit(self, X: Any, y: pd.Series, groups: pd.Series) -> None:
        from fairlearn.reductions import ExponentiatedGradient

        self.model_ = ExponentiatedGradient(
            self._new_model(),
            _moment(self.criterion, self.bound),
            sample_weight_name=self._weight_argument(),
        )
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self.model_.fit(X, y, sensitive_features=groups)

    def _predict(self, X: Any, groups: pd.Series) -> ArrayLike:
        weights, models = self.model_.weights_, self.model_.predictors_
        return sum(
            weights[t] * np.asarray(models[t].predict(X))
            for t in weights.index[weights > 0]
        )


class GridSearchAdapter(Wrapper):
    """Fairlearn's `GridSearch`: the best of `grid_size` deterministic classifiers."""

    criterion: str = "demographic_parity"
    grid_size: int = 15
    grid_limit: float = 2.0

    def _fit(self, X: Any, y: pd.Series, groups: pd.Series) -> None:
        from fairlearn.reductions import GridSearch

        self.model_ = GridSearch(
            self._new_model(),
            _moment(self.criterion),
            grid_size=self.grid_size,
            grid_limit=self.grid_limit,
            sample_weight_name=self._weight_argument(),
        )
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self.model_.fit(X, y, sensitive_features=groups)


class PrejudiceRemoverAdapter(Mitigator):
    """AIF360's `PrejudiceRemover`: a logistic regression for each group.

    `eta` weighs a penalty on the mutual information of prediction and group.
    """

    eta: float = 25.0

    needs_group_to_predict = True
    two_groups_only = True

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        remover = algorithm("inprocessing.PrejudiceRemover", eta=self.eta)
        with _with_this_python():
            self.model_ = remover.fit(self._dataset(groups, X, y))
        # AIF360 leaves its model in a temporary file, which nothing would delete.
        saved = Path(self.model_.model_name)
        self.saved_ = saved.read_bytes()
        saved.unlink()
        if not self.saved_:
            raise RuntimeError("AIF360's training script failed: see standard error.")

    def _predict(self, X: pd.DataFrame, groups: pd.Series) -> ArrayLike:
        with tempfile.TemporaryDirectory() as folder, _with_this_python():
            saved = Path(folder, "model")
            saved.write_bytes(self.saved_)
            self.model_.model_name = str(saved)
            rows = [0, *range(len(X))]  # its script cannot read a file of one row
            data = self._dataset(groups.iloc[rows], X.iloc[rows])
            return self.model_.predict(data).labels[1:]


def _with_this_python() -> AbstractContextManager[Any]:
    """PrejudiceRemover runs `python`, which may be another one, or not exist."""

    def call(command: list[str]) -> int:
        return subprocess.call([sys.executable, "-W", "ignore", *command[1:]])

    module = "aif360.algorithms.inprocessing.prejudice_remover"
    with quiet_aif360():
        return mock.patch.object(
            import_module(module), "subprocess", SimpleNamespace(call=call)
        )


class MetaFairAdapter(Mitigator):
    """AIF360's `MetaFairClassifier`, aiming at a selection-rate ratio of `tau`."""

    tau: float = 0.8

    two_groups_only = True

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        options = {"tau": self.tau, "type": "sr", "seed": self.random_state}
        self.model_ = algorithm("inprocessing.MetaFairClassifier", **options)
        with np.errstate(invalid="ignore"):  # its densities underflow far from the mean
            self.model_.fit(_without_group(self._dataset(groups, X, y)))

    def _predict(self, X: pd.DataFrame, groups: pd.Series) -> ArrayLike:
        data = _without_group(to_aif360(X, privileged=[0] * len(X)))
        with np.errstate(invalid="ignore"):
            return self.model_.predict(data).labels


def _without_group(data: Any) -> Any:
    """Drop the group from the features: MetaFairClassifier appends it itself."""
    data.features, data.feature_names = data.features[:, :-1], data.feature_names[:-1]
    return data


class GerryFairAdapter(Mitigator):
    """AIF360's `GerryFairClassifier`, holding false negative rates within `gamma`.

    `C` bounds the dual variables. Where the limit binds, AIF360's default of 10
    can overshoot to a constant prediction: try 1.
    """

    gamma: float = 0.005
    C: float = 10
    rounds: int = 10

    needs_group_to_predict = True
    two_groups_only = True

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        options = {"C": self.C, "gamma": self.gamma, "max_iters": self.rounds}
        self.model_ = algorithm(
            "inprocessing.GerryFairClassifier", fairness_def="FN", **options
        ).fit(self._dataset(groups, X, y))

    def _predict(self, X: pd.DataFrame, groups: pd.Series) -> ArrayLike:
        return self.model_.predict(self._dataset(groups, X)).labels
