"""The baseline that lesson 01 builds by hand and later lessons reuse."""

from typing import Any

from sklearn import compose
from sklearn.compose import make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_utils.common.errors import InputError
from course_utils.common.wording import listing
from course_utils.tables.rows import as_frame, check_size, holds_times
from course_utils.tables.text import as_text, is_text


class ColumnTransformer(compose.ColumnTransformer):
    """scikit-learn's, for predictors of any common kind.

    It keeps the name, since `make_pipeline` calls a step after its class.
    """

    def fit_transform(self, X: Any, y: Any = None, **options: Any) -> Any:
        table = _indexed_like(X)
        categories = table.select_dtypes(exclude="number")
        if dates := [name for name in categories if holds_times(table[name])]:
            raise InputError(
                f"The predictor {dates[0]!r} holds dates or times, and each would be a "
                "category of its own. Make it a number, such as days since a start."
            )
        self.categories_ = list(categories)
        self.text_ = [name for name in categories if is_text(table[name])]
        width = table.shape[1] + categories.nunique().sum()
        check_size(len(table), width, "Drop any column of ids or of free text.")
        return super().fit_transform(table, y, **options)

    def transform(self, X: Any, **options: Any) -> Any:
        table = _indexed_like(X)
        if lacking := [name for name in self.feature_names_in_ if name not in table]:
            raise InputError(
                f"X lacks {listing(lacking)}. Pass the columns that the model was "
                "fitted on, under the same names."
            )
        # A few new rows can make a column look like another kind, if all are missing.
        table = table.astype(dict.fromkeys(self.categories_, object))
        for name in self.text_:
            table[name] = as_text(table[name])
        return super().transform(table, **options)


def _indexed_like(X: Any) -> Any:
    table = as_frame(X)
    return table.set_axis(X.index) if hasattr(X, "iloc") else table


def preprocessor() -> ColumnTransformer:
    """Return an unfitted step that turns mixed predictors into a DataFrame of numbers.

    A missing number becomes the median, and numbers are standardised. Each
    category, "missing" among them, gets a 0/1 column; an unseen one is all zeros.

    >>> import pandas as pd
    >>> people = pd.DataFrame({"age": [20, 40], "home": ["owns", "rents"]})
    >>> preprocessor().fit_transform(people)
       age  home_owns  home_rents
    0 -1.0        1.0         0.0
    1  1.0        0.0         1.0
    """
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    categories = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return ColumnTransformer(
        [
            ("numbers", numbers, make_column_selector(dtype_include="number")),
            ("categories", categories, make_column_selector(dtype_exclude="number")),
        ],
        verbose_feature_names_out=False,
    ).set_output(transform="pandas")


def logistic_baseline() -> Pipeline:
    """Return an unfitted logistic regression, in the steps "prepare" and "model"."""
    model = LogisticRegression(max_iter=1000)
    return Pipeline([("prepare", preprocessor()), ("model", model)])
