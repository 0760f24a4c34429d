"""The page's sentences, for cases small enough to work by hand."""

import numpy as np
import pandas as pd
import pytest

from course_utils.audit import audit, audit_ranking, audit_regression
from course_utils.common import content
from course_utils.report import audit_summary as summary
from course_utils.report.audit_terms import Terms
from course_utils.report.audit_view import AttributeView

# Half of each town repays. Of those, 90 and 50 of 100 are approved; of the rest, 20.
TOWNS = {"town": np.repeat(["north", "south"], 200)}
REPAID = pd.Series(np.tile(np.repeat([1, 0], 100), 2), name="repaid")
APPROVED = pd.Series(
    np.repeat([1, 0] * 4, [90, 10, 20, 80, 50, 50, 20, 80]), name="approved"
)


def view_of(result, decision=None, effect=None):
    return AttributeView(Terms(result, decision, effect), *result.comparisons)


def test_the_surest_difference_comes_first_with_its_counts_and_interval():
    result = audit(REPAID, APPROVED, sensitive_features=TOWNS)
    view = view_of(result, "a loan offer", "helps")
    first, second = summary.findings(view)
    gap = result.gaps.loc[("town", "equal_opportunity")]
    assert view.terms.premise == (
        "The model gives some people the prediction that “repaid” is “1”. That brings "
        "a loan offer, which helps the person."
    )
    assert first.claim == (
        "By “town”, the “south” group is worse off than the “north” group: it gets a "
        "loan offer less often, among people whose “repaid” is “1”."
    )
    assert first.evidence == (
        "Its true positive rate is 50.0% (50 of 100), against 90.0% (90 of 100). The "
        f"difference is 40.0 points, with a 95% interval of {100 * gap.low:.1f} to "
        f"{100 * gap.high:.1f}, and is above the tolerance of 5 points."
    )
    assert "35.0% (70 of 200), against 55.0% (110 of 200)" in second.evidence


def test_the_same_loans_coded_as_defaults_leave_the_same_group_worse_off():
    result = audit(
        (1 - REPAID).rename("defaulted"), 1 - APPROVED, sensitive_features=TOWNS
    )
    assert summary.findings(view_of(result, "a refusal", "harms"))[0].claim == (
        "By “town”, the “south” group is worse off than the “north” group: it gets a "
        "refusal more often, among people whose “defaulted” is not “1”."
    )
    assert summary.finding(view_of(result), "selection_rate").claim == (
        "By “town”, the “south” group gets the prediction that “defaulted” is “1” more "
        "often than the “north” group."
    )


def test_compas_leads_with_large_groups_and_not_with_ten_people():
    people = pd.read_csv(content.DATA / "compas.csv.gz")
    result = audit(
        people["two_year_recid"],
        people["decile_score"],
        threshold=5,
        sensitive_features=people["race"],
    )
    text = str(summary.opening([view_of(result)]))
    assert "44.8% for “African-American”, against 23.5% for “Caucasian”" in text
    assert "Native American" not in text


@pytest.mark.parametrize(
    ("size", "words"),
    [(20, "too few people to tell"), (20_000, "below the tolerance of 5 points")],
)
def test_finding_nothing_is_not_called_fair(size, words):
    result = audit(None, [0, 1] * size, sensitive_features=np.repeat(["a", "b"], size))
    (found,) = summary.findings(view_of(result, effect="helps"))
    assert found.claim.endswith("no difference in the selection rate is established.")
    assert words in found.evidence
    assert "does not mean" in found.evidence


def test_a_regression_is_told_in_its_own_units_with_the_change():
    pay = pd.Series(np.tile([90.0, 110], 200), name="pay")
    old = (pay + np.tile([1, 1, -1, -1], 100)).rename("old")
    new = old - np.repeat([0, 10], 200)
    result = audit_regression(pay, new, against=old, sensitive_features=TOWNS)
    view = view_of(result, effect="helps")
    bias, accuracy = (summary.finding(view, name) for name in ("mean_error", "mae"))
    assert "“south” group is worse off" in bias.claim
    assert "The difference is 10.0" in bias.evidence
    assert "points" not in bias.evidence
    assert "“south” group is served less well" in accuracy.claim
    assert "the gap in the mean error has widened: a change of +10.0" in summary.change(
        view
    )


def test_a_ranking_names_its_top():
    result = audit_ranking(np.arange(400), sensitive_features=TOWNS, top=100)
    found = summary.finding(view_of(result, effect="helps"), "top_rate")
    assert found.claim.endswith("“south” group: it reaches the top 100 less often.")
    assert "0.0% (200 rows), against 50.0% (200 rows)" in found.evidence


def test_the_periods_with_a_gap_are_counted():
    decisions = np.repeat([1, 1, 0, 1], 100)
    month = pd.Series(np.tile(np.repeat(["May", "June"], 100), 2), name="month")
    result = audit(None, decisions, sensitive_features=TOWNS, by=month)
    assert summary.recurrence(view_of(result)) == (
        "The audit was repeated for each of the 2 values of “month”. By “town”, the "
        "gap in the selection rate is established in 1 of them."
    )
