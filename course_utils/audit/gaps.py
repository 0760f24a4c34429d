"""Gaps: the largest estimate minus the smallest, with simultaneous intervals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import isnan, nan
from typing import Any, Literal

import numpy as np

from course_utils.audit.counts import ByGroup
from course_utils.audit.intervals.samples import Sample
from course_utils.audit.measures import MEASURES
from course_utils.audit.outputs import sample_of

GapVerdict = Literal["shown", "bounded", "inconclusive", "undefined"]


@dataclass(frozen=True)
class Gap:
    """How far apart the `highest` and `lowest` groups are in the measure `rate`."""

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

    def answers(self, tolerance: float) -> dict[str, Any]:
        """Is there a difference? And how does the gap stand against the tolerance?"""
        if isnan(self.value):
            return {"differs": None, "against_tolerance": "undefined"}
        side = "above" if self.low > tolerance else "unresolved"
        side = "below" if self.high < tolerance else side
        return {"differs": self.low > 0, "against_tolerance": side}


def largest_gap(counts: ByGroup, rates: Sequence[str], confidence: float) -> Gap:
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


def established_pairs(counts: ByGroup, rate: str, confidence: float) -> Iterator[Gap]:
    """Yield the pairs whose difference has a lower limit above 0, highest first."""
    groups, shares = comparable(counts, rate)
    pairs = shares.all_pairs(confidence)
    shown = np.argwhere(pairs.low > 0)
    for i, j in shown[np.argsort(-pairs.low[pairs.low > 0], kind="stable")]:
        value, low, high = map(float, pairs.at((i, j)))
        yield Gap(value, low, high, groups[i], groups[j], rate)


def comparable(counts: ByGroup, rate: str) -> tuple[list[str], Sample]:
    """Return the named groups whose measure is defined, and their estimates."""
    sample = sample_of(counts, rate)
    usable = np.flatnonzero(counts.named & ~np.isnan(sample.value))
    return [counts.groups[i] for i in usable], sample.take(usable)


def _gap(counts: ByGroup, rate: str, confidence: float) -> Gap:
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
        high=min(float(high.max()), 1.0 if MEASURES[rate].is_share else np.inf),
        highest=groups[highest],
        lowest=groups[lowest],
        rate=rate,
    )
