"""Confusion matrices by group, from which every rate and interval is computed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.audit.design import Codes, products
from course_utils.tables.groups import MISSING, Attribute

CELLS = ("tn", "fp", "fn", "tp")  # numbered 2 * label + prediction


@dataclass(frozen=True)
class ByGroup:
    """One attribute's groups, and how many rows each has."""

    groups: list[str]
    rows: NDArray[np.intp]

    @property
    def named(self) -> NDArray[np.bool_]:
        """A mask of the groups that enter gaps: all but "(missing)"."""
        return np.array([group != MISSING for group in self.groups])


@dataclass(frozen=True)
class Counts(ByGroup):
    """One attribute's confusion matrices, a row for each group.

    `cells` holds counts, or sums of weights. The rest is for rows that are not
    independent and equal. `products[g]` sums the outer product of each row's four cells
    with themselves. `by_person[g, :, h, :]` does so for each person's cells in groups g
    and h.
    """

    cells: NDArray[Any]
    products: NDArray[np.float64] | None = None
    by_person: NDArray[np.float64] | None = None


def count(
    attribute: Attribute,
    cell: NDArray[np.int8],
    *,
    weights: NDArray[np.float64] | None = None,
    people: Codes | None = None,
) -> Counts:
    """Count the rows that fall in each cell of each group."""
    size = len(attribute.groups)
    slot = attribute.codes * 4 + cell
    tally = _add_up(slot, size)
    cells = tally if weights is None else _add_up(slot, size, weights)
    squares = by_person = None
    if people is not None or weights is not None:
        own = np.ones(len(slot)) if weights is None else weights
        squares = _add_up(slot, size, own**2)[:, :, None] * np.eye(4)
    if people is not None:
        by_person = products(people, [(slot, own)], 4 * size).reshape(size, 4, size, 4)
    return Counts(attribute.groups, tally.sum(axis=1), cells, squares, by_person)


def _add_up(
    slot: NDArray[Any], size: int, weights: NDArray[Any] | None = None
) -> NDArray[Any]:
    return np.bincount(slot, weights, minlength=4 * size).reshape(size, 4)
