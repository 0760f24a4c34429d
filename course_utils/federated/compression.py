"""Gradient compression: quantisation and pruning. Each row is one device's tensor."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.common.errors import InputError


def quantise(
    values: ArrayLike, bits: int, rng: np.random.Generator, *, sign_bit: bool = False
) -> np.ndarray:
    """Round each row stochastically, without bias, to 2**bits evenly spaced levels.

    The levels run from the row's least value to its greatest. With `sign_bit` the
    sign travels apart and the levels run from 0 to the greatest size, so 0 stays 0.

    >>> quantise([-3.0, 0.0, 1.0], 2, np.random.default_rng(0), sign_bit=True).tolist()
    [-3.0, 0.0, 1.0]
    """
    if bits not in range(1, 33):
        raise InputError(f"Cannot round to {bits} bits. Choose from 1 to 32.")
    values = np.asarray(values, dtype=float)
    sent = np.abs(values) if sign_bit else values
    low = 0.0 if sign_bit else sent.min(axis=-1, keepdims=True)
    step = (sent.max(axis=-1, keepdims=True) - low) / (2**bits - 1)
    levels = sent - low
    levels /= np.where(step > 0, step, 1)
    levels += rng.random(values.shape)  # so the floor goes up as often as it should
    np.floor(levels, out=levels)
    levels *= step
    levels += low
    return np.copysign(levels, values, out=levels) if sign_bit else levels


def prune(values: np.ndarray, share: float, rng: np.random.Generator) -> np.ndarray:
    """Zero each entry with chance `share`. The rest are not scaled up."""
    return values * (rng.random(values.shape) >= share)
