import warnings
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest
from fairlearn import metrics, reductions
from fairlearn.postprocessing import ThresholdOptimizer
from scipy import stats
from sklearn import metrics as scores
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression

from course_utils.common.errors import InputError
from course_utils.mitigation import GroupThresholds, compare
from course_utils.mitigation.splits import draw_split
from course_utils.models import logistic_baseline


class Cutoff:
    """A learner's own estimator: no base class, and it learns nothing."""

    def __init__(self, at=1.0):
        self.at = at

    def fit(self, X, y):
        return self

    def predict(self, X):
        return X["hours"] > self.at


def run(methods, rows, **options):
    X, y, groups = rows
    return compare(methods, X, y, sensitive_features=groups, **{"splits": 4} | options)


@pytest.fixture
def spy():
    class Spy(Cutoff):
        calls: ClassVar = []

        def fit(self, X, y, sensitive_features, validation=None):
            self.seen = X["row"], validation.X["row"]

        def predict(self, X):
            self.calls.append([*map(set, self.seen), set(X["row"])])
            return super().predict(X)

    return Spy


def test_each_split_is_measured_as_the_libraries_measure_it(people, spy):
    X, y, groups = people(400, groups="fmx")
    result = run(
        {"spy": spy(), "strict": Cutoff(2)}, (X.assign(row=X.index), y, groups)
    )
    changes = []
    for split, (_, _, test) in enumerate(spy.calls):
        rows = sorted(test)
        pair, by = (y[rows], X["hours"][rows] > 1), {"sensitive_features": groups[rows]}
        expected = {
            "accuracy": scores.accuracy_score(*pair),
            "balanced_accuracy": scores.balanced_accuracy_score(*pair),
            "f1": scores.f1_score(*pair),
            "precision": scores.precision_score(*pair),
            "recall": scores.recall_score(*pair),
            "demographic_parity": metrics.demographic_parity_difference(*pair, **by),
            "equalized_odds": metrics.equalized_odds_difference(*pair, **by),
        }
        for metric, value in expected.items():
            assert result.by_split(metric)["spy"][split] == pytest.approx(value)
        changes.append(
            np.mean((X["hours"][rows] > 2) == y[rows]) - expected["accuracy"]
        )

    error = np.std(changes, ddof=1) * np.sqrt(1 / 4 + 120 / 280)
    limits = result.estimates("accuracy").loc["strict", ["change_low", "change_high"]]
    assert list(limits) == pytest.approx(
        stats.t.interval(0.95, 3, np.mean(changes), error)
    )


def test_the_parts_share_no_person_and_leave_nobody_out(people, spy):
    X, y, groups = people(400)
    person = np.arange(400) // 4
    run({"spy": spy()}, (X.assign(row=person), y, groups), person=person)
    for train, validation, test in spy.calls:
        assert list(map(len, (train, validation, test))) == [50, 20, 30]
        assert train | validation | test == set(person)
    assert len({frozenset(test) for *_, test in spy.calls}) == 4


def test_a_method_that_tunes_nothing_trains_on_the_validation_rows_too(people):
    class Counting(Cutoff):
        def fit(self, X, y):
            assert len(X) == 280

    assert run({"counting": Counting()}, people(400)).sound == ["counting"]


@pytest.mark.slow
def test_results_follow_the_seed_and_not_the_processes_or_rivals(people):
    def results(methods, **options):
        return run(methods, people(300), **options).by_split("f1")["dice"].tolist()

    dice = {"dice": DummyClassifier(strategy="uniform")}
    first = results(dice)
    assert first == results({"other": GroupThresholds(), **dice}, n_jobs=2)
    assert first[:2] == results(dice, splits=2)
    assert first != results(dice, seed=1)
    assert dice["dice"].random_state is None


def test_noise_is_not_counted_as_a_gap(people):
    dice = {"dice": DummyClassifier(strategy="uniform")}
    result = run(dice, people(400, groups="abcd"), splits=30)
    gap = result.estimates("demographic_parity").loc["dice"]
    assert gap["low"] == 0
    assert gap["value"] < result.by_split("demographic_parity")["dice"].mean() / 2


