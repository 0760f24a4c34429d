"""Sensitive attributes and their intersections, as an integer code for each row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.common.wording import listing, natural_order
from course_utils.tables.cells import encode, grouped, match_key, without_point_zero

MISSING = "(missing)"
MOST_GROUPS = 300
AND = " & "
FEWER_GROUPS = "If an id, choose another column; if a measurement, cut it into bands."

_DATE = re.compile(r"(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})([ T]\d\d?:\d\d.*)?")


@dataclass(frozen=True)
class Attribute:
    """Row i belongs to `groups[codes[i]]`. Any `MISSING` group comes last."""

    name: str
    groups: list[str]
    codes: NDArray[np.int16]

    @property
    def remarks(self) -> list[str]:
        """A sentence for each way in which these may not be the groups meant."""
        remarks = [
            f"In {self.name!r}, {listing(alike)} are spelled almost alike, but are "
            "counted as separate groups."
            for alike in grouped(self.groups, lambda name: match_key(name).rstrip(".,"))
            if len(alike) > 1
        ]
        if all(_DATE.fullmatch(group) for group in self.groups if group != MISSING):
            remarks.append(
                f"{self.name!r} holds dates, and each date is counted as a group. To "
                "compare periods or ages, make a column of those."
            )
        return remarks


def read_attributes(
    columns: Sequence[pd.Series], *, intersect: bool = False
) -> list[Attribute]:
    """Read each column's groups and, if asked, their combinations."""
    attributes = [_read_attribute(column) for column in columns]
    if not intersect:
        return attributes
    if len(attributes) < 2:
        raise InputError(
            "An intersection needs two or more attributes. Add another with "
            f"{option('sensitive_features')}."
        )
    return [*attributes, _intersection(attributes)]


def _read_attribute(column: pd.Series) -> Attribute:
    """Find a column's groups, in their categorical order or else sorted by name."""
    name = str(column.name)
    ordered = isinstance(column.dtype, pd.CategoricalDtype)
    codes, values = encode(column)
    _check_group_count(name, len(values))
    if len(values) > max(5, 0.75 * len(column)):
        raise InputError(
            f"{name!r} has {len(values):,} different values in {len(column):,} rows, "
            "so it looks like an id, not a group. Choose a column that people share."
        )
    names = names_of(values)
    groups = [group for group in dict.fromkeys(names) if group != MISSING]
    if len(groups) < 2:
        found = f"only one group, {listing(groups)}" if groups else "no groups"
        raise InputError(f"{name!r} has {found}. An audit compares two or more.")
    if not ordered:
        groups.sort(key=natural_order)
    if MISSING in names or codes.min() < 0:
        groups.append(MISSING)
    # factorize marks a missing value -1, which picks the last entry.
    renumber = [*map(groups.index, names), len(groups) - 1]
    return Attribute(name, groups, np.array(renumber, dtype=np.int16)[codes])


def _intersection(attributes: Sequence[Attribute]) -> Attribute:
    """Cross attributes. Someone missing from any of them is missing from the result."""
    name = AND.join(attribute.name for attribute in attributes)
    crossed, *others = attributes
    for other in others:
        crossed = _cross(crossed, other, name)
    return crossed


def _cross(first: Attribute, second: Attribute, name: str) -> Attribute:
    width = len(second.groups)
    pairs = first.codes.astype(np.int32) * width + second.codes
    seen = np.flatnonzero(np.bincount(pairs))
    parts = [(first.groups[i // width], second.groups[i % width]) for i in seen]
    names = [MISSING if MISSING in part else AND.join(part) for part in parts]
    _check_group_count(name, len(set(names)))
    if len(set(names) - {MISSING}) < len(names) - names.count(MISSING):
        raise InputError(
            f"Two combinations in {name!r} would have the same name. Rename the "
            f"groups that have {AND.strip()!r} in them."
        )
    groups = sorted(dict.fromkeys(names), key=MISSING.__eq__)
    position = {group: i for i, group in enumerate(groups)}
    renumber = np.zeros(seen[-1] + 1, dtype=np.int16)
    renumber[seen] = [position[group] for group in names]
    return Attribute(name, groups, renumber[pairs])


def _check_group_count(name: str, count: int) -> None:
    if count > MOST_GROUPS:
        raise InputError(
            f"{name!r} has more than {MOST_GROUPS} groups, which is the limit. "
            f"{FEWER_GROUPS}"
        )


def names_of(values: Iterable[Any]) -> list[str]:
    """Name a column's distinct values, so that 1 and 1.0 are the same group.

    >>> names_of([1, 1.0, "1.0", "2.0", " "])
    ['1', '1', '1', '2.0', '(missing)']
    """
    names = list(map(_name_of, values))
    wholes = map(without_point_zero, names)
    return [w if w in names else name for name, w in zip(names, wholes, strict=True)]


def _name_of(value: Any) -> str:
    # A column of whole numbers turns to floats when one is missing.
    if isinstance(value, float | np.floating) and float(value).is_integer():
        value = int(value)
    return str(value) if str(value).strip() else MISSING
