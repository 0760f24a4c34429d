"""Sample sizes: how many people an audit needs to reach a verdict."""

import bisect

import numpy as np

from course_utils.audit.intervals.estimate import difference
from course_utils.audit.intervals.samples import pair_confidence
from course_utils.audit.intervals.shares import Shares
from course_utils.common.errors import InputError

_SIZES = range(1, 10**12)


def people_needed(
    rate: float, *, tolerance: float, groups: int = 2, confidence: float = 0.95
) -> int:
    """Return how many people each group needs for an audit to reach a verdict.

    At this size a gap's interval is narrower than `tolerance`, so it cannot hold
    both zero and the tolerance: the gap is either shown or bounded. A large gap
    is shown with far fewer.

    Parameters
    ----------
    rate
        Roughly what the rate is. A rate of 0.5 needs the most people.
    tolerance
        The largest gap that would not matter.
    groups
        How many groups will be compared.
    confidence
        The interval's confidence.

    Returns
    -------
    int
        People in the rate's denominator. For a true positive rate, that is
        people with a positive label, not people of any kind.

    Examples
    --------
    >>> people_needed(0.3, tolerance=0.1)
    672
    """
    check_fraction("tolerance", tolerance)
    check_fraction("confidence", confidence)
    if not 0 <= rate <= 1 or groups < 2:
        raise InputError("Give a rate from 0 to 1, and two or more groups.")
    level = pair_confidence(groups, confidence)

    def is_enough(size: int) -> bool:
        limits = Shares(np.array(rate), np.array(float(size))).exact_limits(level)
        return bool(difference(limits, limits).high < tolerance / 2)

    return _SIZES.start + bisect.bisect_left(_SIZES, True, key=is_enough)


def check_fraction(name: str, value: float) -> None:
    if not 0 < value < 1:
        raise InputError(
            f"The {name} must lie between 0 and 1, not {value:g}. Write 5% as 0.05 "
            "and 95% as 0.95."
        )
