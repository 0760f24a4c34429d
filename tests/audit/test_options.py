"""What every audit takes: an old model, periods, bands, people and probabilities."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from course_utils.audit import audit, audit_classes, audit_ranking, audit_regression
from course_utils.common.errors import InputError

TASKS = {
    "binary": lambda d, new, **o: audit(d.y > 0, d[new], threshold=0, **o),
    "unlabelled": lambda d, new, **o: audit(None, d[new], threshold=0, **o),
    "regression": lambda d, new, **o: audit_regression(d.y, d[new], **o),
    "ranking": lambda d, new, **o: audit_ranking(d[new], query=d.list, top=3, **o),
}
LIMITS = ["value", "low", "high"]


@pytest.fixture(scope="module")
def data():
    """The new model is the old one, with a push for group a."""
    rng = np.random.default_rng(0)
    d = pd.DataFrame(
        {"group": rng.choice(list("ab"), 2000), "y": rng.normal(size=2000)}
    )
    d["old"] = d.y + rng.normal(0.5 * (d.group == "a"))
    d["new"] = d.old + 0.5 * (d.group == "a")
    return d.assign(list=d.index // 20, month=np.where(d.index < 800, "Jan", "Feb"))


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_a_change_is_new_minus_old_and_pairing_narrows_it(task, data):
    paired = task(data, "new", sensitive_features=data.group, against=data.old).gaps
    new, old = (
        task(data, m, sensitive_features=data.group).gaps for m in ("new", "old")
    )
    assert paired["change"].to_list() == pytest.approx(
        list(new["value"] - old["value"])
    )
    first = paired.iloc[0]
    assert first["change_low"] > 0
    assert first["change_high"] - first["change_low"] < 0.8 * (
        first["high"] - first["low"]
    )


def test_a_paired_change_has_the_standard_error_of_the_differences(data):
    moved = (data.new > 0).astype(int) - (data.old > 0)
    fit = sm.OLS(moved, sm.add_constant(1.0 * (data.group == "a"))).fit(cov_type="HC0")
    gap = TASKS["unlabelled"](
        data, "new", sensitive_features=data.group, against=data.old
    ).gaps.iloc[0]
    # Each limit searches two signs, and so takes the normal's 1.25% point.
    assert gap["change_high"] - gap["change"] == pytest.approx(
        2.241 * fit.bse.iloc[1], rel=0.04
    )


def test_the_same_model_twice_has_not_changed(data):
    classes = np.digitize(data.old, [0, 1])
    gaps = audit_classes(
        np.digitize(data.y, [0, 1]),
        classes,
        against=classes,
        sensitive_features=data.group,
    ).gaps
    assert (gaps["change"] == 0).all()
    assert ((gaps["change_low"] <= 0) & (gaps["change_high"] >= 0)).all()


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_each_period_is_the_audit_of_its_own_rows(task, data):
    result = task(data, "new", sensitive_features=data.group, by=data.month)
    assert list(result.to_dict()["by"]) == ["Jan", "Feb"]
    for month, rows in data.groupby("month"):
        alone = task(rows, "new", sensitive_features=rows.group).gaps[LIMITS]
        assert result.trend.loc[month][LIMITS].to_numpy() == pytest.approx(
            alone.to_numpy()
        )


def test_many_dates_go_by_month_and_a_period_may_lack_a_group(data):
    days = pd.Series(pd.date_range("2027-01-01", periods=2000, freq="h")).mask(
        data.index == 0
    )
    groups = data.group.mask(days.dt.month == 3, "a")
    result = TASKS["binary"](data, "new", sensitive_features=groups, by=days)
    assert {n: one.rows for n, one in result.by.items()} == {
        "2027-01": 743,
        "2027-02": 672,
        "2027-03": 584,
    }
    assert set(result.by["2027-03"].gaps["verdict"]) == {"undefined"}
    assert "by month" in result.warnings[0]
    assert "blank in 1 row" in result.warnings[1]


@pytest.mark.parametrize(
    "layout", ["%d/%m/%Y", "%m/%d/%Y %H:%M", "%d.%m.%Y", "%Y/%m/%d", "%b %d, %Y"]
)
def test_dates_in_any_clear_layout_go_by_month(data, layout):
    days = pd.date_range("2027-01-01", periods=2000, freq="h").strftime(layout)
    result = TASKS["binary"](data, "new", sensitive_features=data.group, by=days)
    rows = {name: one.rows for name, one in result.by.items()}
    assert rows == {"2027-01": 31 * 24, "2027-02": 28 * 24, "2027-03": 584}


@pytest.mark.parametrize(
    "months", [["Dec 2026", "Jan 2027", "Feb 2027"], ["12/2026", "01/2027", "02/2027"]]
)
def test_months_with_years_come_in_order(data, months):
    by = np.resize(months[::-1], len(data))
    result = TASKS["binary"](data, "new", sensitive_features=data.group, by=by)
    assert list(result.by) == months


def test_periods_that_cannot_be_audited_are_explained(data):
    unlabelled = data.assign(y=data.y.mask(data.month == "Feb"))
    for rows, by, words in [
        (unlabelled, data.month, "'Feb' has no row"),
        (data, data.old, "2,000 different"),
        (data, [None] * 2000, "0 different"),
        (data, ["01/02/2027", "01/03/2027"] * 1000, "day or the month"),
    ]:
        with pytest.raises(InputError, match=words):
            TASKS["regression"](rows, "new", sensitive_features=data.group, by=by)


def test_a_number_on_an_edge_is_in_the_band_above():
    ages = {"age": [18, 24.9, 25, 59, 60, None]}
    result = audit(None, [1, 0] * 3, sensitive_features=ages, bins={"age": [25, 60]})
    sizes = {"under 25": 2, "25 to under 60": 2, "60 and over": 1, "(missing)": 1}
    assert result.by_group.loc["age", "n"].to_dict() == sizes
    with pytest.raises(InputError, match="must rise"):
        audit(None, [1, 0] * 3, sensitive_features=ages, bins={"age": [60, 25]})


@pytest.mark.parametrize("task", ["unlabelled", "regression"])
def test_people_widen_a_gap_only_as_far_as_their_rows_agree(task, data):
    def width(rows, **options):
        gap = TASKS[task](
            rows, "new", sensitive_features=rows.group, **options
        ).gaps.iloc[0]
        return gap["high"] - gap["low"]

    noise = np.random.default_rng(1).integers(60, size=2000)
    assert 0.8 < width(data, person=noise) / width(data) < 1.3
    copies = data.loc[data.index.repeat(4)]
    assert width(copies, person=copies.index) == pytest.approx(width(data), rel=0.02)


def test_the_variance_under_clusters_is_that_of_statsmodels(data):
    rng = np.random.default_rng(2)
    site, is_a = data.index // 10, 1.0 * (data.group == "a")
    predicted = data.new + rng.normal(size=200)[site] * (2 * is_a - 1)
    fit = sm.OLS(predicted, sm.add_constant(is_a)).fit(
        cov_type="cluster", cov_kwds={"groups": site}
    )
    gap = audit_regression(
        None, predicted, sensitive_features=data.group, person=site
    ).gaps.iloc[0]
    assert 1 < (gap["high"] - gap["low"]) / (3.92 * fit.bse.iloc[1]) < 1.15


def test_group_probabilities_weight_each_person_and_warn():
    chances = pd.DataFrame({"x": [1, 0.8, 0.2, 0], "y": [0, 0.2, 0.8, 1]})
    result = audit(None, [1, 1, 0, 0], group_probabilities=chances)
    assert result.by_group["selection_rate"].to_list() == pytest.approx([0.9, 0.1])
    assert (result.rows, result.by_group["n"].to_list()) == (4, [2, 2])
    assert "biased" in result.warnings[0]
    with pytest.raises(InputError, match=r"add up to 1.*\[100.0, 0.0\]"):
        audit(None, [1, 1, 0, 0], group_probabilities=100 * chances)


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_certain_probabilities_are_the_groups_themselves(task, data):
    known = task(data, "new", sensitive_features=data.group).gaps[LIMITS]
    chances = task(data, "new", group_probabilities=pd.get_dummies(data.group)).gaps[
        LIMITS
    ]
    assert chances.to_numpy() == pytest.approx(known.to_numpy(), abs=0.002)


def test_a_gap_gets_two_answers_and_names_the_pair_behind_its_verdict():
    # Far apart in FPR on 4 people; less far in TPR, on 2,000.
    cells = {"a": (400, 600, 400, 600), "b": (400, 600, 500, 500), "c": (4, 0, 2, 2)}
    rows = [
        (g, cell // 2, cell % 2)
        for g, own in cells.items()
        for cell in np.repeat(range(4), own)
    ]
    groups, y, predicted = zip(*rows, strict=True)
    for tolerance, answer in ((0.01, "above"), (0.2, "unresolved"), (0.9, "below")):
        result = audit(y, predicted, sensitive_features=groups, tolerance=tolerance)
        gap = result.to_dict()["attributes"]["group"]["gaps"]["equalized_odds"]
        assert (gap["verdict"], gap["differs"], gap["against_tolerance"]) == (
            "shown",
            True,
            answer,
        )
    assert (gap["rate"], gap["lowest"]) == ("fpr", "c")
    row = result.gap_table(attribute="group").loc["Equalized odds"]
    assert row["shown by"] == "TPR: a > b"
