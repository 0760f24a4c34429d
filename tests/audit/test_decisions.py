import json
import warnings

import numpy as np
import pandas as pd
import pytest
from fairlearn import metrics as fairlearn
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_score

from course_utils.audit import audit
from course_utils.common.errors import InputError

TRUTH = [1, 1, 1, 0, 0, 1, 1, 0, 0, 0]
GUESS = [1, 1, 0, 1, 0, 1, 0, 0, 0, 0]
TOWN = ["east"] * 5 + ["west"] * 5
COUNTS = [[2, 1, 1, 1], [1, 0, 1, 3]]


def cells(result):
    return result.by_group[["tp", "fp", "fn", "tn"]].to_numpy().tolist()


@st.composite
def samples(draw, groups="abc"):
    row = st.tuples(
        st.integers(0, 1), st.integers(0, 1), st.sampled_from(groups), st.floats(0.1, 9)
    )
    rows = draw(st.lists(row, min_size=8, max_size=60))
    table = pd.DataFrame(rows, columns=["y", "pred", "group", "weight"])
    table.loc[:1, "group"] = ["a", "b"]
    return table if draw(st.booleans()) else table.assign(weight=1.0)


def audit_of(table, **options):
    weights = None if (table.weight == 1).all() else table.weight
    return audit(
        table.y,
        table.pred,
        sensitive_features=table.group,
        sample_weight=weights,
        **options,
    )


def assert_equal_where_defined(ours, theirs):
    ours, theirs = np.atleast_1d(ours).astype(float), np.atleast_1d(theirs)
    defined = ~np.isnan(ours)
    np.testing.assert_allclose(ours[defined], theirs[defined], rtol=1e-12, atol=1e-12)


@pytest.mark.slow
@given(samples())
def test_rates_and_gaps_equal_fairlearns(table):
    peers = {
        "selection_rate": fairlearn.selection_rate,
        "tpr": fairlearn.true_positive_rate,
        "fpr": fairlearn.false_positive_rate,
        "fnr": fairlearn.false_negative_rate,
        "ppv": precision_score,
    }
    weights = {name: {"sample_weight": table.weight} for name in peers}
    # Fairlearn takes a lone class to be the positive one unless told.
    peers["tpr"] = lambda *args, **kw: fairlearn.true_positive_rate(
        *args, pos_label=1, **kw
    )
    with warnings.catch_warnings(action="ignore"):
        frame = fairlearn.MetricFrame(
            metrics=peers,
            y_true=table.y,
            y_pred=table.pred,
            sensitive_features=table.group,
            sample_params=weights,
        )
    result = audit_of(table)
    ours = result.by_group.loc["group"]
    for rate in peers:
        assert_equal_where_defined(ours[rate], frame.by_group[rate].astype(float))
    gaps, theirs = result.gaps.loc["group", "value"], frame.difference()
    for gap, rates in {
        "demographic_parity": ["selection_rate"],
        "equal_opportunity": ["tpr"],
        "equalized_odds": ["tpr", "fpr"],
        "predictive_parity": ["ppv"],
    }.items():
        if ours[rates].notna().all(axis=None):
            assert gaps[gap] == pytest.approx(theirs[rates].max(), abs=1e-12)


