"""A user's pipeline or trained model gets the user's columns."""

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer, FunctionTransformer, StandardScaler

from course_utils import mitigation
from course_utils.common.errors import InputError
from course_utils.mitigation import GroupThresholds, ReweighingAdapter
from course_utils.mitigation.wrappers import PostProcessor, Wrapper

EXPORTED = [getattr(mitigation, name) for name in dir(mitigation)]
WRAPPERS = [x for x in EXPORTED if isinstance(x, type) and issubclass(x, Wrapper)]


@pytest.fixture(scope="module")
def rows():
    """The label is an income above 52, bar a few slips, in both groups alike."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"income": rng.normal(50, 10, 400), "debt": rng.gamma(2, 2, 400)})
    y = (X["income"] > 52) ^ (rng.random(400) < 0.03)
    return X, y, rng.choice(["f", "m"], 400)


def accuracy(model, X, y, groups):
    model.fit(X, y, sensitive_features=groups)
    return np.mean(model.predict(X, sensitive_features=groups) == y)


@pytest.mark.filterwarnings("ignore:Only numbers are decorrelated")
@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_pipeline_that_cuts_in_raw_units(wrapper, rows):
    X, y, groups = rows
    cut = make_column_transformer((Binarizer(threshold=52), ["income"]))
    model = wrapper(make_pipeline(cut, LogisticRegression()), random_state=0)
    X = X.assign(home="own", debt=X["debt"].mask(X.index == 0))
    assert accuracy(model, X, y, groups) > 0.85  # on scaled incomes it would be 58%


def test_an_array_stays_an_array_inside_a_search(rows):
    X, y, groups = rows
    cut = FunctionTransformer(lambda array: array[:, :1] > 52)
    search = GridSearchCV(make_pipeline(cut, LogisticRegression()), {})
    assert accuracy(ReweighingAdapter(search), X.to_numpy(), y, groups) > 0.95


@pytest.mark.parametrize("calibrated", [False, True])
@pytest.mark.parametrize("rule", [w for w in WRAPPERS if issubclass(w, PostProcessor)])
def test_a_trained_forest_keeps_its_accuracy(rule, calibrated, rows):
    X, y, _ = rows
    forest = RandomForestClassifier(10, min_samples_leaf=10, random_state=0).fit(X, y)
    frozen = FrozenEstimator(forest)
    model = rule(
        CalibratedClassifierCV(frozen) if calibrated else frozen, random_state=0
    )
    assert accuracy(model, *rows) > forest.score(X, y) - 0.05


def test_a_pipeline_that_needs_numbers_gets_them_with_a_warning(people):
    X, y, groups = people(200)
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    with pytest.warns(UserWarning, match="one-hot encoded.*encode=True"):
        warned = accuracy(ReweighingAdapter(pipeline), X, y, groups)
    assert warned == accuracy(ReweighingAdapter(pipeline, encode=True), X, y, groups)
    with pytest.raises(InputError, match="cannot be fitted on X as it is"):
        accuracy(ReweighingAdapter(pipeline, encode=False), X, y, groups)


def test_a_trained_model_is_never_misused_in_silence(rows):
    X, y, groups = rows
    trained = LogisticRegression().fit(X, y)
    on_words = LogisticRegression().fit(X, y.map({True: "approved", False: "refused"}))
    for model, table, words in [
        (ReweighingAdapter(FrozenEstimator(trained)), X, "this one is frozen"),
        (GroupThresholds(FrozenEstimator(on_words)), X, "'approved', 'refused'"),
        (GroupThresholds(FrozenEstimator(trained)), X[["debt"]], "cannot score"),
        (GroupThresholds(LogisticRegression), X, "with its brackets"),
    ]:
        with pytest.raises(InputError, match=words):
            model.fit(table, y, sensitive_features=groups)
    with pytest.warns(UserWarning, match="FrozenEstimator"):
        GroupThresholds(trained).fit(X, y, sensitive_features=groups)


def test_columns_that_cannot_be_decorrelated_are_named(people):
    X, y, groups = people(200)
    own = make_pipeline(
        make_column_transformer(("passthrough", ["hours"])), LogisticRegression()
    )
    with pytest.warns(UserWarning, match="'job' can still reveal"):
        mitigation.CorrelationRemoverAdapter(own).fit(X, y, sensitive_features=groups)
