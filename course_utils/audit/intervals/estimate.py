"""A value with its confidence limits, and differences and ratios of such values."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Estimate(NamedTuple):
    """Point estimates with their confidence limits: three arrays of one shape."""

    value: Floats
    low: Floats
    high: Floats

    def at(self, index: Any) -> "Estimate":
        return Estimate(self.value[index], self.low[index], self.high[index])

    def named(self, name: str) -> dict[str, float]:
        """A single estimate as the columns `name`, `name_low` and `name_high`."""
        value, low, high = map(float, self)
        return {name: value, f"{name}_low": low, f"{name}_high": high}


def divide(top: Any, bottom: Any) -> Floats:
    """Divide, giving NaN where the denominator is zero."""
    return top / np.where(bottom > 0, bottom, np.nan)


def difference(a: Estimate, b: Estimate, correlation: Any = 0) -> Estimate:
    """Return a - b, by Newcombe's square-and-add rule."""

    def margin(first: Floats, second: Floats) -> Floats:
        return np.sqrt(first**2 + second**2 - 2 * correlation * first * second)

    value = a.value - b.value
    return Estimate(
        value,
        value - margin(a.value - a.low, b.high - b.value),
        value + margin(a.high - a.value, b.value - b.low),
    )


def ratio(a: Estimate, b: Estimate) -> Estimate:
    """Return a / b. Its limits are each r at which a - r * b has a limit of zero."""
    value = divide(a.value, b.value)
    low = np.where(value == 0, 0, divide(1, _upper_ratio(b, a)))
    return Estimate(value, np.where(np.isnan(value), np.nan, low), _upper_ratio(a, b))


def _upper_ratio(a: Estimate, b: Estimate) -> Floats:
    """The larger root of (a - r b)² = (a.high - a)² + r² (b - b.low)²."""
    product = a.value * b.value
    top = a.high * (2 * a.value - a.high)
    bottom = b.low * (2 * b.value - b.low)
    return divide(product + np.sqrt(np.maximum(product**2 - top * bottom, 0)), bottom)
