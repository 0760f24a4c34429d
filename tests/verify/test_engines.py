"""Verdicts against exhaustive enumeration through scikit-learn's own predictions."""

import itertools
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from sklearn.base import clone, is_classifier
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from course_utils import verify as v
from course_utils.models import preprocessor

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

QUICK = {"max_iter": 4, "learning_rate_init": 0.1}
MODELS = [
    LogisticRegression(),
    LinearRegression(),
    MLPClassifier((4, 3), **QUICK),
    MLPRegressor(hidden_layer_sizes=(3, 4), **QUICK),
    DecisionTreeClassifier(max_depth=3),
    DecisionTreeRegressor(max_depth=3),
    RandomForestClassifier(3, max_depth=2),
    RandomForestRegressor(2, max_depth=3),
]


def small_world(rng):
    low = rng.integers(-3, 3, size=2)
    high = low + rng.integers(2, 5, size=2)
    options = list("pqrstuv")[: rng.choice([2, 3, 7])]
    rows = itertools.product(*map(range, low, high + 1), options)
    return pd.DataFrame(rows, columns=["a", "b", "c"])


def fit(template, rows, classes, rng):
    model = clone(template)
    if "random_state" in model.get_params():
        model.set_params(random_state=rng.integers(1000))
    seen = rows.sample(24, replace=True, random_state=rng)
    labels = np.arange(24) % classes if is_classifier(model) else rng.normal(size=24)
    return make_pipeline(preprocessor(), model).fit(seen, labels)


def answers(model, rows, on_classes):
    if on_classes or not is_classifier(model):
        return model.predict(rows)
    chance = model.predict_proba(rows)[:, 1]
    return chance if is_tree(model) else logit(chance)


def is_tree(model):
    return hasattr(model[-1], "apply")


def allowed_pairs(rows, rng):
    a, b, c = (rows[name].to_numpy() for name in "abc")
    rise, same_b, same_c = a - a[:, None], b == b[:, None], c == c[:, None]
    return [
        ({"differ_in": "c"}, (rise == 0) & same_b),
        ({"differ_in": "b"}, (rise == 0) & same_c),
        ({"differ_in": "c", "within": {"a": 1.5}}, (abs(rise) <= 1) & same_b),
        ({"larger": "a"}, (rise >= 0) & same_b & same_c),
        ({"larger": "a", "differ_in": "c"}, (rise >= 0) & same_b),
    ][rng.integers(5)]


def random_question(template, rng):
    """Return a spec, its truth, its rows, and which pairs of them it allows."""
    everyone = small_world(rng)
    on_classes = is_classifier(template) and rng.random() < 0.6
    classes = rng.choice([2, 3]) if on_classes else 2
    model = fit(template, everyone, classes, rng)
    rows = everyone[everyone["a"] <= everyone["a"].min() + rng.integers(1, 4)]
    given, allowed = v.Domain.of(rows), np.eye(len(rows), dtype=bool)
    first = second = answers(model, rows, on_classes)
    nudge = rng.choice([-0.01, 0.01])
    form = rng.choice(["one", "pair", "models"], p=[0.25, 0.6, 0.15])
    if form == "one":
        ensure, truth = v.ScoreBetween(high=first.max() + nudge), nudge > 0
        if on_classes:
            ensure, truth = [
                (v.Predicts(first[0]), (first == first[0]).all()),
                (v.NeverPredicts(1), (first != 1).all()),
            ][rng.integers(2)]
        return v.Spec(given, model, ensure), truth, rows, allowed
    if form == "pair":
        options, allowed = allowed_pairs(rows, rng)
        given = v.Pairs(given, **options)
    else:
        model = (model, fit(template, everyone, classes, rng))
        second = answers(model[1], rows, on_classes)
    change = (second - first[:, None])[allowed]
    if on_classes:
        return v.Spec(given, model, v.SameClass()), not change.any(), rows, allowed
    kind, worst = [(v.ScoresWithin, abs(change)), (v.NeverFalls, -change)][
        rng.integers(2)
    ]
    limit = max(worst.max() + nudge, 0.005)
    return v.Spec(given, model, kind(limit)), worst.max() <= limit, rows, allowed


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(MODELS)), ids=map(str, MODELS))
def test_no_verdict_disagrees_with_enumeration(number):
    seen = Counter()
    for trial in range(25):
        rng = np.random.default_rng([number, trial])
        spec, truth, rows, allowed = random_question(MODELS[number], rng)
        right = "proved" if truth else "violated"
        result = v.verify(spec, "exact")
        seen[result.status] += 1
        assert result.status in (right, "unknown"), result
        cheap = v.verify(spec, "search" if trial % 2 else "bounds", samples=50)
        assert cheap.status in (right, "unknown"), cheap
        split = v.verify(spec, "split") if "MLP" in str(MODELS[number]) else cheap
        assert split.status in (right, "unknown"), split
        for found in (one.counterexample for one in (result, cheap, split)):
            if found is not None:
                index = pd.MultiIndex.from_frame(rows)
                at = [index.get_loc(tuple(row)) for row in found.to_numpy()]
                assert allowed[at[0], at[-1]]
    assert min(seen["proved"], seen["violated"]) >= 3
    assert seen["unknown"] <= (2 if "ForestClassifier" in str(MODELS[number]) else 0)


