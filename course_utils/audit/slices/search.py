"""Find the surest slice, set its rows aside, and search again.

Setting rows aside is what removes near-duplicates: a slice's parents and children have
nothing left to show unless they are worse in their own right.
"""

import math
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from course_utils.audit.slices.columns import (
    Column,
    Conjunction,
    Numeric,
    Span,
    meeting,
)
from course_utils.audit.slices.evidence import spare_rate, z_score
from course_utils.audit.slices.pool import Pool
from course_utils.common.errors import InputError
from course_utils.common.options import option

FEWEST_ROWS = 10

_MOST_CONJUNCTIONS = 50_000_000
_MOST_AT_ONCE = 4_000_000  # in one set of columns, which bounds the memory
_MOST_PASSES = 25_000
_MOST_ROWS_COUNTED = 10_000_000_000
# With repeated people, a candidate takes a pass over the rows: only the best get one.
_TRIED_PER_PASS, _MOST_TRIED = 5, 500
_EDGE_COST = 4.0  # in z squared: what a fitted edge must gain to be worth having


class Found(NamedTuple):
    """A slice that reached a z of `bar`, and would have with `spare` fewer hits."""

    conjunction: Conjunction
    bar: float
    spare: float


@dataclass(frozen=True)
class Search:
    """`counts[d - 1]` conjunctions have d conditions. `risk` is of any false slice."""

    counts: Sequence[int]
    risk: float

    @classmethod
    def plan(cls, columns: Sequence[Column], depth: int, confidence: float) -> "Search":
        """Count the conjunctions, and refuse a search that would take too long."""
        depth = min(depth, len(columns))
        counts = [1] + [0] * depth
        for column in columns:
            for d in range(depth, 0, -1):
                counts[d] += counts[d - 1] * len(column.spans)
        passes = sum(math.comb(len(columns), d + 1) for d in range(depth))
        widest = sorted(columns, key=lambda column: -len(column.spans))
        if (
            sum(counts) > _MOST_CONJUNCTIONS
            or math.prod(len(one.spans) for one in widest[:depth]) > _MOST_AT_ONCE
            or passes > min(_MOST_PASSES, _MOST_ROWS_COUNTED / len(widest[0].levels))
        ):
            raise InputError(
                f"The search is too large: {len(columns):,} columns at depth {depth} "
                f"make {sum(counts) - 1:,} subgroups. Give "
                f"{option('depth', min(depth - 1, 3) or 1)}, or fewer columns; "
                f"{widest[0].name!r} has the most values."
            )
        # One tail's share, as in an interval. That also covers `z_score`'s error.
        return cls(counts[1:], (1 - confidence) / 2)

    def peel(self, pool: Pool) -> Iterator[Found]:
        """Yield slices, each established on the rows that are in no earlier one."""
        while found := self._surest(pool):
            found = self._narrowed(found, pool)
            yield found
            pool = pool.take(~meeting(found.conjunction, pool.columns))

    def tail(self, conditions: int) -> float:
        """Bonferroni's level. Each depth has an equal share, to favour the simple."""
        return self.risk / len(self.counts) / self.counts[conditions - 1]

    def _narrowed(self, found: Found, pool: Pool) -> Found:
        """Go down to any part of a slice that is established as worse than its rest."""
        outer = _with_fitted_edges(found.conjunction, pool)
        pool = pool.take(meeting(outer, pool.columns))
        while part := self._surest(pool, outer.keys()):
            found, inner = part, _with_fitted_edges(part.conjunction, pool)
            pool = pool.take(meeting(inner, pool.columns))
            both = {at: span.within(outer.get(at, span)) for at, span in inner.items()}
            outer = {**outer, **both}
        return found._replace(conjunction=outer)

    def _surest(self, pool: Pool, used: Set[int] = frozenset()) -> Found | None:
        """The slice whose p-value is furthest below its level, if any is below."""
        best, found = 0.0, None
        candidates = sorted(self._candidates(pool, used), key=lambda each: -each[0])
        for hoped, conjunction in candidates[:_MOST_TRIED]:
            if hoped <= best:  # allowing for repeated people only weakens a candidate
                break
            inside, tail = (
                meeting(conjunction, pool.columns),
                self.tail(len(conjunction)),
            )
            sides = pool.split(inside)
            size = sides.size_at(1 - 2 * tail)
            hits = sides.value * size
            surplus = _surplus(z_score(hits[0], size[0], hits[1], size[1]).item(), tail)
            if surplus > best:
                bar = -special.ndtri(tail)
                spare = spare_rate(sides.value, size, bar) * inside.sum()
                best, found = surplus, Found(conjunction, bar, spare)
        return found

    def _candidates(
        self, pool: Pool, used: Set[int]
    ) -> Iterator[tuple[float, Conjunction]]:
        """Each set of columns' best slices that pass if the rows are independent."""
        rows, total = len(pool.hits), int(pool.hits.sum())
        if not 0 < total < rows:
            return
        rate = total / rows
        for chosen, counts in pool.tallies(len(self.counts), used):
            tail = self.tail(len(chosen))
            bar = -special.ndtri(tail)
            hits, size = counts[1].ravel(), counts.sum(axis=0).ravel()
            # z² is at most twice Pearson's statistic, which takes no logarithms.
            variance = rate * (1 - rate) * size * (1 - size / rows)
            is_near = hits - rate * size > bar * np.sqrt(variance / 2)
            near = np.flatnonzero(is_near & (size >= FEWEST_ROWS) & (size < rows))
            if not near.size:
                continue
            z = z_score(hits[near], size[near], total - hits[near], rows - size[near])
            for i in np.argsort(-z, kind="stable")[
                : min(_TRIED_PER_PASS, (z > bar).sum())
            ]:
                place = np.unravel_index(near[i], counts.shape[1:])
                spans = zip(chosen, place, strict=True)
                yield (
                    _surplus(z[i], tail),
                    {c: pool.columns[c].spans[s] for c, s in spans},
                )


