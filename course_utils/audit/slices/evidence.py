"""How surely a slice is worse than the rest, and its rate after selection."""

from typing import Any

import numpy as np
from scipy import special

from course_utils.audit.intervals.estimate import Estimate, Floats
from course_utils.audit.intervals.shares import Shares

_GRID = 2001


def z_score(hits: Any, size: Any, other_hits: Any, other_size: Any) -> Floats:
    """The signed root of the likelihood ratio test that the first rate is the higher.

    Half a hit is moved to the other side. Its normal tail is then close to Fisher's
    exact test even for rare errors in small slices, where Pearson's is far too small.
    """
    hits, other_hits = np.maximum(hits - 0.5, 0), other_hits + np.minimum(hits, 0.5)
    apart = _fit(hits, size) + _fit(other_hits, other_size)
    gain = np.maximum(apart - _fit(hits + other_hits, size + other_size), 0)
    return np.sign(hits * other_size - other_hits * size) * np.sqrt(2 * gain)


def _fit(hits: Any, size: Any) -> Floats:
    """The binomial log likelihood at its maximum."""
    misses = np.maximum(size - hits, 0)
    return special.entr(size) - special.entr(hits) - special.entr(misses)


def spare_rate(value: Floats, size: Floats, bar: float) -> float:
    """How much lower the first of two rates could be, and still reach a z of `bar`."""
    rates = np.linspace(value[1], value[0], _GRID)
    z = z_score(rates * size[0], size[0], value[1] * size[1], size[1])
    return float(value[0] - np.interp(bar, z, rates))


def deflated(share: Shares, spare: float, bar: float, confidence: float) -> Estimate:
    """Estimate a rate that is reported only because it is above `value - spare`.

    The value is median-unbiased for a binomial truncated there, and the lower limit is
    that distribution's. Both fall without end for a slice that barely passes, so the
    value stops at the usual lower limit, and the limit at the one that holds for all
    slices at once. The upper limit is the usual one, which selection only makes safer.
    """
    value, size = share.value.item(), share.size_at(confidence).item()
    _, least, high = share.limits(confidence).at(0)
    hits = value * size
    floor = special.betaincinv(hits, size - hits + 1, special.ndtr(-bar))
    rates = np.linspace(floor, high, _GRID)

    def at_least(count: float) -> Floats:
        return special.betainc(count, size - count + 1, rates)

    selected = at_least(max(hits - spare * size, 0) + 0.5)
    low = np.interp((1 - confidence) / 2, at_least(hits) / selected, rates)
    beyond = at_least(hits + 0.5)
    luck = np.interp(0.5, beyond, rates) - np.interp(0.5, beyond / selected, rates)
    return Estimate(np.maximum(value - luck.round(6), least), np.asarray(low), high)
