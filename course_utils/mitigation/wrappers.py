"""Base classes for the methods that are put around a classifier of the user's."""

import warnings
from abc import abstractmethod
from contextlib import suppress
from dataclasses import field
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import has_fit_parameter

from course_utils.common.errors import InputError
from course_utils.common.seeding import global_seed
from course_utils.common.wording import listing
from course_utils.mitigation import estimators
from course_utils.mitigation.mitigator import Mitigator
from course_utils.models import preprocessor
from course_utils.tables.rows import Rows, as_frame, as_rows, check_known, group_names

VALIDATION_SHARE = 0.3


class Wrapper(Mitigator):
    """A mitigator around any classifier: by default, logistic regression.

    A pipeline, a trained model or a class of your own is given your columns as they
    are. A bare scikit-learn classifier gets them imputed, scaled and one-hot encoded.
    Set `encode` to decide this yourself.
    """

    estimator: Any = None
    encode: bool | None = field(default=None, kw_only=True)

    takes_sparse: ClassVar[bool] = True

    def _train(self, rows: Rows, groups: pd.Series) -> None:
        self._check_estimator()
        keeps_sparse = sparse.issparse(rows.X) and self.takes_sparse
        encoder = StandardScaler(with_mean=False) if keeps_sparse else preprocessor()
        own_columns = estimators.reads_its_own_columns(self.estimator)
        if not own_columns if self.encode is None else self.encode:
            return self._train_through(encoder, rows, groups)
        try:
            return self._train_through(None, rows, groups)
        except InputError:
            raise
        except (ValueError, TypeError) as error:
            refusal = f"The estimator cannot be fitted on X as it is ({_gist(error)})"
        may_encode = self.encode is None and not estimators.has_frozen_part(
            self.estimator
        )
        if may_encode and not keeps_sparse and _needs_encoding(rows.X):
            with suppress(ValueError, TypeError):
                self._train_through(encoder, rows, groups)
                return warnings.warn(
                    f"{refusal}, so it got X imputed, scaled and one-hot encoded. Pass "
                    "encode=True if that is what you want.",
                    stacklevel=3,
                )
        raise InputError(f"{refusal}. Try it alone on X, and mend that first.")

    def _check_estimator(self) -> None:
        if isinstance(self._classifier(), FrozenEstimator):
            raise InputError(
                f"{type(self).__name__} trains its estimator, and this one is frozen. "
                "Pass it unfrozen, or use a post-processor such as GroupThresholds."
            )

    def _fit(self, X: Any, y: pd.Series, groups: pd.Series) -> None:
        self.model_ = self._new_model().fit(self._transform(X, groups), y)

    def _predict(self, X: Any, groups: pd.Series) -> ArrayLike:
        return self.model_.predict(self._transform(X, groups))

    def _transform(self, X: Any, groups: pd.Series) -> Any:
        return X

    def _new_model(self) -> Any:
        if self.estimator is None:
            return LogisticRegression(max_iter=1000)
        if isinstance(self.estimator, type) or not hasattr(self.estimator, "fit"):
            raise InputError(
                f"estimator is {self.estimator!r:.60}. Pass a classifier, such as "
                "LogisticRegression(), with its brackets."
            )
        return clone(self.estimator, safe=False)

    def _classifier(self) -> Any:
        return estimators.final_step(self._new_model())[1]

    def _weight_argument(self) -> str:
        """Name the argument by which the classifier takes row weights."""
        prefix, model = estimators.final_step(self._new_model())
        if not has_fit_parameter(model, "sample_weight"):
            raise InputError(
                f"{type(self).__name__} weights the rows, and {type(model).__name__} "
                "takes no sample_weight. Use another classifier, or UniformSampling."
            )
        return f"{prefix}sample_weight"


def _needs_encoding(X: Any) -> bool:
    table = as_frame(X)
    return table.select_dtypes("number").notna().sum().sum() < table.size


def _gist(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:120].rstrip(".")


class PostProcessor(Wrapper):
    """A classifier fitted as usual, with a decision rule tuned on held-out rows.

    To keep a model that is already trained, pass `FrozenEstimator(model)`.
    """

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

        Without it, 30% of the rows are set aside for tuning; for a frozen model, all.
        """
        train = tuning = as_rows(X, y, sensitive_features)
        if validation is not None:
            tuning = as_rows(*validation)
        elif not isinstance(self._classifier(), FrozenEstimator):
            train, tuning = self._set_aside(train)
        self._train(train, self._start(train))
        if not hasattr(self.model_, "predict_proba"):
            raise InputError(
                f"{type(self.model_).__name__} gives no probabilities to post-process. "
                "Wrap it in CalibratedClassifierCV."
            )
        classes = list(getattr(self.model_, "classes_", [0, 1]))
        if len(classes) != 2 or classes[1] != 1:
            raise InputError(
                f"The model was trained on the classes {listing(classes)}, so it is "
                "unclear which is y's 1. Train it on labels of 0 and 1."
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
            self._tune(self._scores(self._encoded(tuning.X)), tuning.y, groups)
        return self

    def _check_estimator(self) -> None:
        if estimators.is_trained(self.estimator) and not estimators.has_frozen_part(
            self.estimator
        ):
            warnings.warn(
                "The estimator is trained already, and a copy is being trained afresh. "
                "To keep what it has learned, pass FrozenEstimator(estimator).",
                stacklevel=4,
            )

    def _predict(self, X: Any, groups: pd.Series) -> ArrayLike:
        return self._decide(self._scores(X), groups)

    def _scores(self, X: Any) -> np.ndarray:
        try:
            return np.asarray(self.model_.predict_proba(X))[:, 1]
        except InputError:
            raise
        except (ValueError, TypeError, KeyError) as error:
            raise InputError(
                f"The model cannot score these rows ({_gist(error)}). Pass the columns "
                "that it was trained on."
            ) from error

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

    @abstractmethod
    def _tune(self, scores: np.ndarray, y: pd.Series, groups: pd.Series) -> None: ...

    @abstractmethod
    def _decide(self, scores: np.ndarray, groups: pd.Series) -> ArrayLike: ...