def _surplus(z: float, tail: float) -> float:
    """The logarithm of a level over a p-value: positive if the test is passed."""
    return float(math.log(tail) - special.log_ndtr(-z))


def _with_fitted_edges(conjunction: Conjunction, pool: Pool) -> Conjunction:
    """Move numeric conditions' ends from the search's bands to where the rate changes.

    Otherwise a sliver beside a band's edge would come back as a slice of its own.
    """
    fitted = dict(conjunction)
    for position in 2 * list(conjunction):  # twice, as each end depends on the others
        column = pool.columns[position]
        if isinstance(column, Numeric) and fitted[position].first <= len(column.edges):
            others = {at: span for at, span in fitted.items() if at != position}
            fitted[position] = _best_span(column, conjunction[position], others, pool)
    return fitted


def _best_span(column: Numeric, span: Span, others: Conjunction, pool: Pool) -> Span:
    """The run of levels, overlapping `span`, that best sets a slice apart."""
    inside, top = meeting(others, pool.columns), len(column.edges)
    first, last = np.triu_indices(top + 1)

    def in_each_run(rows: np.ndarray) -> np.ndarray:
        below = np.r_[0, np.bincount(column.levels[rows], minlength=top + 1).cumsum()]
        return below[last + 1] - below[first]

    hits, size = in_each_run(inside & pool.hits), in_each_run(inside)
    z = z_score(hits, size, pool.hits.sum() - hits, len(pool.hits) - size)
    ends = np.add(first > 0, last < top, dtype=int)
    moved = np.add(first != span.first, last != span.last, dtype=int)
    allowed = (first <= span.last) & (last >= span.first) & (size >= FEWEST_ROWS)
    merit = z * abs(z) - _EDGE_COST * (ends + moved / 2)
    best = np.where(allowed & (ends > 0), merit, -np.inf).argmax()
    return Span(int(first[best]), int(last[best]))
