"""Repeatable results from libraries that draw on NumPy's global generator."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


@contextmanager
def global_seed(seed: int | None) -> Iterator[None]:
    """Seed NumPy's global generator, which AIF360 and Captum use, then put it back."""
    state = np.random.get_state()  # noqa: NPY002
    np.random.seed(seed)  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(state)  # noqa: NPY002
