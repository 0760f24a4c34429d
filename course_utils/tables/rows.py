"""Predictors, labels and groups for fitting a model: aligned, and checked."""

from collections.abc import Collection
from typing import Any, NamedTuple

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import _safe_indexing  # public, despite its name

from course_utils.common.errors import InputError
from course_utils.common.wording import counted, listing
from course_utils.tables.arrays import (
    as_column,
    as_table,
    check_aligned,
    check_same_order,
)
from course_utils.tables.groups import AND, MISSING, names_of
from course_utils.tables.text import as_text

MOST_CELLS = 500_000_000  # 4 GB of floats
_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "integer-na")


class Rows(NamedTuple):
    """Predictors as they were given, 0/1 labels and groups, matched by position."""

    X: Any
    y: pd.Series
    sensitive_features: pd.Series | pd.DataFrame

    def take(self, positions: np.ndarray) -> "Rows":
        return Rows(*(as_predictors(_safe_indexing(part, positions)) for part in self))

    def learnable_groups(self, part: str) -> pd.Series:
        """Name each row's group. There must be several, each with both labels."""
        groups = group_names(self.sensitive_features)
        check_known(groups)
        labels = self.y.groupby(groups).agg(["size", "nunique", "first"])
        if len(labels) < 2:
            raise InputError(
                f"All the {part} rows are in group {listing(labels.index)}, so there "
                "is no gap to narrow. Pass rows from two groups or more."
            )
        for group, (size, classes, label) in labels.iterrows():
            if classes == 1:
                raise InputError(
                    f"Group {group!r} has only the label {label} in its "
                    f"{counted(size, f'{part} row')}, so one of its error rates is "
                    "undefined. Add rows, merge it with another group, or leave it out."
                )
        return groups


def as_rows(X: Any, y: Any, sensitive_features: Any) -> Rows:
    """Return the three aligned by position, with labels as 0 and 1."""
    predictors, labels = as_predictors(X), as_column(y, "y")
    groups = as_groups(sensitive_features)
    check_aligned(X=predictors, y=labels, sensitive_features=groups)
    check_same_order({"X": X, "y": y, "sensitive_features": sensitive_features})
    if labels.isna().any():
        affected = group_names(groups)[labels.isna()].unique()
        raise InputError(
            f"The label is missing for {counted(labels.isna().sum(), 'row')}, in group "
            f"{listing(affected)}. Drop those rows first."
        )
    if set(labels.unique()) != {0, 1}:
        raise InputError(
            f"y holds {listing(labels.unique().tolist())}, and must hold both 0 and 1 "
            "and nothing else. Code the positive class as 1: `y == 'approved'`, say."
        )
    return Rows(predictors, labels.astype(int), groups)


def as_predictors(X: Any) -> Any:
    """Leave predictors as they are, if their rows can be picked out by position."""
    if isinstance(X, pd.DataFrame | pd.Series):
        return X.reset_index(drop=True)
    if sparse.issparse(X):
        return X.tocsr()
    is_plain = isinstance(X, list) or type(X) is np.ndarray
    return X if is_plain or nw.dependencies.is_polars_dataframe(X) else as_table(X, "X")


def as_frame(X: Any) -> pd.DataFrame:
    """Return predictors as numbers, text and categories. Missing values are NaN."""
    if sparse.issparse(X):
        check_size(
            X.shape[0],
            X.shape[1],
            "Give the method an estimator, or reduce the columns.",
        )
    table = as_table(X, "X").rename(columns=str)
    if isinstance(X, np.ndarray) and X.dtype.kind == "U":
        table = table.apply(_numbers_if_all_are)  # NumPy made text of mixed rows
    for name, kind in table.dtypes.items():
        if not (isinstance(kind, np.dtype) and kind.kind in "biuf"):
            table[name] = _plain(table[name])
    return table


def _plain(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype) or column.dtype == "str":
        return column
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind in _NUMBERS:
        return pd.to_numeric(column).astype("Float64").astype(float)
    if holds_times(column):
        return column
    values = column.astype(object).where(column.notna(), np.nan)
    return values if kind == "boolean" else as_text(values)


def holds_times(column: pd.Series) -> bool:
    return pd.api.types.infer_dtype(column).startswith(("date", "time", "period"))


def _numbers_if_all_are(column: pd.Series) -> pd.Series:
    try:
        return column.astype(object).astype(float)
    except ValueError:
        return column


def check_size(rows: int, columns: int, advice: str) -> None:
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"As plain numbers, X would be {rows:,} rows by {columns:,} columns, which "
            f"is over the limit of {MOST_CELLS:,} cells. {advice}"
        )


def as_groups(sensitive_features: Any) -> pd.Series | pd.DataFrame:
    """Return one attribute as a Series, and a table of them as a DataFrame."""
    table = as_table(sensitive_features, "sensitive_features")
    if table.shape[1] > 1 or hasattr(sensitive_features, "columns"):
        return table
    return as_column(table, "group")


def group_names(groups: Any) -> pd.Series:
    """Name each row's group as the audit does. Several attributes are intersected."""
    table = as_table(groups, "sensitive_features")
    first, *others = (_names(column) for _, column in table.items())
    return first.str.cat(others, sep=AND) if others else first


def _names(column: pd.Series) -> pd.Series:
    codes, values = pd.factorize(column)
    names = pd.Series([*names_of(values), MISSING], dtype="str").replace(MISSING, None)
    return names.take(codes).reset_index(drop=True).rename(column.name)


def check_known(groups: pd.Series, known: Collection[str] | None = None) -> None:
    """Refuse rows whose group is missing, or is not among `known`."""
    if groups.isna().any():
        raise InputError(
            f"The group is missing for {groups.isna().sum():,} of {len(groups):,} "
            "rows. Drop those rows, or give them a group with `.fillna('Unknown')`."
        )
    if known is not None and (unseen := sorted(set(groups.unique()) - set(known))):
        raise InputError(
            f"Group {listing(unseen)} was not in the rows that the method was fitted "
            f"on, which held {listing(known)}. Fit on rows that include it, or merge "
            "it into one of those."
        )
