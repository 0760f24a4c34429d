import numpy as np
import pandas as pd
import pytest
from scipy import stats

from course_utils import explain
from course_utils.common.errors import InputError

LEVELS = ["model", "seed", "sentence_id", "form"]
RESULTS = pd.DataFrame(
    [
        ("zero-shot", 0, 1, "female", True, 0.2),
        ("zero-shot", 0, 1, "male", False, 0.1),
        ("zero-shot", 0, 2, "female", True, 0.0),
        ("zero-shot", 0, 2, "male", False, 0.5),
        ("tuned", 3, 2, "male", False, 1.0),
        ("tuned", 3, 2, "female", True, 0.3),
        ("tuned", 3, 1, "male", True, 0.8),
        ("tuned", 3, 1, "female", True, 0.4),
        ("tuned", 3, 9, "female", True, np.nan),
    ],
    columns=[*LEVELS, "correct", "LIME"],
).set_index(LEVELS)


def table(values):
    index = pd.MultiIndex.from_product(map(range, values.shape), names=LEVELS[1:])
    return pd.Series(values.ravel(), index, name="x")


def test_only_rows_classified_right_and_explained_are_kept():
    kept = explain.when_correct(RESULTS)
    assert kept.xs("tuned")["LIME"].tolist() == [0.3, 0.8, 0.4]
    assert list(kept) == ["LIME"]


def test_relative_mass_accuracy_pairs_the_same_sentence_and_form():
    ratios = explain.relative_mass_accuracy(RESULTS)["LIME"]
    assert ratios.tolist() == pytest.approx([np.nan, 8, 2], nan_ok=True)
    mean = explain.intervals(ratios, by="model", geometric=True)
    assert mean.loc["tuned", "value"] == pytest.approx(4)
    with pytest.raises(InputError, match="Score that one too"):
        explain.relative_mass_accuracy(RESULTS[4:])


def test_with_one_seed_it_is_students_interval_over_sentences_not_rows():
    values = np.random.default_rng(0).random((1, 12, 3))
    expected = stats.ttest_1samp(values.mean(axis=(0, 2)), 0).confidence_interval()
    found = explain.intervals(table(values)).loc["x"]
    assert (found["low"], found["high"]) == pytest.approx(tuple(expected))


def test_forms_can_be_kept_apart():
    values = np.zeros((2, 5, 2)) + np.array([0.25, 0.75])
    found = explain.intervals(table(values), by="form")
    assert found.to_numpy().tolist() == [[0.25] * 3, [0.75] * 3]


@pytest.mark.slow
@pytest.mark.parametrize(("by_seed", "by_sentence"), [(1, 0.5), (0.2, 1)])
def test_intervals_cover_the_truth_whichever_luck_is_larger(by_seed, by_sentence):
    rng, trials = np.random.default_rng(1), 600
    seeds = by_seed * rng.normal(size=(5, 1, trials))
    sentences = by_sentence * rng.normal(size=(1, 30, trials))
    values = seeds + sentences + rng.normal(scale=0.3, size=(5, 30, trials))
    found = explain.intervals(table(values), by="form")
    assert 0.91 < ((found["low"] < 0) & (found["high"] > 0)).mean() < 0.99


def test_a_model_that_is_always_right_still_has_an_interval():
    rows = pd.MultiIndex.from_product([[0], range(100)], names=["seed", "sentence_id"])
    found = explain.intervals(pd.Series(True, rows, name="correct")).iloc[0]
    # The lowest accuracy that gives 100 right in a row 2.5% of the time.
    assert found.tolist() == pytest.approx([1, 0.025 ** (1 / 100), 1])
