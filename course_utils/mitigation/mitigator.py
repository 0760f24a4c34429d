"""The mitigators' base classes: input checks, preprocessing, `fit` and `predict`."""

import inspect
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self, dataclass_transform

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted, has_fit_parameter

from course_utils.common.errors import InputError
from course_utils.common.seeding import global_seed
from course_utils.common.wording import listing
from course_utils.mitigation.aif360_support import to_aif360
from course_utils.models import preprocessor
from course_utils.tables.arrays import check_aligned
from course_utils.tables.rows import Rows, as_frame, as_rows, check_known, group_names

VALIDATION_SHARE = 0.3


@dataclass_transform(eq_default=False)
@dataclass(eq=False, repr=False, kw_only=True)
class Mitigator(ClassifierMixin, BaseEstimator, ABC):
    """A classifier whose `fit` also takes each row's group.

    Predictors pass through `course_utils.models.preprocessor` first, so they may
    hold text and missing values.
    """

    random_state: int | None = None

    needs_group_to_predict: ClassVar[bool] = False
    two_groups_only: ClassVar[bool] = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if inspect.get_annotations(cls):  # these are its parameters
            dataclass(cls, eq=False, repr=False)

    def fit(self, X: Any, y: Any, *, sensitive_features: Any) -> Self:
        """Learn from labels of 0 and 1. Several attributes mean their intersections."""
        prepared = self._start(as_rows(X, y, sensitive_features))
        with global_seed(self.random_state):
            self._fit(*prepared)
        return self

    def predict(self, X: Any, *, sensitive_features: Any = None) -> np.ndarray:
        """Return 0 or 1 for each row. Only some methods read `sensitive_features`."""
        check_is_fitted(self)
        groups = None
        if self.needs_group_to_predict:
            if sensitive_features is None:
                raise InputError(
                    f"{type(self).__name__} needs each person's group at decision "
                    "time. Pass `sensitive_features` to predict."
                )
            check_aligned(X=X, sensitive_features=sensitive_features)
            groups = group_names(sensitive_features)
            check_known(groups, self.groups_)
        numbers = self.preprocessor_.transform(as_frame(X))
        with global_seed(self.random_state):
            return np.ravel(self._predict(numbers, groups)).astype(int)

    def _start(self, rows: Rows) -> tuple[pd.DataFrame, pd.Series, pd.Series]:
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
        self.preprocessor_ = preprocessor()
        return self.preprocessor_.fit_transform(rows.X), rows.y, groups

    def _dataset(self, groups: pd.Series, X: Any = None, y: Any = None) -> Any:
        return to_aif360(X, y, privileged=groups == self.highest_)

    @abstractmethod
    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None: ...

    @abstractmethod
    def _predict(self, X: pd.DataFrame, groups: pd.Series) -> ArrayLike: ...


class Wrapper(Mitigator):
    """A mitigator around any classifier: by default, logistic regression."""

    estimator: Any = None

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        self.model_ = self._new_model().fit(self._transform(X, groups), y)

    def _predict(self, X: pd.DataFrame, groups: pd.Series) -> ArrayLike:
        return self.model_.predict(self._transform(X, groups))

    def _transform(self, X: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
        return X

    def _new_model(self) -> Any:
        if self.estimator is None:
            return LogisticRegression(max_iter=1000)
        return clone(self.estimator)

    def _weight_argument(self) -> str:
        """Name the argument by which the classifier takes row weights."""
        model, prefix = self._new_model(), ""
        while isinstance(model, Pipeline):
            step, model = model.steps[-1]
            prefix += f"{step}__"
        if not has_fit_parameter(model, "sample_weight"):
            raise InputError(
                f"{type(self).__name__} weights the rows, and {type(model).__name__} "
                "takes no sample_weight. Use another classifier, or UniformSampling."
            )
        return f"{prefix}sample_weight"


class PostProcessor(Wrapper):
    """A classifier fitted as usual, with a decision rule tuned on held-out rows."""

    needs_group_to_predict = True

    def fit(
        self,
        X: Any,
        y: Any,
        *,
        sensitive_features: Any,
        validation: tuple[Any, Any, Any] | None = None,
    ) -> Self:
        """Fit the classifier, then tune the rule on `validation`: (X, y, groups).

        Without it, 30% of the rows are set aside for tuning.
        """
        train = as_rows(X, y, sensitive_features)
        if validation is None:
            train, tuning = self._set_aside(train)
        else:
            tuning = as_rows(*validation)
        numbers, labels, _ = self._start(train)
        self.model_ = self._new_model().fit(numbers, labels)
        if not hasattr(self.model_, "predict_proba"):
            raise InputError(
                f"{type(self.model_).__name__} gives no probabilities to post-process. "
                "Wrap it in CalibratedClassifierCV."
            )
        present = group_names(tuning.sensitive_features)
        check_known(present, self.groups_)
        if absent := sorted(set(self.groups_) - set(present)):
            raise InputError(
                f"The validation rows hold nobody from group {listing(absent)}. "
                "Use more rows, or merge it with another group."
            )
        groups = tuning.learnable_groups("validation")
        with global_seed(self.random_state):
            self._fit(self.preprocessor_.transform(tuning.X), tuning.y, groups)
        return self

    def _set_aside(self, rows: Rows) -> tuple[Rows, Rows]:
        groups = rows.learnable_groups("training")
        cells = rows.y.groupby([groups, rows.y]).ngroup()
        train, tuning = train_test_split(
            np.arange(len(cells)),
            test_size=VALIDATION_SHARE,
            # A cell of one row cannot be shared; a later check names its group.
            stratify=cells if cells.value_counts().min() > 1 else None,
            random_state=self.random_state,
        )
        return rows.take(train), rows.take(tuning)

    def _scores(self, X: pd.DataFrame) -> np.ndarray:
        return self.model_.predict_proba(X)[:, 1]
