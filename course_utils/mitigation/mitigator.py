"""The mitigators' base classes: input checks, preprocessing, `fit` and `predict`."""

import inspect
import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, dataclass_transform

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from course_utils.common.errors import InputError
from course_utils.common.seeding import global_seed
from course_utils.common.wording import listing
from course_utils.mitigation.aif360_support import to_aif360
from course_utils.mitigation.chance import row_keys, uniform_draws
from course_utils.models import preprocessor
from course_utils.tables.arrays import check_aligned, check_same_order
from course_utils.tables.rows import (
    Rows,
    as_predictors,
    as_rows,
    check_known,
    group_names,
)

VALIDATION_SHARE = 0.3
# Above this share of repeated rows, a row's values do not tell one person from another.
_MANY_REPEATS = 0.5
SMALL_BATCH = 50


@dataclass_transform(eq_default=False, field_specifiers=(field,))
@dataclass(eq=False, repr=False, kw_only=True)
class Mitigator(ClassifierMixin, BaseEstimator, ABC):
    """A classifier whose `fit` also takes each row's group.

    Its own model sees the predictors through `course_utils.models.preprocessor`, so
    they may hold text and missing values.
    """

    random_state: int | None = None

    needs_group_to_predict: ClassVar[bool] = False
    two_groups_only: ClassVar[bool] = False
    # If so, `_predict` gives each row's chance of a 1.
    randomised: ClassVar[bool] = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if inspect.get_annotations(cls):  # these are its parameters
            dataclass(cls, eq=False, repr=False)

    def fit(self, X: Any, y: Any, *, sensitive_features: Any) -> Self:
        """Learn from labels of 0 and 1. Several attributes mean their intersections."""
        rows = as_rows(X, y, sensitive_features)
        self._train(rows, self._start(rows))
        return self

    def predict(self, X: Any, *, sensitive_features: Any = None) -> np.ndarray:
        """Return 0 or 1 for each row. Only some methods read `sensitive_features`."""
        check_is_fitted(self)
        predictors, groups = as_predictors(X), None
        if self.needs_group_to_predict:
            if sensitive_features is None:
                raise InputError(
                    f"{type(self).__name__} needs each person's group at decision "
                    "time. Pass `sensitive_features` to predict."
                )
            groups = group_names(sensitive_features)
            check_aligned(X=predictors, sensitive_features=groups)
            check_same_order({"X": X, "sensitive_features": sensitive_features})
            check_known(groups, self.groups_)
        with global_seed(self.random_state):
            answers = np.ravel(self._predict(self._encoded(predictors), groups))
        if self.randomised:
            answers = self._draws(predictors, getattr(X, "index", None)) < answers
        return answers.astype(int)

    def _draws(self, X: Any, index: Any) -> np.ndarray:
        """A random number for each person, which under a seed their row decides."""
        keys = row_keys(X)
        if getattr(self, "rows_repeat_", False) and self.random_state is not None:
            places = pd.RangeIndex(len(keys))
            index = index if isinstance(index, pd.Index) else places
            keys += pd.util.hash_pandas_object(index).to_numpy()
            if len(keys) < SMALL_BATCH and index.equals(places):
                warnings.warn(
                    "Many people share their predictors, and in small batches they get "
                    "the same random decision. Index X by person, or leave "
                    "random_state as None.",
                    stacklevel=3,
                )
        return uniform_draws(keys, self.random_state)

    def _start(self, rows: Rows) -> pd.Series:
        """Check and remember the groups, and return each row's."""
        groups = rows.learnable_groups("training")
        base_rates = rows.y.groupby(groups).mean()
        if self.two_groups_only and len(base_rates) > 2:
            raise InputError(
                f"{type(self).__name__} compares two groups, and there are "
                f"{len(base_rates)}: {listing(base_rates.index)}. Keep the rows "
                "of two, or merge the groups into two."
            )
        self.classes_ = np.array([0, 1])
        self.groups_ = list(base_rates.index)
        # AIF360's "privileged" group is, here, the one labelled 1 most often.
        self.highest_ = base_rates.idxmax()
        if self.randomised:
            repeats = pd.Series(row_keys(rows.X)).duplicated()
            self.rows_repeat_ = repeats.mean() > _MANY_REPEATS
        return groups

    def _train(self, rows: Rows, groups: pd.Series) -> None:
        self._train_through(preprocessor(), rows, groups)

    def _train_through(self, encoder: Any, rows: Rows, groups: pd.Series) -> None:
        self.preprocessor_ = encoder
        X = rows.X if encoder is None else encoder.fit_transform(rows.X)
        with global_seed(self.random_state):
            self._fit(X, rows.y, groups)

    def _encoded(self, X: Any) -> Any:
        return X if self.preprocessor_ is None else self.preprocessor_.transform(X)

    def _dataset(self, groups: pd.Series, X: Any = None, y: Any = None) -> Any:
        return to_aif360(X, y, privileged=groups == self.highest_)

    @abstractmethod
    def _fit(self, X: Any, y: pd.Series, groups: pd.Series) -> None: ...

    @abstractmethod
    def _predict(self, X: Any, groups: pd.Series) -> ArrayLike: ...
