"""What a model gave each row, as decisions or as numbers, summarised by group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from course_utils.audit.counts import CELLS, ByGroup, Counts, count
from course_utils.audit.design import Design
from course_utils.audit.intervals.averages import Averages
from course_utils.audit.intervals.estimate import Floats, divide
from course_utils.audit.intervals.samples import Sample, effective_size
from course_utils.audit.intervals.shares import Shares
from course_utils.audit.measures import MEANS, Mean
from course_utils.audit.rates import RATES
from course_utils.tables.groups import Attribute

# A group smaller than this may not have met the tail that so many rows would show.
_ROWS_FOR_A_TAIL = 300
# Squaring stretches the unseen tail: in a small group, by this much over its size; and
# where squared errors vary more than exponential ones do, in proportion. Both are set
# by simulation, in benchmarks/task_coverage.py.
_STRETCH_OF_SQUARES = 20
_USUAL_SCATTER_OF_SQUARES = 9  # their variance over their squared mean
_MOST_POOLED = 100_000
_FEW_ROWS = 30


@dataclass(frozen=True)
class GroupMeans(ByGroup):
    samples: Mapping[str, Sample]


def sample_of(summary: ByGroup, measure: str) -> Sample:
    if isinstance(summary, GroupMeans):
        return summary.samples[measure]
    assert isinstance(summary, Counts)
    return RATES[measure].shares(summary)


@dataclass(frozen=True)
class Decisions:
    """Each row's cell of the confusion matrix, numbered as in `CELLS`."""

    cell: NDArray[np.int8]

    def take(self, rows: Any) -> "Decisions":
        return Decisions(self.cell[rows])

    def observed(self, measure: str) -> tuple[Floats, Any]:
        """Each row's value, and whether it counts towards the measure."""
        rate = RATES[measure]
        hit, counted = (
            np.isin(CELLS, cells)[self.cell] for cells in (rate.hits, rate.among)
        )
        return hit.astype(float), counted

    def summarise(
        self, attribute: Attribute, design: Design, measures: Sequence[str]
    ) -> Counts:
        people = next(iter(design.clusterings), None)
        return count(attribute, self.cell, weights=design.weights, people=people)


@dataclass(frozen=True)
class Quantities:
    """The columns that the measures in `MEANS` are means of."""

    columns: Mapping[str, Floats]

    def take(self, rows: Any) -> "Quantities":
        return Quantities({name: column[rows] for name, column in self.columns.items()})

    def observed(self, measure: str) -> tuple[Floats, Any]:
        return MEANS[measure].of(self.columns[MEANS[measure].column]), True

    def summarise(
        self, attribute: Attribute, design: Design, measures: Sequence[str]
    ) -> GroupMeans:
        # In order of group, each group's moments come from one unbroken slice.
        order = np.argsort(attribute.codes, kind="stable")
        rows = np.bincount(attribute.codes, minlength=len(attribute.groups))
        outputs, design = self.take(order), design.take(order)
        samples = {
            name: _sample(MEANS[name], outputs.observed(name)[0], rows, design)
            for name in measures
        }
        return GroupMeans(attribute.groups, rows, samples)


Outputs = Decisions | Quantities


def _sample(measure: Mean, values: Floats, rows: Any, design: Design) -> Sample:
    cuts = np.cumsum(rows)[:-1]
    weights = (
        [None] * len(rows) if design.weights is None else np.split(design.weights, cuts)
    )
    shapes = np.array(list(map(_shape, np.split(values, cuts), weights)))
    mean, variance, third, below, above = shapes.T
    spread = mean * (1 - mean) if measure.is_share else variance
    sizes = {"size": rows.astype(float)}
    if not design.is_simple:
        groups = np.repeat(np.arange(len(rows)), rows)
        own = np.ones(len(values)) if design.weights is None else design.weights
        shares = divide(own, np.bincount(groups, own, len(rows))[groups])
        influence = np.nan_to_num(shares * (values - mean[groups]))
        covariance = design.covariance([(groups, influence)], len(rows))
        sizes = effective_size(
            spread, covariance, *design.counts(groups, own, len(rows))
        )
    if measure.is_share:
        return Shares(mean.clip(0, 1), **sizes)
    is_small = sizes["size"] < _ROWS_FOR_A_TAIL
    if is_small.any() or measure.is_rationed:
        freedom = len(values) - int(np.count_nonzero(rows))
        # Groups of one row show no spread of their own, so take that between them.
        centre = np.repeat(mean, rows) if freedom else values.mean()
        tails = _pooled_tails(values - centre, cuts)
        lower, upper = np.multiply(tails, _stretch_for_few(freedom))
        below, above = (
            np.where(
                is_small, np.fmax(own, pooled), pooled if measure.is_rationed else own
            )
            for own, pooled in ((below, lower), (above, upper))
        )
    if measure.is_root:
        scatter = np.nan_to_num(divide(variance, mean**2)).mean()
        above = above * np.clip(scatter / _USUAL_SCATTER_OF_SQUARES, 1, 3)
        above *= 1 + is_small * _STRETCH_OF_SQUARES / sizes["size"]
    return Averages(
        np.sqrt(mean) if measure.is_root else mean,
        variance=variance,
        third_moment=third,
        below=below,
        above=above,
        least=measure.least,
        is_root=measure.is_root,
        **sizes,
    )


def _shape(values: Floats, weights: Floats | None) -> list[float]:
    """The mean, two central moments, and how far the values reach below and above."""
    if weights is not None:
        values, weights = values[weights > 0], weights[weights > 0]
    if not values.size:
        return [np.nan] * 5
    mean = float(np.average(values, weights=weights))
    offsets = values - mean
    weighted = offsets if weights is None else offsets * (weights / weights.mean())
    variance = float(weighted @ offsets) / len(values)
    third = np.einsum("i,i,i", weighted, offsets, offsets) / len(values)
    return [mean, variance, third, -offsets.min(), offsets.max()]


def _pooled_tails(offsets: Floats, cuts: Any) -> tuple[Floats, Floats]:
    """How far everyone's values reach, scaled up for a group that varies more."""
    typical = np.array([np.abs(own).mean() for own in np.split(offsets, cuts)])
    pooled = offsets[:: len(offsets) // _MOST_POOLED + 1]
    pooled = pooled[~np.isnan(pooled)]
    scale = np.fmax(1, divide(typical, np.abs(pooled).mean()))
    tail = 1 / _ROWS_FOR_A_TAIL
    lower, upper = np.quantile(pooled, [tail, 1 - tail], method="inverted_cdf")
    return -lower * scale, upper * scale


def _stretch_for_few(freedom: int) -> float:
    """Allow, as Student's t does, for a spread that only a few rows have shown."""
    few, enough = stdtrit([np.clip(freedom, 1, _FEW_ROWS), _FEW_ROWS], 0.975)
    return float(few / enough) ** 2