@pytest.mark.slow
@given(samples(groups="ab"))
def test_differences_and_ratios_equal_aif360s(table):
    from aif360.datasets import BinaryLabelDataset
    from aif360.metrics import ClassificationMetric

    def dataset(labels):
        columns = {"y": labels, "b": table.group == "b", "w": table.weight}
        return BinaryLabelDataset(
            df=pd.DataFrame(columns).astype(float),
            label_names=["y"],
            protected_attribute_names=["b"],
            instance_weights_name="w",
        )

    peer = ClassificationMetric(
        dataset(table.y), dataset(table.pred), [{"b": 1}], [{"b": 0}]
    )
    result = audit_of(table, reference="a")
    differences = result.differences.loc["group", "b"]["value"]
    ratios = result.ratios.loc["group", "b"]["value"]
    with np.errstate(all="ignore"):
        pairs = [
            (differences.selection_rate, peer.statistical_parity_difference()),
            (differences.tpr, peer.equal_opportunity_difference()),
            (differences.fpr, peer.false_positive_rate_difference()),
            (differences.fnr, peer.false_negative_rate_difference()),
            (differences.fdr, peer.false_discovery_rate_difference()),
            (differences.error_rate, peer.error_rate_difference()),
            (differences.base_rate, peer.difference(peer.base_rate)),
            (ratios.selection_rate, peer.disparate_impact()),
            (ratios.fpr, peer.false_positive_rate_ratio()),
        ]
    assert_equal_where_defined(*zip(*pairs, strict=True))


@given(samples())
def test_a_rate_is_undefined_exactly_when_nobody_is_in_its_denominator(table):
    ours = audit_of(table).by_group.loc["group"]
    groups = table.groupby("group")
    assert ours.tpr.isna().to_list() == (groups.y.max() == 0).to_list()
    assert ours.fpr.isna().to_list() == (groups.y.min() == 1).to_list()
    assert ours.ppv.isna().to_list() == (groups.pred.max() == 0).to_list()


@pytest.mark.slow
@given(samples())
def test_every_estimate_lies_inside_its_interval_and_is_valid_json(table):
    result = audit_of(table)
    for frame in (result.gaps, result.differences, result.ratios):
        defined = frame.dropna(subset="value")
        assert (defined.low <= defined.value + 1e-9).all()
        assert (defined.value <= defined.high + 1e-9).all()
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()


def test_a_group_without_positives_is_named_and_left_out():
    truth = [1, 1, 0, 1, 1, 0, 0, 0]
    result = audit(truth, truth, sensitive_features=list("aaabbbcc"))
    assert result.gaps.loc[("group", "equalized_odds"), "value"] == 0
    assert "undefined for 'c' (no positive labels)" in result.warnings[0]


def test_a_gap_with_one_group_left_is_undefined():
    result = audit([1, 0, 0, 0], [1, 0, 0, 0], sensitive_features=list("aabb"))
    gap = result.to_dict()["attributes"]["group"]["gaps"]["equalized_odds"]
    assert (gap["value"], gap["high"], gap["verdict"]) == (None, None, "undefined")


@pytest.mark.parametrize(
    ("no", "yes"),
    [(False, True), (-1, 1), (0.0, 1.0), ("N", "Y"), (" no", "YES"), ("0,0", "1e+00")],
)
def test_usual_spellings_need_no_positive_class(no, yes):
    labels = [yes if each else no for each in TRUTH]
    assert cells(audit(labels, GUESS, sensitive_features=TOWN)) == COUNTS


@pytest.mark.parametrize(("no", "yes"), [("kept", "Left"), (1, 0), (1, -1), (1, 2)])
def test_any_class_can_be_the_positive_one(no, yes):
    truth, guess = ([yes if each else no for each in v] for v in (TRUTH, GUESS))
    result = audit(truth, guess, sensitive_features=TOWN, positive=str(yes).lower())
    assert (cells(result), result.positive) == (COUNTS, str(yes))


def test_a_score_on_the_threshold_is_positive():
    scores = [0.3 if each else 0.29 for each in GUESS]
    assert cells(audit(TRUTH, scores, sensitive_features=TOWN, threshold=0.3)) == COUNTS


def test_rows_without_a_label_or_prediction_are_dropped_and_counted():
    result = audit(
        [*TRUTH, None, 1], [*GUESS, 1, np.nan], sensitive_features=[*TOWN, "x", "x"]
    )
    assert (result.rows, result.dropped_rows, cells(result)) == (10, 2, COUNTS)
    assert "Dropped 2 rows" in result.warnings[0]


