"""The rows that a search runs over, and their counts under every conjunction."""

import math
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.audit.design import Codes
from course_utils.audit.intervals.estimate import divide
from course_utils.audit.intervals.samples import effective_size
from course_utils.audit.intervals.shares import Shares
from course_utils.audit.slices.columns import Column, Mask

Tally = tuple[tuple[int, ...], NDArray[Any]]


@dataclass(frozen=True)
class Pool:
    """Rows in a rate's denominator. `hits` marks those in its numerator."""

    columns: Sequence[Column]
    hits: Mask
    people: Codes | None = None

    def take(self, mask: Mask) -> "Pool":
        rows = np.flatnonzero(mask)
        people = None if self.people is None else self.people[rows]
        return Pool([one.take(rows) for one in self.columns], self.hits[rows], people)

    def tallies(self, depth: int, used: Set[int] = frozenset()) -> Iterator[Tally]:
        """Yield each set of columns that, with those `used`, has at most `depth`.

        Beside it is an array of misses and hits, with one more axis for each column's
        conditions. One pass over the rows fills it.
        """
        cells, widths = zip(*(column.cells() for column in self.columns), strict=True)

        def extend(chosen: tuple[int, ...], slots: NDArray[np.intp]) -> Iterator[Tally]:
            for new in range(max(chosen, default=-1) + 1, len(cells)):
                wider = (*chosen, new)
                if len({*used, *wider}) > depth:
                    continue
                finer = slots * widths[new]
                finer += cells[new]
                shape = (2, *(widths[each] for each in wider))
                counts = np.bincount(finer, minlength=math.prod(shape)).reshape(shape)
                for axis, each in enumerate(wider, 1):
                    counts = self.columns[each].by_span(counts, axis)
                yield wider, counts
                if len(wider) < depth:
                    yield from extend(wider, finer)

        return extend((), self.hits.astype(np.intp))

    def split(self, inside: Mask) -> Shares:
        """The rate inside a slice and outside it, each with its effective size."""
        slots = 2 * ~inside + self.hits
        if self.people is None:
            counts = np.bincount(slots, minlength=4).reshape(2, 2)
            return Shares(divide(counts[:, 1], counts.sum(1)), counts.sum(1) * 1.0)
        people = int(self.people.max()) + 1
        counts = np.bincount(slots * people + self.people, minlength=4 * people)
        misses, hits = counts.reshape(2, 2, people).swapaxes(0, 1)
        own = misses + hits
        rows = own.sum(1) * 1.0
        value = divide(hits.sum(1), rows)
        variance = divide(((hits - value[:, None] * own) ** 2).sum(1), rows**2)
        clusters = divide(rows**2, (own**2).sum(1))
        sizes = effective_size(value * (1 - value), np.diag(variance), rows, clusters)
        return Shares(value, sizes["size"], clusters=clusters)
