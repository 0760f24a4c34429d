"""Input domains: the range of each feature in a precondition.

Inside the package a row is held as *codes*, one number per feature, where a
category is the position of its option. Models read *columns*, where it is one-hot.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

from course_utils.common.choices import check_choice, choose
from course_utils.common.errors import InputError


@dataclass(frozen=True)
class Real:
    """Any number from `low` to `high`, both included."""

    low: float
    high: float

    def __post_init__(self) -> None:
        if not (math.isfinite(self.low) and math.isfinite(self.high)):
            raise InputError(f"The range {self} is not finite. Give it two numbers.")
        if self.low > self.high:
            raise InputError(f"The range {self} is empty. Put the lower end first.")

    def __str__(self) -> str:
        return f"[{self.low:.6g}, {self.high:.6g}]"


@dataclass(frozen=True)
class Integer(Real):
    """Any whole number from `low` to `high`, both included."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.low % 1 or self.high % 1:
            raise InputError(f"{self!r} needs whole ends. Round them, or use Real.")

    def __str__(self) -> str:
        return f"{self.low:.0f}..{self.high:.0f}"


@dataclass(init=False, frozen=True)
class Category:
    """One of several options, as text, for the model's pipeline to one-hot encode."""

    options: tuple[str, ...]
    low = 0

    def __init__(self, *options: str) -> None:
        if not options or not all(isinstance(option, str) for option in options):
            raise InputError(
                f"A Category needs one or more options as text, not {options!r}. "
                "For a coded column, use Integer."
            )
        object.__setattr__(self, "options", tuple(dict.fromkeys(options)))

    @property
    def high(self) -> int:
        return len(self.options) - 1

    def __str__(self) -> str:
        return "{" + ", ".join(self.options) + "}"


Feature = Real | Category


class Domain:
    """A precondition on one input: each named feature lies in its range.

    >>> people = Domain(age=Integer(18, 90), home=Category("owns", "rents"))
    >>> people.where(age=(60, 120), home="rents")
    age in 60..90; home in {rents}
    """

    def __init__(self, /, **features: Feature) -> None:
        if not features or not all(isinstance(f, Feature) for f in features.values()):
            raise InputError(
                "A Domain needs features that are Real, Integer or Category, "
                "as in Domain(age=Integer(18, 90))."
            )
        self.features = features
        self.kinds = kinds = list(features.values())
        self.low = np.array([kind.low for kind in kinds], dtype=float)
        self.high = np.array([kind.high for kind in kinds], dtype=float)
        self.whole = np.array([isinstance(kind, Integer | Category) for kind in kinds])
        widths = [len(k.options) if isinstance(k, Category) else 1 for k in kinds]
        self.feature_of_column = np.repeat(np.arange(len(kinds)), widths)

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Domain":
        """Span the values in a table, with kinds read from its dtypes.

        Missing values are left out, so no verdict covers a row that has one.
        """
        return cls(**{str(name): _span(rows[name].dropna()) for name in rows})

    def where(self, /, **limits: Any) -> "Domain":
        """Narrow features to a value, a (low, high) pair or a list of options."""
        narrowed = dict(self.features)
        for name, limit in limits.items():
            narrowed[name] = _narrow(name, self.feature(name), limit)
        return Domain(**narrowed)

    def around(
        self, row: pd.Series | Mapping[str, Any], radius: float | Mapping[str, float]
    ) -> "Domain":
        """Keep the rows whose numbers are each within `radius` of this row's.

        Categories stay as in the row, and so do numbers that a mapping leaves out.
        A feature that the row lacks keeps its whole range.
        """
        if not isinstance(radius, Mapping):
            numbers = (n for n, f in self.features.items() if isinstance(f, Real))
            radius = dict.fromkeys(numbers, radius)
        limits = {name: row[name] for name in self.features if name in row}
        for name, reach in radius.items():
            self.require_number(name)
            if name in row:
                limits[name] = (row[name] - reach, row[name] + reach)
        return self.where(**limits)

    def feature(self, name: str) -> Feature:
        return choose("feature", name, self.features)

    def require_number(self, name: str) -> None:
        if isinstance(self.feature(name), Category):
            raise InputError(
                f"{name!r} is a category, which has no distances or order. "
                "To let it vary in a pair, list it in differ_in."
            )

    def columns(self, codes: np.ndarray) -> np.ndarray:
        """Expand each category among rows of codes into a one-hot block."""
        blocks = [
            code[:, None] == np.arange(len(kind.options))
            if isinstance(kind, Category)
            else code[:, None]
            for kind, code in zip(self.kinds, codes.T, strict=True)
        ]
        return np.hstack(blocks, dtype=float)

    def frame(self, codes: np.ndarray) -> pd.DataFrame:
        """Turn rows of codes into the table that a model takes."""
        table = {}
        for (name, kind), code in zip(self.features.items(), codes.T, strict=True):
            if isinstance(kind, Category):
                table[name] = np.array(kind.options)[code.astype(int)]
            else:
                table[name] = code.astype(int) if isinstance(kind, Integer) else code
        return pd.DataFrame(table)

    def __repr__(self) -> str:
        return "; ".join(f"{name} in {kind}" for name, kind in self.features.items())


def _span(values: pd.Series) -> Feature:
    if values.empty:
        raise InputError(f"The column {values.name!r} has no values. Drop or fill it.")
    if values.dtype.kind in "biu":
        return Integer(int(values.min()), int(values.max()))
    if values.dtype.kind == "f":
        return Real(float(values.min()), float(values.max()))
    return Category(*sorted(values.unique(), key=str))


def _narrow(name: str, kind: Feature, limit: Any) -> Feature:
    if isinstance(kind, Category):
        wanted = [limit] if np.ndim(limit) == 0 else limit
        for option in wanted:
            check_choice(f"option of {name}", option, kind.options)
        return Category(*wanted)
    ends = (limit, limit) if np.ndim(limit) == 0 else limit
    if len(ends) != 2 or not all(isinstance(end, Number | np.bool_) for end in ends):
        raise InputError(f"{name!r} takes a number or (low, high), not {limit!r}.")
    low, high = np.maximum(ends[0], kind.low), np.minimum(ends[1], kind.high)
    if isinstance(kind, Integer):
        low, high = np.ceil(low), np.floor(high)
    if not low <= high:
        raise InputError(
            f"The precondition is empty: no {name} in {kind} meets {limit}, so "
            "anything could be proved of it. Widen the limit or the domain."
        )
    return type(kind)(float(low), float(high))
