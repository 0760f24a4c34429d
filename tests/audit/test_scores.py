import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score, roc_auc_score

from course_utils.audit import audit, audit_scores
from course_utils.audit.auc import SortedScores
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
