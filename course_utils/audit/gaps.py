"""Gaps: the largest group rate minus the smallest, with simultaneous intervals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import isnan, nan
from typing import Literal

import numpy as np

from course_utils.audit.counts import Counts
from course_utils.audit.intervals.shares import Shares
from course_utils.audit.rates import RATES

GapVerdict = Literal["shown", "bounded", "inconclusive", "undefined"]


@dataclass(frozen=True)
class Gap:
    """How far apart the `highest` and `lowest` groups are in one rate."""

    value: float = nan
    low: float = nan
    high: float = nan
    highest: str | None = None
    lowest: str | None = None
    rate: str | None = None

    def verdict(self, tolerance: float) -> GapVerdict:
        """Compare the interval with 0 and the tolerance. No verdict means fair."""
        if isnan(self.value):
            return "undefined"
        if self.low > 0:
            return "shown"
        return "bounded" if self.high < tolerance else "inconclusive"


def largest_gap(counts: Counts, rates: Sequence[str], confidence: float) -> Gap:
    """Return the largest of several rates' gaps, or an undefined one if any is."""
    gaps = [_gap(counts, rate, shared_confidence(confidence, rates)) for rate in rates]
    if any(isnan(gap.value) for gap in gaps):
        return Gap()
    return replace(
        max(gaps, key=lambda gap: gap.value),
        low=max(gap.low for gap in gaps),
        high=max(gap.high for gap in gaps),
    )


def shared_confidence(confidence: float, rates: Sequence[str]) -> float:
    """Return each rate's confidence level (Šidák): TPR and FPR are independent."""
    return float(confidence ** (1 / len(rates)))


def established_pairs(counts: Counts, rate: str, confidence: float) -> Iterator[Gap]:
    """Yield the pairs whose difference has a lower limit above 0, highest first."""
    groups, shares = comparable(counts, rate)
    pairs = shares.all_pairs(confidence)
    shown = np.argwhere(pairs.low > 0)
    for i, j in shown[np.argsort(-pairs.low[pairs.low > 0], kind="stable")]:
        value, low, high = map(float, pairs.at((i, j)))
        yield Gap(value, low, high, groups[i], groups[j], rate)


def comparable(counts: Counts, rate: str) -> tuple[list[str], Shares]:
    """Return the named groups whose rate is defined, and their shares."""
    shares = RATES[rate].shares(counts)
    usable = np.flatnonzero(counts.named & ~np.isnan(shares.value))
    groups = [counts.groups[i] for i in usable]
    return groups, Shares(shares.value[usable], shares.size[usable])


def _gap(counts: Counts, rate: str, confidence: float) -> Gap:
    groups, shares = comparable(counts, rate)
    pairs = shares.all_pairs(confidence)
    if len(groups) < 2:
        return Gap()
    distinct = ~np.eye(len(groups), dtype=bool)
    value, low, high = pairs.at(distinct)
    highest, lowest = np.argwhere(distinct)[value.argmax()]
    return Gap(
        value=float(value.max()),
        low=max(float(low.max()), 0.0),
        high=min(float(high.max()), 1.0),
        highest=groups[highest],
        lowest=groups[lowest],
        rate=rate,
    )
