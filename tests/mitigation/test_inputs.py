"""`audit`, `compare` and the methods take any kind of input, to the same result."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from course_utils import mitigation
from course_utils.audit import audit
from course_utils.common.errors import InputError
from course_utils.mitigation import GroupThresholds, ReweighingAdapter, compare
from course_utils.models import logistic_baseline

TABLES = {
    "polars": pl.from_pandas,
    "lazy polars": lambda X: pl.from_pandas(X).lazy(),
    "arrow": pa.Table.from_pandas,
    "nullable": lambda X: X.convert_dtypes(),
    "backed by arrow": lambda X: X.convert_dtypes(dtype_backend="pyarrow"),
    "object columns": lambda X: X.astype(object).where(X.notna(), None),
    "object array": lambda X: X.to_numpy(),
    "array of text": lambda X: np.array(X.to_numpy().tolist()),
    "records": lambda X: X.to_records(index=False),
    "dict": lambda X: X.to_dict("list"),
    "lists": lambda X: X.to_numpy().tolist(),
    "tuples": lambda X: list(X.itertuples(index=False)),
    "dicts": lambda X: X.to_dict("records"),
}
COLUMNS = {
    "list": list,
    "tuple": tuple,
    "lists of one": lambda column: [[value] for value in column],
    "object array": lambda column: column.to_numpy(object),
    "column vector": lambda column: column.to_numpy()[:, None],
    "frame": pd.Series.to_frame,
    "nullable": pd.Series.convert_dtypes,
    "categorical": pd.Categorical,
    "polars": pl.from_pandas,
    "polars frame": lambda column: pl.from_pandas(column.to_frame("sex")),
    "arrow": pa.array,
    "chunked arrow": lambda column: pa.chunked_array([pa.array(column)]),
}
METHODS = [
    ReweighingAdapter,
    mitigation.UniformSampling,
    mitigation.CorrelationRemoverAdapter,
    mitigation.AdversarialDebiaser,
    mitigation.EqOddsAdapter,
]


def decide(method, X, y, groups):
    model = method(random_state=0).fit(X, y, sensitive_features=groups)
    return model.predict(X, sensitive_features=groups).tolist()


def accuracies(method, X, y, groups):
    result = compare({"it": method}, X, y, sensitive_features=groups, splits=2)
    assert result.status["it"] == "ok"
    return result.by_split("accuracy")["it"].to_list()


@pytest.fixture(scope="module")
def rows(people):
    X, y, groups = people(200)
    return X.assign(job=X["job"].mask(X.index == 3)), y, groups


@pytest.mark.parametrize("kind", TABLES)
def test_predictors_in_any_table(kind, rows):
    X, y, groups = rows
    X = X.fillna({"job": "desk"}) if kind == "array of text" else X
    for method in (ReweighingAdapter, mitigation.EqOddsAdapter):
        assert decide(method, TABLES[kind](X), y, groups) == decide(
            method, X, y, groups
        )
    expected = accuracies(logistic_baseline(), X, y, groups)
    assert accuracies(logistic_baseline(), TABLES[kind](X), y, groups) == expected


@pytest.mark.parametrize("kind", COLUMNS)
def test_labels_and_groups_in_any_column(kind, rows):
    X, y, groups = rows
    labels, others = COLUMNS[kind](y), COLUMNS[kind](groups)
    assert decide(GroupThresholds, X, labels, others) == decide(GroupThresholds, *rows)
    assert accuracies(ReweighingAdapter(), X, labels, others)
    flags = 1 * (X["hours"] > 0)
    found = audit(labels, COLUMNS[kind](flags), sensitive_features=others).by_group
    assert found["tp"].to_list() == (y * flags).groupby(groups).sum().to_list()


@pytest.mark.parametrize("kind", ["polars", "arrow", "dict", "dicts", "lists"])
def test_several_attributes_in_any_table(kind, people):
    X, y, groups = people(300)
    both = TABLES[kind](pd.DataFrame({"sex": groups, "job": X["job"]}))
    model = GroupThresholds(random_state=0).fit(X, y, sensitive_features=both)
    assert list(model.thresholds_) == ["f & desk", "f & yard", "m & desk", "m & yard"]
    sizes = [*groups.value_counts().sort_index(), *X["job"].value_counts().sort_index()]
    assert audit(y, y, sensitive_features=both).by_group["n"].to_list() == sizes


@pytest.mark.parametrize("method", METHODS)
def test_a_sparse_matrix_decides_as_its_dense_twin(method, rows):
    X, y, groups = rows
    dense = pd.get_dummies(X).fillna(0).to_numpy(float)
    ours, twin = (
        decide(method, one, y, groups) for one in (sparse.coo_array(dense), dense)
    )
    assert np.mean(np.equal(ours, twin)) > 0.98


def test_a_wide_sparse_matrix_stays_sparse_or_is_refused(rows):
    X, y, groups = rows
    wide = sparse.hstack(
        [sparse.csr_array(X[["hours"]]), sparse.csr_array((200, 3 * 10**6))]
    )
    with pytest.raises(InputError, match="200 rows by 3,000,001 columns"):
        decide(mitigation.AdversarialDebiaser, wide, y, groups)
    assert len(set(decide(ReweighingAdapter, wide.tocsr()[:, :9000], y, groups))) == 2


@pytest.mark.parametrize("kind", [pd.Series, list, dict])
def test_texts_and_dicts_reach_the_users_vectorizer(kind, rows):
    _, y, groups = rows
    X = kind(y.map({0: "late again", 1: "paid up"}))
    reader = CountVectorizer()
    if kind is dict:
        X, reader = [{word: 1} for word in X.values()], DictVectorizer()
    pipeline = make_pipeline(reader, LogisticRegression())
    for method in (pipeline, ReweighingAdapter(pipeline)):
        assert accuracies(method, X, y, groups) == [1, 1]


def test_one_and_one_point_zero_are_one_group(rows):
    X, y, groups = rows
    whole = 1 * (groups == "m")
    model = GroupThresholds(random_state=0).fit(X, y, sensitive_features=whole * 1.0)
    assert list(model.thresholds_) == ["0", "1"]
    expected = decide(GroupThresholds, *rows)
    assert model.predict(X, sensitive_features=whole).tolist() == expected


@pytest.mark.parametrize(
    "wrap", [lambda one: one, pd.Series.to_frame, lambda one: {"sex": one}]
)
@pytest.mark.parametrize("overlap", ["whole", "partial"])
def test_rows_in_another_order_are_never_matched(wrap, overlap, rows):
    X, y, groups = (part.set_axis(range(1000, 1200)) for part in rows)
    shuffled = groups.sample(frac=1, random_state=0)
    others = wrap(shuffled.rename({1000: 5}) if overlap == "partial" else shuffled)
    model = GroupThresholds().fit(X, y, sensitive_features=groups)
    for attempt in (
        lambda: audit(y, y, sensitive_features=others),
        lambda: ReweighingAdapter().fit(X, y.to_numpy(), sensitive_features=others),
        lambda: model.predict(X, sensitive_features=others),
        lambda: accuracies(model, X, y, others),
        lambda: compare(
            {"a": model}, X, list(y), sensitive_features=list(groups), person=shuffled
        ),
    ):
        with pytest.raises(InputError, match="different orders"):
            attempt()


def test_an_index_that_names_nobody_is_matched_by_position(rows):
    X, y, groups = rows
    twice = y.set_axis([*range(100), *range(100)])
    from_a_split = groups.set_axis(range(600, 0, -3))
    assert decide(GroupThresholds, X, twice, from_a_split) == decide(
        GroupThresholds, *rows
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda X: X.assign(on=pd.date_range("2026", periods=200)), "'on' holds dates"),
        (lambda X: X.assign(on=pd.date_range("2026", periods=200).date), "holds dates"),
        (lambda X: X.set_axis(["a", "a", "b"], axis=1), "its own name"),
        (lambda X: [[1, 2]] * 199 + [[1]], "from 1 to 2 values"),
        (lambda X: np.zeros((200, 2, 2)), r"shape \(200, 2, 2\)"),
        (lambda X: "loans.csv", "'loans.csv'"),
        (lambda X: set(range(200)), "a value for each row"),
        (lambda X: None, "None"),
    ],
)
def test_what_cannot_work_is_explained(change, words, rows):
    X, y, groups = rows
    with pytest.raises(InputError, match=words):
        ReweighingAdapter().fit(change(X), y, sensitive_features=groups)


def test_new_rows_may_be_reordered_or_blank_but_not_lack_a_column(rows):
    X, y, groups = rows
    model = ReweighingAdapter().fit(X, y, sensitive_features=groups)
    expected = model.predict(X).tolist()
    assert model.predict(X.iloc[:, ::-1]).tolist() == expected
    one_by_one = [model.predict([row])[0] for row in X.head(5).to_dict("records")]
    assert one_by_one == expected[:5]
    with pytest.raises(InputError, match="lacks 'job'"):
        model.predict(X.drop(columns="job"))
