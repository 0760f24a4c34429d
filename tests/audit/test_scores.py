import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score, roc_auc_score

from course_utils.audit import audit, audit_scores
from course_utils.audit.auc import SampledScores, SortedScores
from course_utils.audit.design import Design
from course_utils.common.errors import InputError

tied_scores = st.lists(st.integers(0, 9).map(float), min_size=1, max_size=30)


@pytest.fixture(scope="module")
def sample():
    rng = np.random.default_rng(0)
    scores = rng.random(600)
    return rng.random(600) < scores, scores, rng.choice(["a", "b"], 600)


@given(tied_scores, tied_scores)
def test_ranking_equals_scikit_learns(positives, negatives):
    labels = [1] * len(positives) + [0] * len(negatives)
    ranking = SortedScores(np.sort(positives), np.sort(negatives))
    auc = roc_auc_score(labels, positives + negatives)
    precision = average_precision_score(labels, positives + negatives)
    assert ranking.roc_auc().value == pytest.approx(auc, abs=1e-12)
    assert ranking.average_precision().value == pytest.approx(precision, abs=1e-12)


def test_calibration_equals_scikit_learns(sample):
    labels, scores, groups = sample
    ours = audit_scores(labels, scores, sensitive_features=groups).calibration
    members = groups == "b"
    observed, mean = calibration_curve(labels[members], scores[members], n_bins=10)
    np.testing.assert_allclose(ours.loc["group", "b"]["value"], observed)
    np.testing.assert_allclose(ours.loc["group", "b"]["mean_score"], mean)


def test_the_sweep_equals_an_audit_at_each_threshold(sample):
    labels, scores, groups = sample
    sweep = audit_scores(labels, scores, sensitive_features=groups).sweep
    for threshold in sweep.index.unique("threshold")[::6]:
        single = audit(labels, scores, sensitive_features=groups, threshold=threshold)
        at_threshold = sweep.xs(threshold, level="threshold")
        np.testing.assert_allclose(at_threshold, single.by_group[sweep.columns])


