"""The columns to search, and the conditions that each one offers."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.audit.intervals.estimate import Floats
from course_utils.common.errors import InputError
from course_utils.tables.arrays import as_finite
from course_utils.tables.features import FEW_NUMBERS
from course_utils.tables.groups import MISSING, read_attributes

Mask = NDArray[np.bool_]

_BANDS_AT = (0.1, 0.25, 0.5, 0.75, 0.9)  # narrower at the ends, where models fail
_NAMED_AS_ID = re.compile(r"(.*[\W_])?(id|Id|ID)|.*[a-z](Id|ID)")


class Span(NamedTuple):
    """A condition: a column's level is from `first` to `last`, inclusive."""

    first: int
    last: int

    def within(self, other: "Span") -> "Span":
        return Span(max(self.first, other.first), min(self.last, other.last))


Conjunction = Mapping[int, Span]  # by the column's position


@dataclass(frozen=True)
class Categorical:
    """A column whose conditions are its values. `levels` numbers each row's value."""

    name: str
    levels: NDArray[np.int16]
    values: Sequence[str]

    @property
    def spans(self) -> list[Span]:
        return [Span(level, level) for level in range(len(self.values))]

    def cells(self) -> tuple[NDArray[np.int16], int]:
        """The cell that each row is counted in, and the number of cells."""
        return self.levels, len(self.values)

    def by_span(self, counts: NDArray[Any], axis: int) -> NDArray[Any]:
        """Turn counts by cell into counts by condition."""
        return counts

    def describe(self, span: Span) -> str:
        return self.values[span.first]

    def take(self, rows: Any) -> Self:
        return replace(self, levels=self.levels[rows])


@dataclass(frozen=True)
class Numeric:
    """A column cut at `edges` into levels, with one more level for blanks.

    The search counts by `bands` of levels, and its conditions are runs of bands.
    """

    name: str
    levels: NDArray[np.int16]
    edges: Floats
    bands: Sequence[Span]
    spans: list[Span]

    def cells(self) -> tuple[NDArray[np.int16], int]:
        starts = np.array([band.first for band in self.bands])
        band = starts.searchsorted(np.arange(len(self.edges) + 2), "right") - 1
        return band.astype(np.int16)[self.levels], len(self.bands)

    def by_span(self, counts: NDArray[Any], axis: int) -> NDArray[Any]:
        (first, last), (start, _) = np.transpose(self.spans), np.transpose(self.bands)
        covers = (first <= start[:, None]) & (start[:, None] <= last)
        return (counts.swapaxes(axis, -1) @ covers.astype(float)).swapaxes(axis, -1)

    def describe(self, span: Span) -> str:
        words, top = [f"{edge:.15g}" for edge in self.edges], len(self.edges)
        if span.first > top:
            return MISSING
        if span.first == 0:
            return f"under {words[span.last]}" if span.last < top else "any number"
        upper = f"to under {words[span.last]}" if span.last < top else "and over"
        return f"{words[span.first - 1]} {upper}"

    def take(self, rows: Any) -> Self:
        return replace(self, levels=self.levels[rows])


Column = Categorical | Numeric


def meeting(conjunction: Conjunction, columns: Sequence[Column]) -> Mask:
    """The rows that meet every condition."""
    mask = np.ones(len(columns[0].levels), dtype=bool)
    for position, (first, last) in conjunction.items():
        mask &= (first <= columns[position].levels) & (columns[position].levels <= last)
    return mask


def read_column(column: pd.Series) -> tuple[Column | None, list[str]]:
    """Return a column to search, unless all its rows are alike, and any remarks."""
    name, distinct = str(column.name), column.nunique()
    if column.dtype == object:
        column = column.infer_objects()
    if column.dtype.kind in "iuf" and distinct > FEW_NUMBERS:
        return _numeric(name, as_finite(column), distinct), []
    if distinct > 1:
        (attribute,) = read_attributes([column])
        return Categorical(name, attribute.codes, attribute.groups), attribute.remarks
    if distinct and column.hasnans:  # a box that is ticked or left blank
        values = [str(column.dropna().iloc[0]).removesuffix(".0"), MISSING]
        return Categorical(name, column.isna().to_numpy(np.int16), values), []
    return None, [f"{name!r} is the same in every row, so it was not searched."]


def _numeric(name: str, numbers: Floats, distinct: int) -> Numeric:
    is_blank = np.isnan(numbers)
    known = np.sort(numbers[~is_blank])
    _refuse_id(name, known, distinct)
    percentiles = np.unique(known[np.linspace(0, len(known) - 1, 101).astype(int)])
    edges = np.array([_roundest(*pair) for pair in itertools.pairwise(percentiles)])
    top = len(edges)
    levels = np.where(is_blank, top + 1, edges.searchsorted(numbers, "right"))

    below = known.searchsorted(edges) / len(known)
    starts = sorted({0, *(int(abs(below - at).argmin()) + 1 for at in _BANDS_AT)})
    bands = [Span(a, b - 1) for a, b in itertools.pairwise([*starts, top + 1])]
    runs = itertools.combinations_with_replacement(bands, 2)
    spans = [Span(a.first, b.last) for a, b in runs if (a.first, b.last) != (0, top)]
    blank = [Span(top + 1, top + 1)] if is_blank.any() else []
    return Numeric(name, levels.astype(np.int16), edges, bands + blank, spans + blank)


def _refuse_id(name: str, known: Floats, distinct: int) -> None:
    counts_rows = 50 < distinct == len(known) > (known[-1] - known[0]) / 2
    if (counts_rows or _NAMED_AS_ID.fullmatch(name)) and not (known % 1).any():
        raise InputError(
            f"{name!r} has {distinct:,} different whole numbers and looks like an id, "
            "which cannot be cut into bands. Leave it out or, if it names groups such "
            "as sites, write its values as text: S1, S2."
        )


def _roundest(above: float, up_to: float) -> float:
    """The number with the fewest digits that is over `above` and at most `up_to`.

    >>> _roundest(38_712.5, 41_003.0), _roundest(0.312, 0.338)
    (40000.0, 0.33)
    """
    coarsest = -math.ceil(math.log10(max(abs(above), abs(up_to), 1e-200))) - 1
    for digits in range(coarsest, coarsest + 16):
        edge = round(math.floor(up_to * 10.0**digits) / 10.0**digits, digits)
        if above < edge <= up_to:
            return edge
    return up_to
