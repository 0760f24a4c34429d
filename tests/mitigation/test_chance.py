"""A decision does not depend on who else is in the batch."""

import numpy as np
import pytest
from scipy import stats

from course_utils import mitigation
from course_utils.mitigation.chance import row_keys, uniform_draws
from course_utils.mitigation.mitigator import Mitigator

EXPORTED = [getattr(mitigation, name) for name in dir(mitigation)]
METHODS = [x for x in EXPORTED if isinstance(x, type) and issubclass(x, Mitigator)]
METHODS.remove(mitigation.DisparateImpactRemoverAdapter)
SETTINGS = {
    mitigation.LFRAdapter: {"k": 2, "max_rows": 100},
    mitigation.ThresholdOptimizerAdapter: {"criterion": "equalized_odds"},
}


def one_at_a_time(model, X, groups):
    rows = (np.s_[i : i + 1] for i in range(len(groups)))
    return [model.predict(X[row], sensitive_features=groups[row])[0] for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_row_by_row_equals_the_batch(method, people):
    X, y, groups = people(300)
    model = method(random_state=0, **SETTINGS.get(method, {}))
    model.fit(X, y, sensitive_features=groups)
    size = 2 if method is mitigation.PrejudiceRemoverAdapter else 40  # a process a call
    batch = model.predict(X, sensitive_features=groups)
    assert one_at_a_time(model, X[:size], groups[:size]) == batch[:size].tolist()


def test_people_with_the_same_predictors_are_told_apart_by_the_index(people):
    X, y, groups = people(600)
    X = X[["job"]]
    model = mitigation.EqOddsAdapter(random_state=0).fit(
        X, y, sensitive_features=groups
    )
    batch = model.predict(X, sensitive_features=groups)
    assert (
        y.groupby([X["job"], groups])
        .transform(lambda one: batch[one.index].std())
        .any()
    )
    assert one_at_a_time(model, X[1:41], groups[1:41]) == batch[1:41].tolist()
    with pytest.warns(UserWarning, match="Index X by person"):
        model.predict(X[:1].to_dict("list"), sensitive_features=groups[:1])


def test_the_remover_that_needs_a_batch_says_so(people):
    X, y, groups = people(200)
    model = mitigation.DisparateImpactRemoverAdapter().fit(
        X, y, sensitive_features=groups
    )
    with pytest.warns(UserWarning, match="more rows at once"):
        model.predict(X[:1], sensitive_features=groups[:1])


@pytest.mark.parametrize(
    "X",
    [
        np.arange(4000.0)[:, None],
        np.zeros((4000, 2)),
        np.indices((50, 80)).reshape(2, -1).T,
    ],
    ids=["a count", "all the same", "a grid"],
)
def test_draws_are_uniform_and_change_with_the_seed(X):
    first, second = (uniform_draws(row_keys(X), seed) for seed in (0, 1))
    assert stats.kstest(first, "uniform").pvalue > 0.01
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.06
    assert len(set(first)) == len(X)
