import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import BaseEstimator

from course_utils.mitigation import GroupThresholds


class FirstColumn(BaseEstimator):
    def fit(self, X, y):
        return self

    def predict_proba(self, X):
        return np.column_stack([-X.iloc[:, 0], X.iloc[:, 0]])


@pytest.mark.slow
@settings(max_examples=40)
@given(
    seed=st.integers(0, 10_000),
    criterion=st.sampled_from(["demographic_parity", "equal_opportunity"]),
    objective=st.sampled_from(["accuracy", "balanced_accuracy"]),
    max_gap=st.sampled_from([0, 0.1, 0.25, 1]),
    min_rate=st.sampled_from([0, 0.5, 1]),
)
def test_it_finds_what_trying_every_combination_finds(seed, **options):
    rng = np.random.default_rng(seed)
    groups = np.append([0, 0, 1, 1, 2, 2], rng.integers(3, size=24))
    y = np.append([0, 1] * 3, rng.integers(2, size=24))
    scores = rng.integers(3, size=30) + y + groups
    counted = y == 1 if options["criterion"] == "equal_opportunity" else y >= 0

    def merit(decisions):
        rates = [decisions[counted & (groups == g)].mean() for g in range(3)]
        if (
            np.ptp(rates) > options["max_gap"] + 1e-9
            or min(rates) < options["min_rate"]
        ):
            return -1
        if options["objective"] == "accuracy":
            return np.mean(decisions == y)
        return (decisions[y == 1].mean() + 1 - decisions[y == 0].mean()) / 2

    every = itertools.product(*(range(g, g + 5) for g in range(3)))
    best = max(merit(scores >= np.array(cuts)[groups]) for cuts in every)
    X = pd.DataFrame({"score": scores})
    model = GroupThresholds(FirstColumn(), **options)
    model.fit(X, y, sensitive_features=groups, validation=(X, y, groups))
    assert merit(model.predict(X, sensitive_features=groups)) == pytest.approx(best)
