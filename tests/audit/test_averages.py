"""The interval for a mean, against the distribution that it approximates."""

import numpy as np
import pytest
from scipy import stats

from course_utils.audit import audit_regression


def limits(values):
    """The first group's interval, beside a second group that is the same."""
    groups = np.repeat(["a", "b"], len(values))
    found = audit_regression(None, np.tile(values, 2), sensitive_features=groups)
    return found.by_group.iloc[0][["mean_prediction_low", "mean_prediction_high"]]


def test_the_limits_are_the_bayesian_bootstraps_with_one_more_extreme_row():
    rng = np.random.default_rng(0)
    values = rng.exponential(size=40)
    weights = rng.dirichlet(np.ones(41), size=100_000)
    low = np.quantile(weights @ [*values, values.min()], 0.025)
    high = np.quantile(weights @ [*values, values.max()], 0.975)
    assert limits(values).to_list() == pytest.approx([low, high], abs=0.01)


def test_for_zeros_and_ones_they_are_close_to_the_exact_binomial_limits():
    exact = stats.binomtest(6, 50).proportion_ci()
    assert limits(np.arange(50) < 6).to_list() == pytest.approx(list(exact), abs=0.003)


@pytest.mark.slow
def test_twenty_small_groups_with_skewed_errors_seldom_show_a_false_gap():
    rng, groups = np.random.default_rng(0), np.repeat(range(20), 30)
    results = (
        audit_regression(0 * groups, rng.lognormal(size=600), sensitive_features=groups)
        for _ in range(100)
    )
    alarms = sum(result.gaps["differs"].astype(int) for result in results)
    assert alarms.max() <= 7


@pytest.mark.parametrize("sizes", [(1, 1), (1, 2), (2, 2)])
def test_a_handful_of_rows_seldom_shows_a_gap_that_is_not_there(sizes):
    rng, groups = np.random.default_rng(0), np.repeat(["a", "b"], sizes)
    audits = (
        audit_regression(None, rng.normal(size=len(groups)), sensitive_features=groups)
        for _ in range(40)
    )
    assert sum(found.gaps["low"].iloc[0] > 0 for found in audits) <= 4
