import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from benchmarks.gap_coverage import coverage
from course_utils.audit import audit
from course_utils.audit.intervals.estimate import Estimate, difference, ratio
from course_utils.audit.intervals.samples import pair_confidence
from course_utils.audit.intervals.shares import Shares

counts = st.integers(1, 5000).flatmap(
    lambda n: st.tuples(st.integers(0, n), st.just(n))
)


def exact(hits, size, confidence=0.95):
    return Shares(np.array(hits / size), np.array(float(size))).exact_limits(confidence)


def at_least(promise, repeats):
    """The promise, less three standard errors of a simulation."""
    return promise - 3 * np.sqrt(promise * (1 - promise) / repeats)


@given(counts, st.sampled_from([0.8, 0.95, 0.999]))
def test_limits_equal_scipys_exact_ones(count, confidence):
    expected = stats.binomtest(*count).proportion_ci(confidence)
    assert exact(*count, confidence)[1:] == pytest.approx(tuple(expected), abs=1e-9)


@given(counts, counts)
def test_square_and_add_equals_statsmodels_newcombe(first, second):
    a, b = (
        Estimate(k / n, *proportion_confint(k, n, method="wilson"))
        for k, n in (first, second)
    )
    expected = confint_proportions_2indep(*first, *second, method="newcomb")
    assert difference(a, b)[1:] == pytest.approx(expected, abs=1e-12)


@given(counts, counts.filter(lambda count: count[0] > 0))
def test_at_a_ratios_limit_the_scaled_difference_just_reaches_zero(first, second):
    a, b = exact(*first), exact(*second)
    _, low, high = ratio(a, b)
    assert difference(a, Estimate(*low * np.array(b))).low == pytest.approx(0, abs=1e-7)
    assert difference(a, Estimate(*high * np.array(b))).high == pytest.approx(
        0, abs=1e-7
    )


def test_pair_confidence_holds_the_range_of_six_normals_95_times_in_100():
    spread = np.ptp(np.random.default_rng(0).normal(size=(100_000, 6)), axis=1)
    z = stats.norm.ppf((1 + pair_confidence(6, 0.95)) / 2)
    assert np.mean(spread < z * np.sqrt(2)) == pytest.approx(0.95, abs=0.003)


@pytest.mark.parametrize("rates", [["tpr"], ["tpr", "fpr"]])
@pytest.mark.parametrize(
    ("sizes", "rate", "gap"),
    [
        ([100] * 6, 0.3, 0),
        ([10, 10_000] * 10, 0.01, 0),
        ([10_000] * 20, 0.5, 0),
        ([200, 200], 0.3, 0.1),
        ([10, 10_000], 0.01, 0.2),
    ],
)
def test_gap_intervals_cover_the_true_gap(sizes, rate, gap, rates):
    covered, _ = coverage(sizes, rate, gap, rates, 600, np.random.default_rng(1))
    assert covered >= at_least(0.95, 600)


def selection_limits(selected, **options):
    groups = np.arange(len(selected)) < len(selected) // 2
    result = audit(selected, selected, sensitive_features=groups, **options)
    return tuple(result.by_group.filter(like="selection_rate_").iloc[-1])


def test_copying_each_person_or_scaling_the_weights_adds_no_certainty():
    selected = np.array([1, 0, 0, 1, 0] * 8)
    copies = selection_limits(selected.repeat(7), person=np.arange(40).repeat(7))
    scaled = selection_limits(selected, sample_weight=np.full(40, 1000))
    assert copies == pytest.approx(selection_limits(selected))
    assert scaled == pytest.approx(selection_limits(selected))


def test_rows_without_an_id_are_separate_people():
    selected = np.array([1, 0, 0, 1, 0] * 8)
    anonymous = selection_limits(selected, person=[None] * 40)
    assert anonymous == pytest.approx(selection_limits(selected))


@pytest.mark.slow
def test_intervals_hold_when_the_positives_are_the_heavy_rows():
    rng = np.random.default_rng(2)
    truth = 0.05 * 10 / (0.05 * 10 + 0.95)
    covered = []
    for selected in rng.random((400, 600)) < 0.05:
        low, high = selection_limits(selected, sample_weight=1 + 9 * selected)
        covered.append(low <= truth <= high)
    assert np.mean(covered) >= at_least(0.95, 400)


@pytest.mark.slow
def test_repeated_people_break_the_plain_interval_but_not_ours():
    rng = np.random.default_rng(3)
    person = np.arange(120).repeat(np.tile([1, 2, 12], 40))
    covered = []
    for _ in range(300):
        selected = rng.random(len(person)) < rng.beta(0.3, 0.7, 120)[person]
        limits = selection_limits(selected), selection_limits(selected, person=person)
        covered.append([low <= 0.3 <= high for low, high in limits])
    plain, ours = np.mean(covered, axis=0)
    assert plain < 0.8
    assert ours >= at_least(0.95, 300)


@pytest.mark.parametrize("groups", [3, 7, 300])
@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999])
def test_the_level_for_all_pairs_is_tukeys(groups, confidence):
    z = stats.studentized_range.ppf(confidence, groups, np.inf) / np.sqrt(2)
    tails = 1 - pair_confidence(groups, confidence)
    assert tails == pytest.approx(2 * stats.norm.sf(z), rel=1e-7)
