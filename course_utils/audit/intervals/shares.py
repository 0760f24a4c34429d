"""Exact binomial intervals for proportions."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from course_utils.audit.intervals.estimate import Estimate, Floats
from course_utils.audit.intervals.samples import Sample


@dataclass(frozen=True)
class Shares(Sample):
    """Observed proportions, each with its effective sample size."""

    def limits(self, confidence: float) -> Estimate:
        """Return Clopper and Pearson's exact binomial interval for each share."""
        tail, size = (1 - confidence) / 2, self.size_at(confidence)
        hits, misses = self.value * size, (1 - self.value) * size
        low = np.where(hits == 0, 0, special.betaincinv(hits, misses + 1, tail))
        high = np.where(misses == 0, 1, special.betaincinv(hits + 1, misses, 1 - tail))
        return Estimate(self.value, low, high)

    exact_limits = limits

    @property
    def spread(self) -> Floats:
        return self.value * (1 - self.value)
