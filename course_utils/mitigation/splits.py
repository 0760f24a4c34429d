"""Random train, validation and test splits that keep each person's rows together."""

from typing import NamedTuple

import numpy as np

from course_utils.common.errors import InputError


class Split(NamedTuple):
    """Row positions, and a seed for whatever is fitted on them."""

    train: np.ndarray
    validation: np.ndarray
    test: np.ndarray
    seed: int


def draw_split(
    person: np.ndarray, *, test_size: float, validation_size: float, seed: list[int]
) -> Split:
    """Assign people, numbered from 0, to the three parts at random.

    It does not stratify: that would hide sampling error in the base rate from the
    intervals.
    """
    people = person.max() + 1
    test, validation = round(test_size * people), round(validation_size * people)
    if test < 1 or validation < 0 or test + validation >= people:
        raise InputError(
            f"A test_size of {test_size} and a validation_size of {validation_size} "
            f"leave nobody to test on or to train on, of {people:,} people. "
            "Both are shares: try 0.3 and 0.2."
        )
    rng = np.random.default_rng(seed)
    place = rng.permutation(people)[person]
    return Split(
        train=np.flatnonzero(place >= test + validation),
        validation=np.flatnonzero((place >= test) & (place < test + validation)),
        test=np.flatnonzero(place < test),
        seed=int(rng.integers(2**31)),
    )
