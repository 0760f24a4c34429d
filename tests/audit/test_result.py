import numpy as np
import pytest

from course_utils.audit import audit, people_needed
from course_utils.common.errors import InputError


def selecting(tolerance=0.05, **groups):
    """Audit a perfect model, given (selected, size) for each group."""
    selected = np.concatenate([np.arange(n) < k for k, n in groups.values()])
    names = np.repeat(list(groups), [n for _, n in groups.values()])
    return audit(selected, selected, sensitive_features=names, tolerance=tolerance)


def parity(result):
    return result.to_dict()["attributes"]["group"]["gaps"]["demographic_parity"]


@pytest.mark.parametrize(
    ("a", "b", "verdict", "words"),
    [
        (
            (600, 1000),
            (300, 1000),
            "shown",
            "higher for a than for b. The gap is above",
        ),
        ((320, 1000), (270, 1000), "shown", "may be above or below"),
        ((16000, 50000), (15000, 50000), "shown", "The gap is below"),
        ((3000, 10000), (3010, 10000), "bounded", "any gap is below"),
        ((6, 10), (3, 10), "inconclusive", "Too few people to tell"),
    ],
)
def test_the_finding_says_what_the_interval_supports(a, b, verdict, words):
    result = selecting(a=a, b=b)
    assert parity(result)["verdict"] == verdict
    assert words in result.findings["group", "demographic_parity"]
    assert "fair" not in repr(result)


def test_a_tiny_group_does_not_hide_what_is_known_of_the_others():
    result = selecting(a=(500, 1000), b=(300, 1000), tiny=(2, 3))
    assert parity(result)["highest"] == "tiny"
    assert "higher for a than for b, by 20.0 points" in parity(result)["finding"]
    assert "of tiny and b, is less sure" in parity(result)["finding"]
    assert result.pairs[["highest", "lowest"]].to_numpy().tolist() == [["a", "b"]]


@pytest.mark.parametrize("gap", np.linspace(0, 0.1, 11))
def test_the_number_of_people_asked_for_settles_any_gap(gap):
    n = parity(selecting(0.1, a=(6, 20), b=(6, 20)))["people_needed"]
    a, b = (round(n * (0.3 + sign * gap / 2)) for sign in (1, -1))
    assert parity(selecting(0.1, a=(a, n), b=(b, n)))["verdict"] != "inconclusive"


def test_people_needed_is_close_to_the_normal_approximation():
    approximate = 2 * 0.3 * 0.7 * (1.96 / 0.01) ** 2
    assert people_needed(0.3, tolerance=0.02) == pytest.approx(approximate, rel=0.01)


def test_the_table_puts_counts_beside_each_rate():
    result = selecting(a=(805, 1795), b=(0, 8))
    table = result.table("selection_rate", "tpr", attribute="group")
    assert table.loc["a", "selection_rate"] == "805 of 1,795 = 44.8% (42.5% to 47.2%)"
    assert table.loc["b", "tpr"] == "undefined (0 of 0)"
    with pytest.raises(InputError, match="Did you mean 'fpr'"):
        result.table("FPR")


def test_the_summary_has_three_gaps_and_then_their_limits():
    summary = selecting(a=(6, 10), b=(3, 10)).summary()
    assert summary.iloc[0, :4].to_dict() == {
        "sensitive_feature": "group",
        "demographic_parity_diff": pytest.approx(0.3),
        "equalized_odds_diff": 0,
        "predictive_parity_diff": 0,
    }
    assert summary.loc[0, "demographic_parity_diff_high"] > 0.3


def test_names_stay_text_in_a_notebook_and_a_terminal():
    result = selecting(**{"<b onclick=x>": (600, 1000), "\x1b[2Jb": (0, 1000)})
    assert "<b onclick" not in result._repr_html_()
    assert "&lt;b onclick=x&gt;" in result._repr_html_()
    assert "\x1b" not in repr(result)