@pytest.mark.parametrize("shift", [0, 1, 3])
@pytest.mark.parametrize(("positives", "negatives"), [(10, 90), (30, 30), (200, 1800)])
def test_ranking_intervals_cover_the_truth(positives, negatives, shift):
    rng = np.random.default_rng(1)

    def draw(scale):
        high = rng.normal(shift, size=positives * scale)
        return SortedScores(np.sort(high), np.sort(rng.normal(size=negatives * scale)))

    auc = stats.norm.cdf(shift / np.sqrt(2))
    precision = draw(100_000 // negatives).average_precision().value
    covered = []
    for ranking in (draw(1) for _ in range(500)):
        first = ranking.roc_auc().exact_limits(0.95)
        second = ranking.average_precision().exact_limits(0.95)
        covered.append(
            [first.low <= auc <= first.high, second.low <= precision <= second.high]
        )
    assert np.mean(covered, axis=0).min() >= 0.92  # 95%, less three standard errors


def test_a_group_with_one_class_has_no_auc():
    scores = audit_scores([1, 0, 0, 0], [4, 3, 2, 1], sensitive_features=list("aabb"))
    groups = scores.to_dict()["group"]
    assert (groups["a"]["roc_auc"], groups["b"]["roc_auc"]) == (1, None)


def test_infinite_scores_are_refused():
    with pytest.raises(InputError, match="finite"):
        audit_scores([1, 0, 0, 0], [np.inf, 3, 2, 1], sensitive_features=list("aabb"))


@given(tied_scores, tied_scores, st.integers(0, 99))
def test_weighted_ranking_equals_scikit_learns(positives, negatives, seed):
    labels = np.array([True] * len(positives) + [False] * len(negatives))
    scores = np.array(positives + negatives)
    weights = np.random.default_rng(seed).choice([0, 0.1, 1, 7], len(scores))
    weights[[0, -1]] = 0.3
    ours = SampledScores(scores, labels, Design(weights))
    for share, theirs in [
        (ours.roc_auc(), roc_auc_score),
        (ours.average_precision(), average_precision_score),
    ]:
        value, low, high = share.limits(0.95)
        assert value == pytest.approx(theirs(labels, scores, sample_weight=weights))
        assert 0 <= low <= value <= high <= 1


def test_equal_weights_change_nothing_but_may_widen_average_precision(sample):
    labels, scores, groups = sample
    plain = audit_scores(labels, scores, sensitive_features=groups)
    weighted = audit_scores(
        labels, scores, sensitive_features=groups, sample_weight=np.full(600, 0.3)
    )
    np.testing.assert_allclose(weighted.calibration, plain.calibration)
    np.testing.assert_allclose(weighted.sweep, plain.sweep)
    np.testing.assert_allclose(weighted.ranking.iloc[:, :4], plain.ranking.iloc[:, :4])
    np.testing.assert_allclose(weighted.ranking, plain.ranking, atol=0.01)


def test_a_weight_of_two_gives_the_values_of_a_repeated_row(sample):
    labels, scores, groups = sample
    times = np.arange(600) % 3 + 1
    weighted = audit_scores(
        labels, scores, sensitive_features=groups, sample_weight=times
    ).calibration
    repeated = audit_scores(
        labels.repeat(times),
        scores.repeat(times),
        sensitive_features=groups.repeat(times),
    ).calibration
    values = ["mean_score", "value"]
    np.testing.assert_allclose(weighted[values], repeated[values])
    assert weighted["n"].sum() == 600


def test_the_sweep_equals_an_audit_with_the_same_weights_and_people(sample):
    labels, scores, groups = sample
    rng = np.random.default_rng(1)
    shared = {
        "sensitive_features": groups,
        "sample_weight": rng.random(600),
        "person": rng.integers(80, size=600),
    }
    sweep = audit_scores(labels, scores, thresholds=[0.2, 0.4], **shared).sweep
    single = audit(labels, scores, threshold=0.4, **shared).by_group
    np.testing.assert_allclose(sweep.xs(0.4, level="threshold"), single[sweep.columns])


def test_copies_of_a_person_do_not_narrow_the_intervals(sample):
    labels, scores, groups = sample
    once = audit_scores(labels, scores, sensitive_features=groups).ranking
    copied = audit_scores(
        labels.repeat(8),
        scores.repeat(8),
        sensitive_features=groups.repeat(8),
        person=np.arange(600).repeat(8),
    ).ranking
    np.testing.assert_allclose(copied, once, atol=0.015)


def test_a_group_of_no_weight_is_undefined(sample):
    labels, scores, groups = sample
    result = audit_scores(
        labels, scores, sensitive_features=groups, sample_weight=groups == "a"
    )
    group = result.to_dict()["group"]["b"]
    assert group["roc_auc"] is group["calibration"][0]["value"] is None


@pytest.mark.slow
@pytest.mark.parametrize(("people", "each", "spread"), [(300, 1, 1), (60, 8, 0.5)])
def test_ranking_intervals_cover_with_weights_and_people(people, each, spread):
    rng = np.random.default_rng(0)

    def estimates(people):
        person = np.arange(people).repeat(each)
        risk, slant = rng.normal(size=(2, people))[:, person]
        labels = risk + rng.normal(size=len(person)) > 0.7
        scores = 1.5 * labels + slant + 0.5 * rng.normal(size=len(person))
        weights = rng.lognormal(0, spread, people)[person]
        design = Design(weights, (person,) if each > 1 else ())
        group = SampledScores(scores, labels, design)
        shares = group.roc_auc(), group.average_precision()
        return np.hstack([share.limits(0.95) for share in shares])

    truth, _, _ = estimates(200_000 // each)
    _, low, high = np.stack([estimates(people) for _ in range(300)], axis=1)
    assert (((low <= truth) & (truth <= high)).mean(axis=0) >= 0.93).all()