class Fragile(Cutoff):
    def fit(self, X, y):
        if y.sum() % 2:
            raise RuntimeError("odd luck\nand a long explanation")


class Scoring(Cutoff):
    def predict(self, X):
        return X["hours"]


class Grumbling(Cutoff):
    def fit(self, X, y):
        warnings.warn("did not converge", stacklevel=1)


def test_trouble_is_reported_and_never_crowned(people):
    methods = {
        "plain": logistic_baseline(),
        "constant": Cutoff(99),
        "fragile": Fragile(),
        "scoring": Scoring(),
        "grumbling": Grumbling(),
    }
    result = run(methods, people(300), splits=6)
    status = result.status
    assert status["constant"] == "one class in 6 of 6 splits"
    assert status["fragile"].endswith("of 6 splits: RuntimeError: odd luck")
    assert "failed in 6" not in status["fragile"]
    assert "must return a 0 or 1" in status["scoring"]
    assert status["grumbling"] == "ok, but warned in 6 of 6 splits: did not converge"
    assert result.sound == ["plain", "grumbling"]
    assert result.front("demographic_parity") == ["plain"]
    assert result.estimates("demographic_parity")["value"]["constant"] == 0
    assert result.table().loc["fragile", "accuracy"] == "undefined"
    assert set(result.summary["method"]) == set(methods)
    assert "odd luck" in repr(result)


def test_fairlearn_estimators_run_as_they_are(people):
    X, y, groups = people(400)
    methods = {
        "grid": reductions.GridSearch(
            LogisticRegression(), reductions.DemographicParity()
        ),
        "thresholds": ThresholdOptimizer(estimator=LogisticRegression()),
    }
    result = run(methods, (X[["skill", "hours"]].fillna(0), y, groups), splits=2)
    assert result.sound == list(methods)

    split = draw_split(np.arange(400), test_size=0.3, validation_size=0.2, seed=[0, 0])
    groups = groups.mask(groups.index == split.test[0], "lone")
    result = run(methods, (X[["hours"]], y, groups), splits=1)
    assert "Group 'lone' was not in" in result.status["thresholds"]


def test_several_attributes_and_missing_groups(people):
    X, y, groups = people(400)
    both = pd.DataFrame({"sex": groups.mask(groups.index < 20), "job": X["job"]})
    result = run({"cutoff": Cutoff()}, (X, y, both))
    assert result.groups("sex") == ["f", "m", "(missing)"]
    signed = result.differences(
        "selection_rate", group="f", reference="m", attribute="sex"
    )
    gap = result.estimates("demographic_parity", attribute="sex")
    assert np.allclose(gap[["value", "high", "low"]], -signed[["value", "low", "high"]])
    with pytest.raises(InputError, match="Pass `attribute`"):
        result.estimates("demographic_parity")


@pytest.mark.parametrize(
    ("methods", "options", "message"),
    [
        ([Cutoff()], {}, "as a dict"),
        ({"a": Cutoff}, {}, r"leave out the \(\)"),
        ({"a": logistic_baseline}, {}, r"leave out the \(\)"),
        ({"a": Cutoff()}, {"baseline": "b"}, "No method is called 'b'"),
        ({"a": Cutoff()}, {"splits": 0}, "1 or more"),
        ({"a": Cutoff()}, {"test_size": 30}, "Both are shares"),
        ({"a": Cutoff()}, {"confidence": 95}, "between 0 and 1"),
        ({"a": Cutoff()}, {"person": [None] * 100}, "person is missing"),
    ],
)
def test_bad_calls_name_the_fix(methods, options, message, people):
    with pytest.raises(InputError, match=message):
        run(methods, people(100), **options)


@pytest.mark.parametrize(
    ("metric", "group", "message"),
    [
        ("acuracy", None, "Did you mean 'accuracy'"),
        ("tpr", None, "needs a `group`"),
        ("tpr", "z", "'f', 'm'"),
        ("f1", "f", "not measured by group"),
    ],
)
def test_bad_questions_name_the_fix(metric, group, message, people):
    with pytest.raises(InputError, match=message):
        run({"a": Cutoff()}, people(100)).estimates(metric, group=group)
