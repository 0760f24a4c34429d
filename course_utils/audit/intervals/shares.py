"""Exact binomial intervals for proportions, singly and for all pairs at once."""

import functools
from dataclasses import dataclass

import numpy as np
from scipy import special

from course_utils.audit.intervals.estimate import Estimate, Floats, difference


@dataclass(frozen=True)
class Shares:
    """Observed proportions, each with its effective sample size."""

    value: Floats
    size: Floats

    def exact_limits(self, confidence: float) -> Estimate:
        """Return Clopper and Pearson's exact binomial interval for each share."""
        tail = (1 - confidence) / 2
        hits, misses = self.value * self.size, (1 - self.value) * self.size
        low = np.where(hits == 0, 0, special.betaincinv(hits, misses + 1, tail))
        high = np.where(misses == 0, 1, special.betaincinv(hits + 1, misses, 1 - tail))
        return Estimate(self.value, low, high)

    def all_pairs(self, confidence: float) -> Estimate:
        """Return share i minus share j at [i, j], with simultaneous intervals."""
        level = pair_confidence(len(self.value), confidence)
        limits = self.exact_limits(level)
        return difference(limits.at(np.s_[:, None]), limits.at(np.s_[None, :]))


@functools.cache
def pair_confidence(groups: int, confidence: float) -> float:
    """Return the confidence per pair that makes all pairs simultaneous (Tukey)."""
    if groups <= 2:
        return confidence
    return float(
        1 - 2 * special.ndtr(-_range_quantile(groups, confidence) / np.sqrt(2))
    )


def _range_quantile(count: int, probability: float) -> float:
    """A quantile of the largest minus the smallest of `count` standard normals.

    `scipy.stats.studentized_range` has it, but takes longer to import than five
    million rows take to audit.
    """
    top, step = np.linspace(-10, 10, 401, retstep=True)
    weights = count * step * np.exp(-(top**2) / 2) / np.sqrt(2 * np.pi)
    low, high = 0.0, 20.0
    while high - low > 1e-13:
        width = (low + high) / 2
        within = special.ndtr(top) - special.ndtr(top - width)
        is_short = weights @ within ** (count - 1) < probability
        low, high = (width, high) if is_short else (low, width)
    return high
