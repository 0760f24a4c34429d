"""Counter-based random numbers, keyed by seed, purpose, round and device.

A NumPy generator's draws depend on all the draws before. These do not, so a device
gets the same numbers alone in its process as in a batch of thousands.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri


class Purpose(IntEnum):
    VECTOR = 0
    DROPOUT = 1
    NEGATIVE = 2
    SUM_NOISE = 3
    COUNT_NOISE = 4
    FRESH_NOISE = 5


def uniform(*keys: ArrayLike) -> np.ndarray:
    """Hash whole numbers, broadcast together, to numbers strictly between 0 and 1."""
    state = np.zeros(1, dtype=np.uint64)
    for key in keys:  # one step of SplitMix64 for each
        state = state + np.asarray(key).astype(np.uint64) + 0x9E3779B97F4A7C15
        state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9
        state = (state ^ (state >> 27)) * 0x94D049BB133111EB
        state ^= state >> 31
    return ((state >> 12) + 0.5) / 2**52


def normal(*keys: ArrayLike) -> np.ndarray:
    """Hash whole numbers, broadcast together, to standard normal numbers."""
    return ndtri(uniform(*keys))
