"""Confusion matrices by group, from which every rate and interval is computed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.tables.groups import MISSING, Attribute

CELLS = ("tn", "fp", "fn", "tp")  # numbered 2 * label + prediction


@dataclass(frozen=True)
class Counts:
    """One attribute's confusion matrices, a row for each group.

    `cells` holds counts, or sums of weights. `products` is needed only when rows
    are not independent and equal: for each group, the sum over its people of the
    outer product of a person's four cells with themselves.
    """

    groups: list[str]
    rows: NDArray[np.intp]
    cells: NDArray[Any]
    products: NDArray[np.float64] | None = None

    @property
    def named(self) -> NDArray[np.bool_]:
        """A mask of the groups that enter gaps: all but "(missing)"."""
        return np.array([group != MISSING for group in self.groups])


def count(
    attribute: Attribute,
    cell: NDArray[np.int8],
    *,
    weights: NDArray[np.float64] | None = None,
    people: NDArray[np.intp] | None = None,
) -> Counts:
    """Count the rows that fall in each cell of each group."""
    size = len(attribute.groups)
    slot = attribute.codes * 4 + cell
    tally = _add_up(slot, size)
    cells = tally if weights is None else _add_up(slot, size, weights)
    products = None
    if people is not None:
        products = _products_by_person(attribute, cell, weights, people)
    elif weights is not None:
        products = _add_up(slot, size, weights**2)[:, :, None] * np.eye(4)
    return Counts(attribute.groups, tally.sum(axis=1), cells, products)


def _add_up(
    slot: NDArray[Any], size: int, weights: NDArray[Any] | None = None
) -> NDArray[Any]:
    return np.bincount(slot, weights, minlength=4 * size).reshape(size, 4)


def _products_by_person(
    attribute: Attribute,
    cell: NDArray[np.int8],
    weights: NDArray[np.float64] | None,
    people: NDArray[np.intp],
) -> NDArray[np.float64]:
    products = np.empty((len(attribute.groups), 4, 4))
    for code in range(len(attribute.groups)):
        rows = np.flatnonzero(attribute.codes == code)
        members, person = np.unique(people[rows], return_inverse=True)
        own_weights = None if weights is None else weights[rows]
        totals = _add_up(person * 4 + cell[rows], len(members), own_weights)
        products[code] = totals.T @ totals
    return products
