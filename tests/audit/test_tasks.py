"""Regression, several classes, rankings and unlabelled decisions, against peers."""

import itertools

import numpy as np
import pandas as pd
import pytest
from fairlearn.metrics import MetricFrame, demographic_parity_ratio, mean_prediction
from sklearn import metrics

from course_utils.audit import (
    audit,
    audit_classes,
    audit_nyc_144,
    audit_ranking,
    audit_regression,
)
from course_utils.common.errors import InputError


def people_selected(counts):
    rows = [(g, i < chosen) for g, (chosen, n) in counts.items() for i in range(n)]
    return pd.DataFrame(rows, columns=["group", "selected"])


@pytest.fixture(params=[False, True], ids=["unweighted", "weighted"])
def weights(request):
    return np.random.default_rng(1).gamma(2, size=300) if request.param else None


def test_regression_equals_fairlearn(weights):
    rng = np.random.default_rng(0)
    groups, y = rng.choice(list("abc"), 300), rng.lognormal(size=300)
    predicted = y + rng.exponential(1 + (groups == "a")) - 1
    peers = {
        "mean_prediction": mean_prediction,
        "mean_error": lambda y, p, sample_weight: np.average(
            p - y, weights=sample_weight
        ),
        "mae": metrics.mean_absolute_error,
        "rmse": metrics.root_mean_squared_error,
    }
    own = {"sample_weight": np.ones(300) if weights is None else weights}
    frame = MetricFrame(
        metrics=peers,
        y_true=y,
        y_pred=predicted,
        sensitive_features=groups,
        sample_params=dict.fromkeys(peers, own),
    )
    result = audit_regression(
        y, predicted, sensitive_features=groups, sample_weight=weights
    )
    report = result.to_dict()["attributes"]["group"]
    for name in peers:
        found = [report["groups"][group][name] for group in "abc"]
        assert [one["value"] for one in found] == pytest.approx(
            list(frame.by_group[name])
        )
        assert all(one["low"] < one["value"] < one["high"] for one in found)
        assert report["gaps"][name]["value"] == pytest.approx(frame.difference()[name])
    assert report["gaps"]["mean_error"]["evidence"]["highest"] == "a"


def test_a_regression_has_the_same_verdicts_in_any_unit():
    rng = np.random.default_rng(0)
    groups, y = rng.choice(list("ab"), 400), rng.normal(size=400)
    predicted = y + rng.normal(0.5 * (groups == "a"))
    small, large = (
        audit_regression(y * unit, predicted * unit, sensitive_features=groups).gaps
        for unit in (1, 10_000)
    )
    limits = ["value", "low", "high"]
    assert large[limits].to_numpy() == pytest.approx(10_000 * small[limits].to_numpy())
    assert large["against_tolerance"].to_list() == small["against_tolerance"].to_list()


def test_perfect_predictions_and_a_group_of_one_are_reported():
    result = audit_regression(
        [1, 2, 3, 4], [1, 2, 3, 4], sensitive_features=list("aaab")
    )
    assert result.gaps.loc[("group", "rmse"), ["value", "high"]].to_list() == [0, 0]
    assert "Mean absolute error" in repr(result)


def test_each_class_is_audited_against_the_rest(weights):
    rng = np.random.default_rng(0)
    groups, y = rng.choice(list("ab"), 300), rng.choice(["low", "mid", "top"], 300)
    predicted = np.where(
        rng.random(300) < 0.3 + 0.4 * (groups == "a"), y, rng.permutation(y)
    )
    report = audit_classes(
        y, predicted, sensitive_features=groups, sample_weight=weights
    ).to_dict()
    for group in "ab":
        own = groups == group
        columns = {"y_true": y[own], "y_pred": predicted[own]}
        columns["sample_weight"] = None if weights is None else weights[own]
        precision, recall, *_ = metrics.precision_recall_fscore_support(**columns)
        found = [
            one["attributes"]["group"]["groups"][group]
            for one in report["classes"].values()
        ]
        assert [one["tpr"]["value"] for one in found] == pytest.approx(recall)
        assert [one["ppv"]["value"] for one in found] == pytest.approx(precision)
        wrong = report["attributes"]["group"]["groups"][group]["error_rate"]["value"]
        assert wrong == pytest.approx(1 - metrics.accuracy_score(**columns))
    assert list(report["classes"]) == ["low", "mid", "top"]


def test_classes_are_read_as_people_write_them():
    result = audit_classes(
        [1, 2, 3, 1, 2, None],
        ["1.0", "2", "3", "1", "3", "3"],
        sensitive_features=list("aaabbb"),
    )
    assert list(result.classes) == ["1", "2", "3"]
    assert result.overall.dropped_rows == 1
    assert result.overall.by_group["error_rate"].to_list() == [0, 0.5]


