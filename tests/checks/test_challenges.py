import numpy as np
import pytest

from course_utils.checks import Case, challenges
from course_utils.checks.challenges import Target, Targets
from course_utils.datasets import load_readmission

CASE = Case({}, hidden={"y": [1, 1, 0, 0, 1, 0, 0, 0], "group": list("aaaabbbb")})
JUDGE = Targets(
    [
        Target("gap", challenges.parity_gap, "wide", at_most=0.1),
        Target("accuracy", challenges.accuracy, "wrong", at_least=0.8),
    ]
)


@pytest.mark.parametrize(
    ("decisions", "mistake"),
    [
        ([1, 0, 0, 0, 1, 0, 0, 0], None),
        ([1, 1, 0, 0, 1, 0, 0, 0], "wide"),
        ([0, 0, 0, 1, 0, 0, 0, 1], "wrong"),
        ([0] * 8, "one-class"),
        ([1, 0, 0], "not-decisions"),
        ([[1], [0]] * 4, "not-decisions"),
        ([0.9, 0.1] * 4, "not-decisions"),
    ],
)
def test_the_first_missed_target_is_named(decisions, mistake):
    assert getattr(JUDGE(CASE, decisions), "mistake", None) == mistake


def test_a_miss_shows_every_figure_beside_its_target():
    assert JUDGE(CASE, CASE.hidden["y"]).detail.splitlines() == [
        "gap: 25.0% (wanted at most 10.0%)",
        "accuracy: 100.0% (wanted at least 80.0%)",
    ]


@pytest.mark.parametrize(
    ("limits", "value", "passes"),
    [
        ({"at_most": 0.1}, np.nan, False),
        ({"at_least": 0.1}, np.nan, False),
        ({"at_least": 0.8, "at_most": 1.25}, 1.3, False),
        ({"at_least": 0.8, "at_most": 1.25}, 1.2, True),
        ({"at_least": 0.8}, 1.2, True),
        ({"at_least": 0.0}, -0.1, False),
    ],
)
def test_a_figure_must_be_defined_and_within_both_limits(limits, value, passes):
    judge = Targets([Target("ratio", lambda rows: value, "missed", **limits)])
    assert (judge(CASE, CASE.hidden["y"]) is None) == passes


def test_dealt_parts_share_no_row():
    parts = challenges.deal(
        load_readmission(), np.random.default_rng(0), 20_000, 15_000
    )
    old, new = (set(part.frame["encounter_id"]) for part in parts)
    assert (len(old), len(new), old & new) == (20_000, 15_000, set())
