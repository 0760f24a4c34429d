"""The baseline that lesson 01 builds by hand and later lessons reuse."""

from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def preprocessor() -> ColumnTransformer:
    """Return an unfitted step that turns a mixed DataFrame into one of numbers.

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