def test_a_ranking_worked_by_hand():
    scores, groups = [0.2, 0.9, 0.5, 7, 8, 9], list("abbaab")
    result = audit_ranking(
        scores, sensitive_features=groups, query=list("xxxyyy"), top=1
    )
    second, third = 1 / np.log2(3), 0.5
    found = result.by_group.loc["group"]
    assert found["top_rate"].to_list() == pytest.approx([0, 2 / 3])
    assert found["exposure"].to_list() == pytest.approx(
        [(2 * third + second) / 3, (2 + second) / 3]
    )
    assert "only 2" in result.warnings[0]


def test_tied_rows_get_the_average_over_every_order():
    scores, groups = np.array([3, 2, 2, 2, 1]), list("aabba")

    def found(scores):
        result = audit_ranking(scores, sensitive_features=groups, top=2)
        return result.by_group[["top_rate", "exposure"]].to_numpy()

    orders = itertools.permutations([0.1, 0.2, 0.3])
    untied = [found(scores + np.array([0, *order, 0])) for order in orders]
    assert found(scores) == pytest.approx(np.mean(untied, axis=0))


def test_with_no_labels_there_are_rates_and_impact_ratios():
    people = people_selected({"a": (30, 100), "b": (45, 100), "c": (20, 50)})
    words = people["selected"].map({True: "hire", False: "reject"})
    result = audit(None, words, sensitive_features=people["group"], positive="hire")
    report = result.to_dict()["attributes"]["group"]
    ratios = [group["impact_ratio"] for group in report["groups"].values()]
    assert [one["value"] for one in ratios] == pytest.approx([2 / 3, 1, 8 / 9])
    peer = demographic_parity_ratio(
        *[people["selected"]] * 2, sensitive_features=people["group"]
    )
    assert ratios[0]["value"] == pytest.approx(peer)
    assert ratios[1]["low"] < 1 == ratios[1]["high"]  # b may not truly be the highest
    assert list(report["gaps"]) == ["demographic_parity"]
    assert "tp" not in report["groups"]["a"]
    assert result.warnings == ()


@pytest.mark.parametrize(
    ("counts", "published", "places"),
    [
        ([(667, 1390), (555, 1181)], [1, 0.979], 3),
        (
            [
                (204, 408),
                (412, 797),
                (170, 390),
                (52, 119),
                (302, 616),
                (18, 41),
                (96, 213),
            ],
            [0.97, 1, 0.84, 0.85, 0.95, 0.85, 0.87],
            2,
        ),
    ],
    ids=["sex", "race"],
)
def test_the_example_in_new_yorks_rule(counts, published, places):
    people = people_selected(dict(enumerate(counts)))
    both = {"it": people["group"], "other": people.index % 2}
    result = audit_nyc_144(people["selected"], sensitive_features=both)
    assert (
        result.by_group.loc["it", "impact_ratio"].round(places).to_list() == published
    )
    assert list(result.references) == ["it", "other", "it & other"]
    assert "not an independent audit" in result.warnings[0]


def test_new_yorks_scoring_rate_unknowns_and_small_categories():
    race = ["x"] * 50 + ["y"] * 48 + [None, None, "z"]
    scores = [1] * 30 + [3] * 20 + [2] * 38 + [3] * 13  # the median is 2
    people = {"sex": np.arange(101) % 2, "race": race}
    for exclude, ratios in (
        (False, [0.4, 10 / 48, 1]),
        (True, [1, 10 / 48 / 0.4, np.nan]),
    ):
        result = audit_nyc_144(
            y_score=scores, sensitive_features=people, exclude_small=exclude
        )
        table = result.by_group.loc["race"].iloc[:3]
        assert table["selection_rate"].to_list() == pytest.approx([0.4, 10 / 48, 1])
        assert table["impact_ratio"].to_list() == pytest.approx(ratios, nan_ok=True)
    assert result.source["unknown"] == {"sex": 0, "race": 2, "sex & race": 2}
    assert "Scoring rate" in repr(result)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda **g: audit_regression(list("abcd"), [1, 2, 3, 4], **g), "hold numbers"),
        (
            lambda **g: audit_regression([1, 2, 3, np.inf], [1, 2, 3, 4], **g),
            "infinite",
        ),
        (lambda **g: audit_regression([1, 2, 3, 4], None, **g), "predictions are None"),
        (lambda **g: audit_regression([None] * 4, [1, 2, 3, 4], **g), "no label"),
        (lambda **g: audit_classes(list("abca"), [1, 2, 3, 1], **g), "written alike"),
        (lambda **g: audit_ranking([1, 2, 3, 4], **g), "smaller top="),
        (lambda **g: audit_ranking([1, 2, 3, 4], top=0.1, **g), "number of places"),
        (lambda **g: audit_nyc_144([1, 0, 1, 0], **g), "two attributes"),
        (lambda **g: audit([1, 0, 1, 0], [1, 0, 1, 0]), "sensitive_features"),
    ],
)
def test_input_of_the_wrong_kind_is_explained(attempt, words):
    with pytest.raises(InputError, match=words):
        attempt(sensitive_features=list("aabb"))
