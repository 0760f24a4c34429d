"""Predictors, labels and groups for fitting a model: aligned, and checked."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_utils.common.errors import InputError
from course_utils.common.wording import counted, listing
from course_utils.tables.arrays import check_aligned
from course_utils.tables.groups import AND


class Rows(NamedTuple):
    """Predictors, 0/1 labels and sensitive attributes, matched by position."""

    X: pd.DataFrame
    y: pd.Series
    sensitive_features: pd.Series | pd.DataFrame

    def take(self, positions: np.ndarray) -> "Rows":
        return Rows(*(part.iloc[positions].reset_index(drop=True) for part in self))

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


def as_frame(X: Any) -> pd.DataFrame:
    return pd.DataFrame(X).rename(columns=str).reset_index(drop=True)


def as_groups(sensitive_features: Any) -> pd.Series | pd.DataFrame:
    kind = pd.Series if np.ndim(sensitive_features) == 1 else pd.DataFrame
    return kind(sensitive_features).reset_index(drop=True)


def group_names(groups: Any) -> pd.Series:
    """Name each row's group. Several attributes give their intersections."""
    table = pd.DataFrame(as_groups(groups))
    first, *others = (column.astype("str") for _, column in table.items())
    return first.str.cat(others, sep=AND) if others else first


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
