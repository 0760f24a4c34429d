import itertools
import json

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

from course_utils.audit import find_slices
from course_utils.audit.intervals.shares import Shares
from course_utils.audit.slices.columns import meeting, read_column
from course_utils.audit.slices.evidence import deflated, z_score
from course_utils.audit.slices.pool import Pool
from course_utils.common.errors import InputError


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def letters(rng, rows, columns="abcdef"):
    return pd.DataFrame({name: rng.choice(list("xyz"), rows) for name in columns})


def search(rng, table, *planted, base=0.1, **options):
    """Plant each (query, error rate) in turn, and search."""
    rates = np.full(len(table), base)
    for query, rate in planted:
        rates[table.eval(query)] = rate
    wrong = rng.random(len(table)) < rates
    return find_slices(np.zeros_like(wrong), wrong, features=table, **options)


def conditions(result):
    return [each.conditions for each in result.slices]


def test_a_case_worked_by_hand():
    shift = ["night"] * 100 + ["day"] * 300
    y_pred = [0] * 60 + [1] * 40 + [0] * 15 + [1] * 285
    report = find_slices([1] * 400, y_pred, features={"shift": shift}).to_dict()
    low, high = stats.binomtest(60, 100).proportion_ci()
    assert json.loads(json.dumps(report))["slices"] == [
        {
            "conditions": {"shift": "night"},
            "n": 100,
            "mistakes": 60,
            "among": 100,
            "value": 0.6,
            "low": pytest.approx(low, abs=1e-5),
            "high": pytest.approx(high),
        }
    ]
    assert (report["rest"]["value"], report["overall"]["value"]) == (0.05, 75 / 400)
    assert report["searched"] == {"columns": ["shift"], "depth": 1, "subgroups": 2}


def test_the_tallies_equal_counting_each_conjunction(rng):
    table = letters(rng, 200, "ab").assign(c=rng.normal(size=200), d=rng.random(200))
    table = table.mask(rng.random(table.shape) < 0.1)
    columns = [read_column(table[name])[0] for name in table]
    hits = rng.random(200) < 0.3
    tallies = dict(Pool(columns, hits).tallies(3))
    assert len(tallies) == 4 + 6 + 4
    for chosen, counts in tallies.items():
        spans = itertools.product(*(columns[at].spans for at in chosen))
        masks = [meeting(dict(zip(chosen, s, strict=True)), columns) for s in spans]
        expected = np.stack([~hits, hits]).astype(int) @ np.transpose(masks)
        assert (counts.reshape(2, -1) == expected).all()


@pytest.mark.parametrize("rate", [0.002, 0.05, 0.5, 0.9])
@pytest.mark.parametrize("size", [10, 100, 2_000, 4_900])
def test_a_p_value_is_never_under_half_of_fishers(rate, size):
    """The search spends half of the stated risk, so the stated risk holds."""
    rows, total = 5_000, int(5_000 * rate)
    hits = np.arange(int(size * rate) + 1, min(size, total) + 1)
    exact = stats.hypergeom.sf(hits - 1, rows, total, size)
    ours = special.ndtr(-z_score(hits, size, total - hits, rows - size))
    matters = (exact > 1e-10) & (exact < 0.05)
    assert (ours[matters] > exact[matters] / 2).all()


def test_a_three_way_slice_is_found_without_parents_or_children(rng):
    table = letters(rng, 20_000, "abcdefghijkl")
    query = "b == 'x' and e == 'y' and k == 'z'"
    (found,) = search(rng, table, (query, 0.3)).slices
    assert found.conditions == {"b": "x", "e": "y", "k": "z"}
    assert table.iloc[found.rows].equals(table.query(query))
    assert found.low < 0.3 < found.high


def test_one_condition_is_not_given_more(rng):
    result = search(rng, letters(rng, 2_000), ("a == 'x'", 0.3))
    assert conditions(result) == [{"a": "x"}]


def test_two_slices_come_worst_first(rng):
    planted = (
        ("a == 'x' and b == 'x'", 0.35),
        ("a == 'y' and c == 'z' and d == 'x'", 0.5),
    )
    assert conditions(search(rng, letters(rng, 8_000), *planted)) == [
        {"a": "y", "c": "z", "d": "x"},
        {"a": "x", "b": "x"},
    ]


def test_two_slices_are_not_reported_as_the_parent_that_they_share(rng):
    result = search(rng, letters(rng, 20_000), ("a == b == 'x' and c != 'z'", 0.4))
    assert sorted(each.name for each in result.slices) == [
        "a is x and b is x and c is x",
        "a is x and b is x and c is y",
    ]


def test_a_parent_that_is_worse_in_its_own_right_is_reported(rng):
    planted = ("a == 'x'", 0.25), ("a == 'x' and b == 'y' and c == 'z'", 0.6)
    result = search(rng, letters(rng, 10_000), *planted)
    assert conditions(result) == [{"a": "x", "b": "y", "c": "z"}, {"a": "x"}]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("age >= 57", "57 and over"),
        ("age < 30", "under 30"),
        ("41 <= age < 54", "41 to under 54"),
        ("age != age", "(missing)"),
    ],
)
def test_a_range_is_found_wherever_its_edges_are(rng, query, words):
    table = letters(rng, 10_000, "ab").assign(age=rng.integers(18, 80, 10_000))
    table["age"] = table["age"].mask(rng.random(10_000) < 0.05)
    (found,) = search(rng, table, (f"a == 'x' and {query}", 0.6)).slices
    assert found.conditions == {"a": "x", "age": words}
    assert found.n == len(table.query(f"a == 'x' and {query}"))


