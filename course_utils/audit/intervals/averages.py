"""Intervals for means of skewed values, such as errors, that hold in small groups."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from course_utils.audit.intervals.estimate import Estimate, Floats, divide
from course_utils.audit.intervals.samples import Sample


@dataclass(frozen=True)
class Averages(Sample):
    """Each group's mean, or the root of that, and the shape of its values.

    A small sample of skewed values usually misses their tail, and then both its mean
    and its variance are too low. So each limit supposes one more row, `above` or
    `below` the mean, and is a quantile of the Bayesian bootstrap's mean, from its three
    moments. For zeros and ones that is close to Clopper and Pearson's rule.
    """

    variance: Floats
    third_moment: Floats
    below: Floats
    above: Floats
    least: float = -np.inf
    is_root: bool = False

    def limits(self, confidence: float) -> Estimate:
        mean = self.value**2 if self.is_root else self.value
        low = mean - self._margin(self.below, -self.third_moment, confidence)
        high = mean + self._margin(self.above, self.third_moment, confidence)
        low = np.maximum(low, self.least)
        if self.is_root:
            low, high = np.sqrt(low), np.sqrt(high)
        return Estimate(
            self.value, np.minimum(low, self.value), np.maximum(high, self.value)
        )

    @property
    def spread(self) -> Floats:
        if self.is_root:
            return np.nan_to_num(divide(self.variance, 4 * self.value**2))
        return self.variance

    def _margin(self, reach: Floats, third: Floats, confidence: float) -> Floats:
        n = self.size_at(confidence)
        share = 1 / (n + 1)
        shift = share * reach
        variance = (1 - share) * (self.variance + share * reach**2)
        third = (1 - share) * (third - 3 * shift * self.variance - shift**3)
        third += share * (reach - shift) ** 3
        skew = (
            2 * np.nan_to_num(divide(third, variance**1.5)) * np.sqrt(n + 2) / (n + 3)
        )
        # Wilson and Hilferty's quantile of a gamma distribution with that skewness.
        z, g = special.ndtri((1 + confidence) / 2), skew.clip(-2, 2) / 6
        step = g * (z - g)
        quantile = (z - g) * (1 + step + step**2 / 3)
        return shift + np.sqrt(variance / (n + 2)) * quantile
