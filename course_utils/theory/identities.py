"""The identities that link base rate, error rates and positive predictive value."""

import math
from typing import NamedTuple

from scipy.optimize import brentq

from course_utils.common.errors import InputError


class Rates(NamedTuple):
    """The three rates that Chouldechova's identity ties together, for one group."""

    fpr: float
    fnr: float
    ppv: float

    def largest_gap(self, other: "Rates") -> float:
        """The largest of the three differences; NaN if a PPV is undefined."""
        gaps = [abs(own - theirs) for own, theirs in zip(self, other, strict=True)]
        return math.nan if any(map(math.isnan, gaps)) else max(gaps)


def rates_from_errors(base_rate: float, *, fpr: float, fnr: float) -> Rates:
    """Return the error rates with the PPV that they imply: NaN if nobody is flagged.

    >>> rates_from_errors(0.5, fpr=0.25, fnr=0.25)
    Rates(fpr=0.25, fnr=0.25, ppv=0.75)
    """
    _check_shares(base_rate=base_rate, fpr=fpr, fnr=fnr)
    true_positives = base_rate * (1 - fnr)
    flagged = true_positives + (1 - base_rate) * fpr
    return Rates(fpr, fnr, true_positives / flagged if flagged else math.nan)


def implied_fpr(base_rate: float, *, ppv: float, fnr: float) -> float:
    """Return the FPR that Chouldechova's (2017) identity implies.

    A result above 1 means that no classifier has this PPV and FNR. It is NaN when
    there are no negatives, or when a PPV of 0 leaves the FPR free.

    >>> implied_fpr(0.5, ppv=0.75, fnr=0.25)
    0.25
    """
    _check_shares(base_rate=base_rate, ppv=ppv, fnr=fnr)
    if base_rate == 1 or ppv == 0:
        return math.nan
    return base_rate / (1 - base_rate) * (1 - ppv) / ppv * (1 - fnr)


def closest_match(target: Rates, *, base_rate: float) -> Rates:
    """Return the rates at this base rate whose largest gap from `target` is least.

    It assumes that any pair of error rates can be had, so no real score does better.

    >>> target = rates_from_errors(0.5, fpr=0.25, fnr=0.25)
    >>> round(closest_match(target, base_rate=0.3).largest_gap(target), 3)
    0.077
    """
    _check_shares(**target._asdict())
    if not 0 < base_rate < 1:
        raise InputError(f"base_rate is {base_rate}. Give one between 0 and 1.")
    same_errors = rates_from_errors(base_rate, fpr=target.fpr, fnr=target.fnr)
    # The PPV falls as either error rate rises, so both move the same way.
    direction = 1 if same_errors.ppv > target.ppv else -1

    def moved(step: float) -> Rates:
        fpr, fnr = (min(max(rate + direction * step, 0), 1) for rate in target[:2])
        return rates_from_errors(base_rate, fpr=fpr, fnr=fnr)

    def ppv_gap_beyond(step: float) -> float:
        return direction * (moved(step).ppv - target.ppv) - step

    return moved(brentq(ppv_gap_beyond, 0, 1))


def _check_shares(**shares: float) -> None:
    for name, share in shares.items():
        if not 0 <= share <= 1:
            raise InputError(f"{name} is {share}. Give a share from 0 to 1, like 0.25.")
