"""Adversarial debiasing (Zhang, Lemoine and Mitchell 2018), as lesson 08 builds it.

AIF360's version needs TensorFlow and Fairlearn's PyTorch; this one needs NumPy.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit

from course_utils.common.choices import choose
from course_utils.mitigation.mitigator import Mitigator


def gradients(
    w: np.ndarray,
    u: np.ndarray,
    X: np.ndarray,
    y: np.ndarray,
    z: np.ndarray,
    strata: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Differentiate the predictor's log loss by `w`, the adversary's by `w` and `u`.

    The predictor is a logistic regression with weights `w`. The adversary guesses
    the group `z` from the predictor's logit, with one row of `u`, a slope and an
    intercept, for each 0/1 column of `strata`.
    """
    logit = X @ w
    slope, intercept = (strata @ u).T
    miss = (expit(slope * logit + intercept) - z) / len(y)
    return (
        X.T @ (expit(logit) - y) / len(y),
        X.T @ (miss * slope),
        strata.T @ np.column_stack([miss * logit, miss]),
    )


def direction(own: np.ndarray, adversary: np.ndarray, alpha: float) -> np.ndarray:
    """Project out the adversary's gradient, and subtract alpha times it (eq. 1).

    >>> direction(np.array([3.0, 4.0]), np.array([2.0, 0.0]), alpha=0.5)
    array([-1.,  4.])
    """
    unit = adversary / (np.linalg.norm(adversary) + np.finfo(float).tiny)
    return own - (own @ unit) * unit - alpha * adversary


class AdversarialDebiaser(Mitigator):
    """A logistic regression trained so that an adversary cannot tell the group.

    For "equalized_odds" the adversary also sees the true label. `alpha` is how
    hard the predictor works against it. Results vary with `random_state`.
    """

    criterion: str = "demographic_parity"
    alpha: float = 1.0
    steps: int = 1000
    batch_size: int = 256
    learning_rate: float = 0.5

    two_groups_only = True

    def _fit(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> None:
        rng = np.random.default_rng(self.random_state)
        features, labels = _with_intercept(X), y.to_numpy()
        z = (groups == self.highest_).to_numpy()
        views = {
            "demographic_parity": np.ones((len(y), 1)),
            "equalized_odds": np.column_stack([1 - labels, labels]),
        }
        strata = choose("criterion", self.criterion, views)
        w = rng.normal(scale=0.1, size=features.shape[1:])
        u = np.zeros((strata.shape[1], 2))
        for _ in range(self.steps):
            rows = rng.integers(len(y), size=self.batch_size)
            batch = features[rows], labels[rows], z[rows], strata[rows]
            own, adversary_by_w, adversary_by_u = gradients(w, u, *batch)
            w = w - self.learning_rate * direction(own, adversary_by_w, self.alpha)
            u = u - self.learning_rate * adversary_by_u
        self.weights_ = w

    def _predict(self, X: pd.DataFrame, groups: pd.Series) -> ArrayLike:
        return _with_intercept(X) @ self.weights_ >= 0


def _with_intercept(X: pd.DataFrame) -> np.ndarray:
    return np.ascontiguousarray(np.column_stack([X, np.ones(len(X))]))