def test_rows_without_a_group_are_shown_but_enter_no_gap():
    groups = [*TOWN, *[None, " "] * 4]
    result = audit([*TRUTH, *[1] * 8], [*GUESS, *[1] * 8], sensitive_features=groups)
    assert result.by_group.loc[("group", "(missing)"), "tp"] == 8
    assert result.references == {"group": "east"}
    complete = audit(TRUTH, GUESS, sensitive_features=TOWN)
    pd.testing.assert_frame_equal(result.gaps, complete.gaps)


def test_an_intersection_counts_each_combination():
    shift = ["day", "day", "night", "night", None] * 2
    features = {"town": TOWN, "shift": shift}
    result = audit(TRUTH, GUESS, sensitive_features=features, intersect=True)
    assert result.by_group.loc["town & shift", "tp"].to_dict() == {
        "east & day": 2,
        "east & night": 0,
        "west & day": 1,
        "west & night": 0,
        "(missing)": 0,
    }


def test_groups_keep_a_categorical_order_or_sort_by_their_numbers():
    def order(groups):
        return list(audit(TRUTH, GUESS, sensitive_features=groups).by_group.index)

    towns = pd.Categorical(TOWN, ["west", "unused", "east"])
    assert order(towns) == [("group", "west"), ("group", "east")]
    assert order([10.0, 9.0] * 5) == [("group", "9"), ("group", "10")]


@pytest.mark.parametrize("reference", ["west", {"town": " West"}])
def test_differences_are_group_minus_reference(reference):
    features = pd.DataFrame({"town": TOWN, "odd": [0, 1] * 5})
    result = audit(TRUTH, GUESS, sensitive_features=features, reference=reference)
    key = ("town", "east", "selection_rate")
    assert result.differences.loc[key, "value"] == pytest.approx(3 / 5 - 1 / 5)
    assert result.ratios.loc[key, "value"] == pytest.approx(3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y_pred": np.linspace(0, 1, 10)}, "look like scores"),
        ({"y_pred": [0.2, 0.7] * 5}, "look like scores"),
        ({"y_pred": range(10)}, "look like scores"),
        ({"y_pred": np.ones((10, 2))}, "one value per row"),
        ({"y_pred": GUESS[1:]}, "y_pred has 9"),
        ({"y_pred": ["a", "b"] * 5}, "the same way in both"),
        ({"y_pred": ["high"] * 10, "threshold": 0.5}, "must hold numbers"),
        ({"y_true": [0, 1, 2, 1, 0] * 2}, "more than two values: '0', '1', '2'"),
        ({"y_true": [0, 1, -1, 1, 0] * 2}, "more than two values"),
        ({"y_true": [None] * 10}, "every row is blank"),
        ({"y_true": [1, 2] * 5, "y_pred": [1] * 10}, "Which class"),
        ({"positive": "left"}, "'left' is not in"),
        ({"sensitive_features": ["east"] * 10}, "only one group"),
        ({"sensitive_features": range(10)}, "looks like an id"),
        ({"sensitive_features": "town"}, "a value for each row"),
        ({"reference": "wset"}, "Did you mean 'west'"),
        ({"intersect": True}, "two or more attributes"),
        ({"confidence": 95}, "between 0 and 1"),
        ({"sample_weight": [-1] * 10}, "zero or more"),
        ({"sample_weight": [0] * 10}, "is zero"),
        (
            {"y_true": pd.Series(TRUTH), "y_pred": pd.Series(GUESS)[::-1]},
            "different orders",
        ),
    ],
)
def test_bad_input_is_named(change, message):
    arguments = {"y_true": TRUTH, "y_pred": GUESS, "sensitive_features": TOWN}
    with pytest.raises(InputError, match=message):
        audit(**arguments | change)


def test_too_many_groups_are_refused():
    groups = np.arange(4000) % 301
    with pytest.raises(InputError, match="more than 300 groups"):
        audit(groups % 2, groups % 2, sensitive_features=groups)