def needle():
    """Scores 1 at one point of the unit cube, and 0 beyond 0.001 of it."""
    centre = np.array([0.31, 0.72, 0.55])
    model = MLPRegressor(hidden_layer_sizes=(6, 1), max_iter=1).fit(
        np.eye(3), [0, 0, 1]
    )
    model.coefs_ = [
        np.c_[np.eye(3), -np.eye(3)],
        np.full((6, 1), -1e3),
        np.ones((1, 1)),
    ]
    model.intercepts_ = [np.r_[-centre, centre], np.ones(1), np.zeros(1)]
    cube = v.Domain(**dict.fromkeys("xyz", v.Real(0, 1)))
    return v.Spec(cube, model, v.ScoreBetween(high=0.5)), centre


def test_the_solver_finds_what_a_million_samples_miss():
    spec, centre = needle()
    assert v.verify(spec, "search", samples=1_000_000).status == "unknown"
    for engine in ("split", "exact"):
        result = v.verify(spec, engine)
        assert result.status == "violated"
        assert abs(result.counterexample.to_numpy() - centre).sum() < 0.0005


@pytest.mark.parametrize("engine", ["auto", "search", "split", "exact"])
def test_running_out_of_time_is_unknown(engine):
    assert v.verify(needle()[0], engine, seconds=0).status == "unknown"


def test_a_find_that_the_real_model_disowns_is_unknown():
    spec, _ = needle()
    spec.model.predict = lambda rows: np.zeros(len(rows))
    assert v.verify(spec).status == "unknown"


@pytest.mark.parametrize("seed", range(6))
def test_real_features_agree_with_a_fine_grid(seed):
    rng = np.random.default_rng(seed)
    model = make_pipeline(
        StandardScaler(), MLPRegressor(hidden_layer_sizes=(5, 5), **QUICK)
    )
    model[-1].random_state = seed
    model.fit(rng.uniform(0, 1e5, (30, 1)), rng.normal(size=30))
    scores = model.predict(np.linspace(0, 1e5, 2001)[:, None])
    worst = max(abs(scores[step:] - scores[:-step]).max() for step in range(1, 201))
    near = v.Pairs(v.Domain(x=v.Real(0, 1e5)), within={"x": 1e4})
    for factor, status in ((0.99, "violated"), (1.02, "proved")):
        spec = v.Spec(near, model, v.ScoresWithin(worst * factor))
        assert v.verify(spec, "exact").status == status
        # Splitting lets the second row leave the domain, which may spoil a proof.
        assert v.verify(spec, "split").status in (status, "unknown")


def test_a_tree_is_judged_in_float32_with_ties_going_left():
    tree = DecisionTreeClassifier().fit([[0], [2]], ["left", "right"])
    for high, status in ((1, "proved"), (1 + 1e-8, "proved"), (1.001, "violated")):
        spec = v.Spec(v.Domain(x=v.Real(0, high)), tree, v.Predicts("left"))
        assert v.verify(spec, "exact").status == status


@pytest.mark.parametrize(("order", "status"), [(1, "proved"), (-1, "violated")])
def test_a_tree_on_a_real_feature_is_monotonic_or_not(order, status):
    x = np.arange(8.0)[:, None]
    tree = DecisionTreeRegressor().fit(x, order * x[:, 0])
    rising = v.Pairs(v.Domain(x=v.Real(0, 7)), larger="x")
    assert v.verify(v.Spec(rising, tree, v.NeverFalls()), "exact").status == status


@pytest.mark.parametrize("template", [m for m in MODELS if is_classifier(m)], ids=str)
def test_a_model_that_never_saw_the_attribute_is_proved_blind_to_it(template):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"x": rng.normal(size=40), "sex": ["F", "M"] * 20})
    model = clone(template).fit(rows[["x"]], rows["x"] > 0)
    spec = v.Spec(v.Pairs(v.Domain.of(rows), differ_in="sex"), model, v.SameClass())
    assert v.verify(spec, "bounds").status == "proved"


def test_a_monotonic_forest_is_proved_tree_by_tree():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.random((200, 2)), columns=["x", "y"])
    target = rows["x"] - rows["y"] + rng.normal(size=200)
    forest = RandomForestRegressor(4, max_depth=4, monotonic_cst=[1, 0], random_state=0)
    forest.fit(rows, target)
    for name, status in (("x", "proved"), ("y", "unknown")):
        spec = v.Spec(v.Pairs(v.Domain.of(rows), larger=name), forest, v.NeverFalls())
        assert v.verify(spec, "bounds").status == status


def test_a_tree_that_splits_off_missing_values_is_judged_on_the_rest():
    tree = DecisionTreeClassifier().fit([[0], [1], [np.nan], [np.nan]], [0, 0, 1, 1])
    spec = v.Spec(v.Domain(x=v.Real(-5, 5)), tree, v.Predicts(0))
    assert v.verify(spec, "exact").status == "proved"


@pytest.mark.parametrize(("slope", "kind"), [(1e-11, v.Integer), (1e6, v.Real)])
def test_weights_beyond_the_solvers_range_give_no_false_proof(slope, kind):
    line = LinearRegression().fit([[0], [1]], [0, slope])
    spec = v.Spec(v.Domain(x=kind(0, 1e12)), line, v.ScoreBetween(high=5))
    assert line.predict([[1e12]]) > 5
    assert v.verify(spec, "exact").status != "proved"
