"""What a value means depends on the other values of the labels and predictions."""

import numpy as np
import pandas as pd
import pytest

from course_utils.common.errors import InputError
from course_utils.tables.classes import read_outcomes
from course_utils.tables.groups import read_attributes

PAIRS = ["F N", "+ -", "Y T", "1 2", "-1 0", "A a", "Yes yes", "N no", "None Fraud"]
PAIRS += ["1 -", "x NA", "yes ?", "null hit", "- ?"]


def read(labels, predictions, positive=None, threshold=None):
    y, p = pd.Series(labels.split(), name="y"), pd.Series(predictions.split(), name="p")
    return read_outcomes(y, p, positive=positive, threshold=threshold)


@pytest.mark.parametrize("pair", [*PAIRS, "T N"])
@pytest.mark.parametrize("order", [1, -1])
def test_two_values_are_two_classes(pair, order):
    yes, no = pair.split()[::order]
    outcomes = read(f"{yes} {no} {no}", f"{no} {no} {yes}", positive=yes)
    assert (list(outcomes.truth), list(outcomes.predicted)) == ([1, 0, 0], [0, 0, 1])
    assert outcomes.positive == yes
    assert list(read(f"{yes} {no}", "1 2", yes, threshold=2).truth) == [1, 0]


@pytest.mark.parametrize("pair", PAIRS)
def test_unless_they_are_yes_and_no_the_positive_one_is_asked_for(pair):
    with pytest.raises(InputError, match=r"Which class.*positive="):
        read(pair, pair)


@pytest.mark.parametrize(
    ("labels", "predictions", "positive", "truth", "remark"),
    [
        (
            "Yes yes Y No",
            "1 0 0 1",
            None,
            [1, 1, 1, 0],
            "'Yes', 'yes', 'Y', '1' as one",
        ),
        ("F f N", "N N F", "F", [1, 1, 0], "'F', 'f' as one class"),
        ("-1 1", "0 1", None, [0, 1], "'-1', '0' as one class"),
        ("1 0 -", "1 1 0", None, [1, 0, -1], "'-' in 'y' as missing"),
        ("+ - NA", "+ + +", "+", [1, 0, -1], "'NA' in 'y' as missing"),
        ("1 NA", "1 1", "1", [1, 0], "'NA' as a class"),
    ],
)
def test_what_is_merged_or_missing_is_said(
    labels, predictions, positive, truth, remark
):
    outcomes = read(labels, predictions, positive)
    assert list(outcomes.truth) == truth
    assert remark in " ".join(outcomes.remarks)


@pytest.mark.parametrize(
    ("labels", "predictions", "message"),
    [
        ("F N", "0 1", "the same way in both"),
        ("-1 0", "0 1", "the same way in both"),
        ("T F N", "T F F", "more than two values"),
        ("None Mild Severe", "Mild Mild Mild", "more than two values"),
        ("x - ?", "x x x", "more than two values"),
        ("Yes -", "Yes No", "may be its other class"),
    ],
)
def test_no_class_is_lost_to_make_two(labels, predictions, message):
    with pytest.raises(InputError, match=message):
        read(labels, predictions, positive=labels.split()[0])


def groups_of(values):
    return read_attributes([pd.Series(values * 4, name="g")])[0]


def test_a_whole_number_is_one_group_however_it_is_stored():
    attribute = groups_of([1, 1.0, np.float32(1), "1", "1.0", 2.0])
    assert attribute.groups == ["1", "2"]
    assert list(attribute.codes[:6]) == [0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("values", "remark"),
    [
        (list(pd.date_range("2027-03-01", periods=2)), "holds dates"),
        (["1.3.2027", "2.3.2027", None], "holds dates"),
        (["north", "North ", "south"], "counted as separate groups"),
        (["north", "north."], "counted as separate groups"),
    ],
)
def test_doubtful_groups_are_remarked_on(values, remark):
    assert remark in groups_of(values).remarks[0]


def test_other_words_pair_with_yes_and_no_once_the_positive_one_is_named():
    plain, worded = "Yes No no NA", "Rejected Shortlisted rejected Shortlisted"
    outcomes = read(plain, worded, "shortlisted")
    assert list(outcomes.truth) == [1, 0, 0, -1]
    assert list(outcomes.predicted) == [0, 1, 0, 1]
    assert "Took 'Shortlisted' in" in outcomes.remarks[-1]
    assert list(read(worded, plain, "Rejected").truth) == [1, 0, 1, 0]
    for positive in (None, "Yes"):
        with pytest.raises(InputError, match="the word that goes with 'Yes'"):
            read(plain, worded, positive)
    with pytest.raises(InputError, match=r"both columns\.$"):  # 1 would mean both
        read("0 1", "1 2", "2")
