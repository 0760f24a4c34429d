"""An audit's conclusions and warnings, as sentences."""

from collections.abc import Iterator
from math import isnan

import numpy as np

from course_utils.audit.comparison import GroupComparison
from course_utils.audit.counts import Counts
from course_utils.audit.gaps import Gap, comparable, shared_confidence
from course_utils.audit.planning import people_needed
from course_utils.audit.rates import DEFINITIONS, RATES
from course_utils.common.wording import counted, listing

_NO_DENOMINATOR = {
    "selection_rate": ("no weight", "every rate is"),
    "tpr": ("no positive labels", "the true positive and false negative rates are"),
    "fpr": ("no negative labels", "the false positive rate is"),
    "ppv": (
        "no positive predictions",
        "the positive predictive value and the false discovery rate are",
    ),
}


def title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def percent(value: float, low: float, high: float) -> str:
    """Write a share with its interval.

    >>> percent(0.375, 0.085, 0.755)
    '37.5% (8.5% to 75.5%)'
    """
    return "undefined" if isnan(value) else f"{value:.1%} ({low:.1%} to {high:.1%})"


def points(gap: Gap) -> str:
    """Write a gap in percentage points, with its interval."""
    if isnan(gap.value):
        return "undefined"
    value, low, high = 100 * gap.value, 100 * gap.low, 100 * gap.high
    return f"{value:.1f} points ({low:.1f} to {high:.1f})"


def finding(comparison: GroupComparison, definition: str, tolerance: float) -> str:
    """Return a sentence that explains one gap's verdict."""
    gap = comparison.gaps[definition]
    limit = f"the tolerance of {100 * tolerance:g} points"
    match gap.verdict(tolerance):
        case "undefined":
            return "Undefined: fewer than two groups have the rate that it compares."
        case "bounded":
            return f"No gap is shown, and any gap is below {limit}."
        case "inconclusive":
            needed = needed_per_group(comparison, definition, tolerance)
            smallest = comparison.counts.rows[comparison.counts.named].min()
            return (
                f"Too few people to tell: the gap could be zero, or above {limit}. "
                f"About {needed:,} people in each group would settle it; the "
                f"smallest has {counted(smallest, 'row')}."
            )
    if gap.high < tolerance:
        size = f"The gap is below {limit}."
    elif gap.low > tolerance:
        size = f"The gap is above {limit}."
    else:
        size = f"The gap may be above or below {limit}."
    return f"A gap is shown: {_evidence(comparison, definition)}. {size}"


def _evidence(comparison: GroupComparison, definition: str) -> str:
    """Describe the pair with the highest lower limit: the extremes may be noise."""
    gap = comparison.gaps[definition]
    shown = [
        pair for rate in DEFINITIONS[definition] for pair in comparison.pairs[rate]
    ]
    surest = max(shown, key=lambda pair: pair.low)
    words = (
        f"the {RATES[str(surest.rate)].title} is higher for {surest.highest} than "
        f"for {surest.lowest}"
    )
    if surest.value == gap.value:
        return words
    return (
        f"{words}, by {100 * surest.value:.1f} points. The largest difference, in the "
        f"{RATES[str(gap.rate)].title} of {gap.highest} and {gap.lowest}, is less sure"
    )


def needed_per_group(
    comparison: GroupComparison, definition: str, tolerance: float
) -> int:
    """Return the group size that would give a verdict at these rates, to 2 figures."""
    rates = DEFINITIONS[definition]
    confidence = shared_confidence(comparison.confidence, rates)
    needed = max(
        _needed_for(comparison.counts, rate, tolerance, confidence) for rate in rates
    )
    step = 10 ** max(len(str(int(needed))) - 2, 0)
    return int(np.ceil(needed / step) * step)


def _needed_for(counts: Counts, rate: str, tolerance: float, level: float) -> float:
    groups, shares = comparable(counts, rate)
    everyone = comparable(counts, "selection_rate")[1].size.sum()
    pooled = float(np.average(shares.value, weights=shares.size))
    in_denominator = people_needed(
        pooled, tolerance=tolerance, groups=len(groups), confidence=level
    )
    return float(in_denominator * everyone / shares.size.sum())


def cautions(attribute: str, counts: Counts) -> Iterator[str]:
    """Yield a warning for the rows and groups that the gaps leave out."""
    if unnamed := counts.rows[~counts.named].sum():
        yield (
            f"{attribute!r} is blank in {counted(unnamed, 'row')}, shown as the group "
            "(missing), which enters no gap."
        )
    for rate, (cause, undefined) in _NO_DENOMINATOR.items():
        empty = counts.named & (RATES[rate].totals(counts)[1] == 0)
        if empty.any():
            groups = listing(np.compress(empty, counts.groups), most=len(empty))
            yield (
                f"In {attribute!r}, {undefined} undefined for {groups} ({cause}) "
                "and left out of the gaps."
            )
