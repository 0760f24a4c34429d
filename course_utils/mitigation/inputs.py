"""Checks on rows, labels and groups that the libraries skip or word badly."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from course_utils.common.errors import InputError
from course_utils.common.wording import counted, listing, unknown

T = TypeVar("T")


class Rows(NamedTuple):
    """Predictors, labels and groups that belong together."""

    X: pd.DataFrame
    y: pd.Series
    sensitive_features: pd.Series | pd.DataFrame

    def take(self, positions: np.ndarray) -> "Rows":
        return Rows(*(part.iloc[positions].reset_index(drop=True) for part in self))


def as_rows(X: Any, y: Any, sensitive_features: Any) -> Rows:
    """Line the three up by position, with labels as 0 and 1."""
    check_aligned(X=X, y=y, sensitive_features=sensitive_features)
    if np.ndim(y) != 1:
        raise InputError(f"y has the shape {np.shape(y)}. Pass one column of labels.")
    labels, groups = pd.Series(y).reset_index(drop=True), as_groups(sensitive_features)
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
    return Rows(as_frame(X), labels.astype(int), groups)


def check_aligned(**parts: Any) -> None:
    """Refuse parts of different lengths, or pandas objects in different orders."""
    for name, part in parts.items():
        if part is None or isinstance(part, str):
            raise InputError(f"{name} is {part!r}. Pass its values, one for each row.")
    lengths = {name: len(part) for name, part in parts.items()}
    if len(set(lengths.values())) > 1:
        sizes = ", ".join(f"{name} has {rows:,}" for name, rows in lengths.items())
        raise InputError(f"The numbers of rows differ: {sizes}. Pass the same rows.")
    indexes = {
        name: part.index
        for name, part in parts.items()
        if isinstance(part, pd.Series | pd.DataFrame)
    }
    first = next(iter(indexes), "")
    for name, index in indexes.items():
        other = indexes[first]
        if not index.equals(other) and index.isin(other).all():
            raise InputError(
                f"{name} and {first} have the same index in different orders, and rows "
                f"are matched by position. Pass `{name}.loc[{first}.index]`."
            )


def as_frame(X: Any) -> pd.DataFrame:
    return pd.DataFrame(X).rename(columns=str).reset_index(drop=True)


def as_groups(sensitive_features: Any) -> pd.Series | pd.DataFrame:
    kind = pd.Series if np.ndim(sensitive_features) == 1 else pd.DataFrame
    return kind(sensitive_features).reset_index(drop=True)


def group_names(groups: pd.Series | pd.DataFrame) -> pd.Series:
    """Name each row's group. Several attributes give their intersections."""
    first, *others = (
        column.astype("str") for _, column in pd.DataFrame(groups).items()
    )
    return first.str.cat(others, sep=" & ") if others else first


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


def check_learnable(y: pd.Series, groups: pd.Series, *, part: str) -> None:
    """Refuse groups from which no method can learn a rate to equalize."""
    check_known(groups)
    labels = y.groupby(groups).agg(["size", "nunique", "first"])
    if len(labels) < 2:
        raise InputError(
            f"All the {part} rows are in group {listing(labels.index)}, so there is no "
            "gap to narrow. Pass rows from two groups or more."
        )
    for group, (size, classes, label) in labels.iterrows():
        if classes == 1:
            raise InputError(
                f"Group {group!r} has only the label {label} in its "
                f"{counted(size, f'{part} row')}, so one of its error rates is "
                "undefined. Collect more rows, merge it with another, or leave it out."
            )


def choose(setting: str, name: str, options: Mapping[str, T]) -> T:
    if name not in options:
        raise InputError(unknown(setting, name, options))
    return options[name]
