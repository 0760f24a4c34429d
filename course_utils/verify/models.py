"""Fitted scikit-learn models as plain networks or forests, for the engines."""

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn import ensemble, linear_model, svm, tree
from sklearn.base import is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from course_utils.common.errors import InputError
from course_utils.verify.domain import Domain
from course_utils.verify.preprocessing import Affine, affine_map, model_input

# Exact types: a subclass may predict in some other way.
LINEAR = (
    linear_model.ElasticNet,
    linear_model.Lasso,
    linear_model.LinearRegression,
    linear_model.LogisticRegression,
    linear_model.LogisticRegressionCV,
    linear_model.Ridge,
    linear_model.RidgeClassifier,
    linear_model.SGDClassifier,
    linear_model.SGDRegressor,
    svm.LinearSVC,
)
NETWORKS = (MLPClassifier, MLPRegressor)
TREES = (tree.DecisionTreeClassifier, tree.DecisionTreeRegressor)
FORESTS = (
    ensemble.ExtraTreesClassifier,
    ensemble.ExtraTreesRegressor,
    ensemble.RandomForestClassifier,
    ensemble.RandomForestRegressor,
)


@dataclass(frozen=True)
class Network:
    """Affine layers with a ReLU between each two. A linear model has one layer."""

    layers: list[Affine]

    def __call__(self, columns: np.ndarray) -> np.ndarray:
        values = columns.T
        for weights, bias in self.layers[:-1]:
            values = np.maximum(weights @ values + bias[:, None], 0)
        weights, bias = self.layers[-1]
        return weights @ values + bias[:, None]


@dataclass(frozen=True)
class Forest:
    """Trees on an affine map of the columns. Each adds its leaf's row of `values`."""

    prepare: Affine
    trees: list[Any]
    values: list[np.ndarray]

    def __call__(self, columns: np.ndarray) -> np.ndarray:
        weights, bias = self.prepare
        inputs = (columns @ weights.T + bias).astype(np.float32)
        pairs = zip(self.trees, self.values, strict=True)
        return np.sum([values[one.apply(inputs)] for one, values in pairs], axis=0).T


def final_step(model: Any) -> Any:
    return model[-1] if type(model) is Pipeline else model


def read_model(model: Any, domain: Domain, *, on_classes: bool) -> Network | Forest:
    """Return a function from the domain's columns to one output per class, or one."""
    final = final_step(model)
    _require_supported(final, on_classes)
    prepare = affine_map(model, domain)
    if type(final) in LINEAR + NETWORKS:
        return _read_network(final, prepare)
    trees = [one.tree_ for one in getattr(final, "estimators_", [final])]
    values = [one.value[:, 0, :] / len(trees) for one in trees]
    if on_classes and len(trees) == 1:
        # A lone tree's ties can be settled here, which spares the solver them.
        values = [np.eye(values[0].shape[1])[values[0].argmax(axis=1)]]
    return Forest(prepare, trees, values)


def real_answers(model: Any, rows: pd.DataFrame, *, on_classes: bool) -> list[Any]:
    """Return each row's class or score, as the scikit-learn model itself gives it."""
    final, inputs = final_step(model), model_input(model, rows)
    if on_classes or not is_classifier(final):
        return np.ravel(model.predict(inputs)).tolist()
    if type(final) in LINEAR:
        return model.decision_function(inputs).tolist()
    if type(final) is MLPClassifier:
        # Large log-odds cannot be recovered from a probability that rounds to 1.
        model = copy.deepcopy(model)
        final_step(model).out_activation_ = "identity"
    return model.predict_proba(inputs)[:, 1].tolist()


def _read_network(final: Any, prepare: Affine) -> Network:
    if type(final) in NETWORKS:
        layers = list(zip([w.T for w in final.coefs_], final.intercepts_, strict=True))
    else:
        weights = np.atleast_2d(final.coef_)
        layers = [(weights, np.broadcast_to(final.intercept_, len(weights)))]
    weights, bias = layers[0]
    layers[0] = (weights @ prepare[0], weights @ prepare[1] + bias)
    weights, bias = layers[-1]
    if is_classifier(final) and len(bias) == 1:
        # The first class stands at zero, and the second wins on a positive score.
        layers[-1] = (np.vstack([np.zeros_like(weights), weights]), np.r_[0, bias])
    return Network(layers)


def _require_supported(final: Any, on_classes: bool) -> None:
    name = type(final).__name__
    if type(final) not in LINEAR + NETWORKS + TREES + FORESTS:
        raise InputError(
            f"Cannot verify a {name}. Use a scikit-learn linear model, ReLU network, "
            "decision tree or random forest, alone or at the end of a Pipeline."
        )
    try:
        check_is_fitted(final)
    except NotFittedError:
        raise InputError(f"The {name} is not fitted. Call its fit first.") from None
    if type(final) in NETWORKS and (
        final.activation != "relu" or final.out_activation_ == "exp"
    ):
        raise InputError(
            f"This {name} is not piecewise linear. Fit it with activation='relu' "
            "and the default loss."
        )
    if _targets(final) > 1:
        raise InputError(f"This {name} predicts several targets. Fit one for each.")
    classes = len(final.classes_) if is_classifier(final) else 0
    if on_classes and classes < 2:
        raise InputError(
            f"This {name} does not choose between classes. Use a condition on "
            "scores, such as ScoresWithin."
        )
    if not on_classes and classes not in (0, 2):
        raise InputError(
            f"A classifier has one score only if it has two classes, and this has "
            f"{classes}. Use a condition on classes, such as SameClass."
        )


def _targets(final: Any) -> int:
    if type(final) in LINEAR:
        return 1 if is_classifier(final) else len(np.atleast_2d(final.coef_))
    softmax = getattr(final, "out_activation_", None) == "softmax"
    return 1 if softmax else final.n_outputs_