def test_the_edges_as_written_pick_out_the_rows(rng):
    table = pd.DataFrame({"debt": rng.normal(0, 0.003, 5_000)})
    (found,) = search(rng, table, ("debt < -0.001", 0.5)).slices
    edge = found.conditions["debt"].removeprefix("under ")
    assert len(edge) <= 8
    assert found.n == (table["debt"] < float(edge)).sum()


def test_few_numbers_stay_values_and_a_blank_is_one(rng):
    table = pd.DataFrame({"children": rng.integers(4, size=3_000) * 1.0})
    table["ticked"] = rng.choice([1, np.nan], 3_000)
    result = search(rng, table.assign(same=7), ("children == 2 and ticked != 1", 0.5))
    assert conditions(result) == [{"children": "2", "ticked": "(missing)"}]
    assert "'same' is the same in every row" in result.warnings[0]


def test_another_rate_counts_only_its_denominator(rng):
    table, y_true = letters(rng, 4_000), rng.integers(2, size=4_000).astype(float)
    y_pred = np.where((table["a"] == "x") & (rng.random(4_000) < 0.5), 0, y_true)
    y_true[0] = np.nan
    result = find_slices(y_true, y_pred, features=table, rate="fnr")
    (found,) = result.slices
    assert list(found.rows) == list(table[1:].query("a == 'x'").index)
    assert found.among == y_true[found.rows].sum()
    assert result.warnings == ("Dropped 1 row with no label or no prediction.",)
    assert not find_slices(y_true, y_pred, features=table, rate="fpr").slices


def test_a_slice_that_barely_passes_is_deflated_and_a_clear_one_is_not():
    share = Shares(np.array([0.3]), np.array([100.0]))
    usual = share.limits(0.95).at(0)
    assert deflated(share, 0.29, 4.5, 0.95) == pytest.approx(usual, abs=1e-4)
    value, low, high = deflated(share, 0.02, 4.5, 0.95)
    assert low < value < 0.27
    assert (low < usual.low, high) == (True, usual.high)


@pytest.mark.slow
@pytest.mark.parametrize("base", [0.01, 0.3])
def test_noise_is_seldom_reported(rng, base):
    table = letters(rng, 1_500, "abcd").assign(e=rng.geometric(0.4, 1_500).astype(str))
    assert sum(bool(search(rng, table, base=base).slices) for _ in range(100)) <= 5


def test_copies_of_a_person_are_not_evidence(rng):
    person = np.arange(300).repeat(15)
    table, wrong = letters(rng, 300).iloc[person], (rng.random(300) < 0.2)[person]
    arguments = {"y_true": np.zeros_like(wrong), "y_pred": wrong, "features": table}
    assert find_slices(**arguments).slices
    assert not find_slices(**arguments, person=person).slices


def test_people_whose_rows_are_unalike_hide_nothing(rng):
    person = rng.integers(60, size=6_000)
    planted = ("a == b == 'x'", 0.3)
    result = search(rng, letters(rng, 6_000), planted, person=person)
    assert conditions(result) == [{"a": "x", "b": "x"}]


@pytest.mark.parametrize("y_pred", [0, 1])
def test_a_model_that_is_always_right_or_wrong(rng, y_pred):
    result = find_slices([1] * 50, [y_pred] * 50, features=letters(rng, 50))
    assert "does not show that all are served alike" in " ".join(repr(result).split())


def test_names_stay_text_in_a_notebook_and_a_terminal():
    table = {"<i>": ["<b>\x1b"] * 50 + ["b"] * 50}
    result = find_slices([1] * 100, [0] * 50 + [1] * 50, features=table)
    assert "&lt;i&gt; is &lt;b&gt;" in result._repr_html_()
    assert "\x1b" not in repr(result)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": {"row": range(400)}}, "looks like an id"),
        ({"features": {"user_id": np.arange(400) // 2 * 97}}, "looks like an id"),
        ({"features": {"note": [f"n{i}" for i in range(400)]}}, "If an id"),
        ({"features": {"same": [1] * 400}}, "Give one that varies"),
        ({"features": np.arange(400 * 60).reshape(400, 60) % 7}, "Give depth=2"),
        ({"features": None}, "^features must hold"),
        ({"depth": 0}, "such as 3"),
        ({"rate": "tpr"}, "Choose from: 'error_rate', 'fnr'"),
        ({"rate": "fpr"}, "really negative, and there are none"),
    ],
)
def test_bad_input_names_the_fix(options, message):
    options = {"features": {"a": [0, 1] * 200}} | options
    with pytest.raises(InputError, match=message):
        find_slices([1] * 400, [0, 1] * 200, **options)
