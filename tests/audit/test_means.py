import numpy as np
import pytest
from scipy import stats

from course_utils.audit.intervals.means import (
    change_in_largest,
    corrected_mean,
    largest_mean,
)


def test_with_no_overlap_it_is_the_t_interval_of_the_defined_values():
    values = np.array([0.3, np.nan, 0.1, 0.25, 0.4])
    expected = stats.ttest_1samp(values, 0, nan_policy="omit").confidence_interval(0.9)
    assert corrected_mean(values, overlap=0, error=0.1)[1:] == pytest.approx(expected)


def test_more_splits_of_the_same_rows_do_not_bring_certainty():
    values = np.random.default_rng(0).normal(size=100_000)
    mean, _, high = corrected_mean(values, overlap=0.25, error=0.05)
    assert high - mean == pytest.approx(1.96 * 0.5, rel=0.01)


def test_one_split_gives_a_value_and_no_limits():
    value, low, high = largest_mean(np.array([[-0.2, 0.1]]), overlap=0.4, error=0.05)
    assert value == 0.2
    assert np.isnan([low, high]).all()


@pytest.mark.parametrize(
    ("after", "before"),
    [
        ([0], [0]),
        ([0, 0, 0], [0.05, 0.05, 0]),
        ([-0.03, 0.03, 0.01], [0.1, -0.02, 0.1]),
    ],
)
def test_limits_for_gaps_and_their_changes_cover_the_truth(after, before):
    """Splits that share a part of their noise, as the correction assumes."""
    rng, truth, covered = np.random.default_rng(0), np.array([after, before]), []
    gap, change = np.abs(after).max(), np.abs(after).max() - np.abs(before).max()
    for _ in range(400):
        shared = np.sqrt(0.4) * rng.normal(size=truth.shape)
        noise = 0.02 * (shared + rng.normal(size=(10, *truth.shape)))
        a, b = (truth + noise).swapaxes(0, 1)
        _, low, high = largest_mean(a, overlap=0.4, error=0.05)
        delta, least, most = change_in_largest(a, b, overlap=0.4, error=0.05)
        assert delta == pytest.approx(abs(a.mean(0)).max() - abs(b.mean(0)).max())
        covered.append([low <= gap <= high, least <= change <= most])
    assert np.mean(covered, axis=0).min() >= 0.93
