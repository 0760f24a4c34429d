"""What a user can get wrong, and what they are shown."""

import numpy as np
import pandas as pd
import pytest
from sklearn import preprocessing as steps
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline

from course_utils import verify as v
from course_utils.common.errors import InputError
from course_utils.models import logistic_baseline

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

ROWS = pd.DataFrame({"age": [20, 30, 40, 50], "sex": ["F", "M", "F", "M"]})
AGES, LABELS = ROWS[["age"]], [0, 1, 0, 1]
PEOPLE = v.Domain.of(ROWS)
TWINS = v.Pairs(PEOPLE, differ_in="sex")


def test_a_domain_spans_its_table_and_narrows_to_a_neighbourhood():
    domain = v.Domain.of(ROWS.assign(pay=[1.5, np.nan, 2, 4]))
    assert repr(domain) == "age in 20..50; sex in {F, M}; pay in [1.5, 4]"
    row = {"age": 21, "sex": "M", "pay": 2}
    assert (
        repr(domain.around(row, 1.5)) == "age in 20..22; sex in {M}; pay in [1.5, 3.5]"
    )
    assert domain.around(row, {"age": 1}).features["pay"] == v.Real(2, 2)
    assert repr(PEOPLE.around({"age": 30}, 0)) == "age in 30..30; sex in {F, M}"


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: v.Real(2, 1), "empty"),
        (lambda: v.Real(0, np.inf), "not finite"),
        (lambda: v.Integer(0, 1.5), "whole"),
        (lambda: v.Category(0, 1), "as text"),
        (lambda: v.Domain(age=(1, 2)), "Real, Integer or Category"),
        (lambda: PEOPLE.where(age=(60, 70)), "precondition is empty"),
        (lambda: PEOPLE.where(age=(20.2, 20.8)), "precondition is empty"),
        (lambda: PEOPLE.where(age=np.nan), "precondition is empty"),
        (lambda: PEOPLE.where(age="old"), "takes a number"),
        (lambda: PEOPLE.where(sex="X"), "option of sex"),
        (lambda: v.Pairs(PEOPLE, differ_in="race"), "race"),
        (lambda: v.Pairs(PEOPLE, larger="sex"), "is a category"),
        (lambda: v.Pairs(PEOPLE, within={"age": -1}), "zero or more"),
        (lambda: v.Pairs(PEOPLE.where(sex="F"), differ_in="sex"), "never differ"),
        (lambda: v.Spec(PEOPLE, None, v.SameClass()), "Give Pairs"),
        (lambda: v.Spec(TWINS, None, v.Predicts(1)), "a Domain and one model"),
        (lambda: v.Spec(TWINS, None, v.SameClass), "postcondition"),
        (lambda: v.ScoresWithin(-1), "no distance"),
        (lambda: v.ScoreBetween(2, 1), "lower end first"),
    ],
)
def test_a_senseless_specification_is_refused(build, message):
    with pytest.raises(InputError, match=message):
        build()


@pytest.mark.parametrize(
    "step",
    [
        steps.PolynomialFeatures(),
        steps.MinMaxScaler(clip=True),
        steps.OneHotEncoder(),
        steps.FunctionTransformer(np.log),
        SimpleImputer(missing_values=30),
    ],
    ids=lambda step: type(step).__name__,
)
def test_a_step_that_is_not_affine_is_refused(step):
    model = make_pipeline(step, LogisticRegression()).fit(AGES, LABELS)
    with pytest.raises(InputError, match=type(step).__name__):
        v.verify(v.Spec(TWINS, model, v.SameClass()))


@pytest.mark.parametrize(
    ("model", "ensure", "message"),
    [
        (KNeighborsClassifier(1).fit(AGES, LABELS), v.Predicts(1), "Cannot verify a"),
        (LogisticRegression(), v.Predicts(1), "not fitted"),
        (LogisticRegression().fit(AGES, LABELS), v.Predicts("1"), "class"),
        (LogisticRegression().fit(AGES, [0, 1, 2, 2]), v.ScoreBetween(), "two classes"),
        (LinearRegression().fit(AGES, LABELS), v.Predicts(1), "condition on scores"),
        (LinearRegression().fit(AGES, np.eye(4)), v.ScoreBetween(), "several targets"),
        (LinearRegression().fit(np.eye(4), LABELS), v.ScoreBetween(), "takes 4"),
        (LinearRegression().fit(np.eye(2), [0, 1]), v.ScoreBetween(), "OneHotEncoder"),
        (
            LinearRegression().fit(AGES.add_prefix("w"), LABELS),
            v.ScoreBetween(),
            "reads 'wage'",
        ),
    ],
)
def test_an_unsuitable_model_is_refused(model, ensure, message):
    with pytest.raises(InputError, match=message):
        v.verify(v.Spec(PEOPLE, model, ensure))


def test_a_network_must_be_made_of_relus():
    model = MLPClassifier(2, activation="tanh", max_iter=1).fit(AGES, LABELS)
    with pytest.raises(InputError, match="relu"):
        v.verify(v.Spec(TWINS, model, v.SameClass()))


def test_a_violation_shows_two_real_rows_and_their_domain():
    model = logistic_baseline().fit(ROWS, LABELS)
    result = v.verify(v.Spec(TWINS, model, v.SameClass()))
    assert tuple(model.predict(result.counterexample)) == result.answers
    assert set(result.answers) == {0, 1}
    assert "age in 20..50" in repr(result)
    marked = [line.split()[0] for line in repr(result).splitlines() if "≠" in line]
    assert marked == ["sex", "→"]
    with pytest.raises(TypeError, match="three values"):
        bool(result)
