"""One group's scores: their ROC AUC, average precision, calibration and counts.

`SortedScores` needs only searches. `SampledScores` gives the same for rows that have
weights, or that come several to a person.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_utils.audit.counts import Counts, count
from course_utils.audit.design import Codes, Design
from course_utils.audit.intervals.estimate import Floats, divide
from course_utils.audit.intervals.samples import effective_size
from course_utils.audit.intervals.shares import Shares
from course_utils.tables.groups import Attribute

_UNDEFINED = Shares(np.array(np.nan), np.array(0.0))
_ROUNDING = 1e-12


class Bins(NamedTuple):
    """Each bin's number of rows, mean score and share of positives."""

    n: NDArray[np.intp]
    mean_score: Floats
    positives: Shares


@dataclass(frozen=True)
class SortedScores:
    """The scores of a group's positives and of its negatives, each sorted."""

    positives: Floats
    negatives: Floats

    def counts(self, thresholds: Floats) -> Iterator[Counts]:
        """Confusion matrices, with a row for each threshold."""
        tn = self.negatives.searchsorted(thresholds)
        fn = self.positives.searchsorted(thresholds)
        fp, tp = len(self.negatives) - tn, len(self.positives) - fn
        cells = np.column_stack([tn, fp, fn, tp])
        yield Counts(list(map(str, thresholds)), cells.sum(axis=1), cells)

    def bins(self, edges: Floats) -> Bins:
        parts = [
            np.split(scores, scores.searchsorted(edges))
            for scores in (self.positives, self.negatives)
        ]
        hits, misses = np.array([list(map(len, part)) for part in parts])
        total = np.sum([list(map(np.sum, part)) for part in parts], axis=0)
        n = hits + misses
        return Bins(n, divide(total, n), Shares(divide(hits, n), n.astype(float)))

    def roc_auc(self) -> Shares:
        """Return the probability that a positive outscores a negative; ties count half.

        Its sample size is the one at which a binomial share has DeLong's variance. That
        variance is too low in a small class and zero for a perfect ranking, so the size
        is capped at three times the smaller class, which is what random scores give.
        """
        fewer = min(len(self.positives), len(self.negatives))
        if fewer == 0:
            return _UNDEFINED
        auc, first = _placement(self.positives, self.negatives)
        _, second = _placement(self.negatives, self.positives)
        size = auc * (1 - auc) / (first + second) if first + second > 0 else fewer
        return Shares(np.array(auc), np.array(float(min(size, 3 * fewer))))

    def average_precision(self) -> Shares:
        """The mean, over the positives, of the precision at each one's score."""
        if len(self.positives) == 0:
            return _UNDEFINED
        tp = len(self.positives) - self.positives.searchsorted(self.positives)
        fp = len(self.negatives) - self.negatives.searchsorted(self.positives)
        return Shares(np.array(np.mean(tp / (tp + fp))), np.array(float(len(tp))))


def _placement(scores: Floats, others: Floats) -> tuple[float, float]:
    """The mean share of `others` that a score beats, and that mean's variance."""
    beaten = others.searchsorted(scores, "left")
    beaten += others.searchsorted(scores, "right")
    pairs = 2 * len(others)
    return beaten.mean() / pairs, beaten.var() / pairs**2 / max(len(scores) - 1, 1)


class SampledScores:
    """A group's rows under a design, each with an influence on every estimate."""

    def __init__(
        self, scores: Floats, is_positive: NDArray[np.bool_], design: Design
    ) -> None:
        self._scores, self._labels = scores, is_positive.astype(np.int8)
        self._design = design
        self._weights = (
            np.ones(len(scores)) if design.weights is None else design.weights
        )
        distinct, self._ranks = np.unique(scores, return_inverse=True)
        # The weight of each class, negative then positive, at each distinct score.
        slots = len(distinct) * is_positive + self._ranks
        self._mass = np.bincount(slots, self._weights, 2 * len(distinct)).reshape(2, -1)

    def counts(self, thresholds: Floats) -> Iterator[Counts]:
        everyone = Attribute("", [""], np.zeros(len(self._scores), np.int16))
        people = next(iter(self._design.clusterings), None)
        for threshold in thresholds:
            cell = 2 * self._labels + (self._scores >= threshold)
            yield count(everyone, cell, weights=self._design.weights, people=people)

    def bins(self, edges: Floats) -> Bins:
        at, size = edges.searchsorted(self._scores, "right"), len(edges) + 1
        totals = np.bincount(at, self._weights, size)
        value = divide(np.bincount(at, self._weights * self._labels, size), totals)
        influence = np.nan_to_num(
            divide(self._weights * (self._labels - value[at]), totals[at])
        )
        kish = self._design.counts(at, self._weights, size)
        return Bins(
            np.bincount(at, minlength=size),
            divide(np.bincount(at, self._weights * self._scores, size), totals),
            self._shares(value, at, influence, *kish),
        )

    def roc_auc(self) -> Shares:
        """As for `SortedScores`, with Kish's effective size for each class's."""
        totals = self._mass.sum(axis=1)
        if not totals.all():
            return _UNDEFINED
        share = self._mass / totals[:, None]
        below = share.cumsum(axis=1) - share / 2
        # For each class, the share of the other that it is rightly ordered against.
        placement = np.stack([1 - below[1], below[0]])
        auc = np.average(placement[1], weights=share[1])
        rows, people = self._design.counts(self._labels, self._weights, 2)
        scale = np.sqrt(rows / np.maximum(rows - 1, 1)) / totals
        away = ((placement - auc) * scale[:, None])[self._labels, self._ranks]
        influence = self._weights * away
        most = rows.min() * (3 if abs(influence).max() > _ROUNDING else 1)
        return self._single(
            auc, influence, most, None if people is None else people.min()
        )

    def average_precision(self) -> Shares:
        positives = self._mass[1]
        if not positives.any():
            return _UNDEFINED
        fp, tp = self._mass[:, ::-1].cumsum(axis=1)[:, ::-1]
        precision = np.nan_to_num(divide(tp, tp + fp))
        mean = np.average(precision, weights=positives)
        # A row also moves the precision of every positive that scores no higher.
        pull = np.nan_to_num(divide(positives, tp + fp))
        away = np.cumsum(pull * np.stack([-precision, 1 - precision]), axis=1)
        away[1] += precision - mean
        influence = self._weights * away[self._labels, self._ranks] / positives.sum()
        rows, people = self._design.counts(self._labels, self._weights, 2)
        return self._single(
            mean, influence, rows[1], None if people is None else people[1]
        )

    def _single(
        self, value: Any, influence: Floats, rows: float, people: float | None
    ) -> Shares:
        kish = np.array([rows]), None if people is None else np.array([people])
        at = np.zeros_like(self._labels)
        return self._shares(np.array([value]), at, influence, *kish)

    def _shares(
        self, value: Floats, at: Codes, influence: Floats, rows: Floats, people: Any
    ) -> Shares:
        # Sums of weights can miss 0 or 1 by a rounding error, which has a variance.
        value = np.where(abs(value - value.round()) < _ROUNDING, value.round(), value)
        covariance = self._design.covariance([(at, influence)], len(value))
        covariance *= value % 1 > 0
        spread = value * (1 - value)
        return Shares(value, **effective_size(spread, covariance, rows, people))
