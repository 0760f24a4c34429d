"""An audit's conclusions and warnings, as sentences."""

from collections.abc import Iterator
from math import isnan
from typing import Any

import numpy as np
from scipy import special

from course_utils.audit.comparison import GroupComparison
from course_utils.audit.counts import ByGroup
from course_utils.audit.gaps import Gap, comparable, shared_confidence
from course_utils.audit.intervals.estimate import Estimate
from course_utils.audit.intervals.samples import pair_confidence
from course_utils.audit.intervals.shares import Shares
from course_utils.audit.measures import BINARY, MEASURES, Task
from course_utils.audit.outputs import sample_of
from course_utils.audit.planning import people_needed
from course_utils.common.wording import counted, listing

_NO_DENOMINATOR = {
    "tpr": ("no positive labels", "the true positive and false negative rates are"),
    "fpr": ("no negative labels", "the false positive rate is"),
    "ppv": (
        "no positive predictions",
        "the positive predictive value and the false discovery rate are",
    ),
}


def title(name: str) -> str:
    """The name of a gap or a measure, as a heading."""
    is_plain = name in MEASURES and name not in BINARY.measures
    return (MEASURES[name].title if is_plain else name.replace("_", " ")).capitalize()


def percent(value: float, low: float, high: float) -> str:
    """Write a share with its interval.

    >>> percent(0.375, 0.085, 0.755)
    '37.5% (8.5% to 75.5%)'
    """
    return "undefined" if isnan(value) else f"{value:.1%} ({low:.1%} to {high:.1%})"


def amounts(*numbers: Any, sign: str = "", scale: float = 0) -> list[str]:
    """Write numbers that are not shares, to the decimals that tell them apart.

    The numbers of one column share their decimals if they are given one `scale`.

    >>> amounts(1234.567, 1200.1, 1290.9), amounts(0.01234, sign="+")
    (['1,234.6', '1,200.1', '1,290.9'], ['+0.0123'])
    """
    scale = scale or np.ptp(numbers) or abs(numbers[0]) or 1
    places = int(np.clip(2 - np.floor(np.log10(scale)), 0, 12))
    return [f"{number:{sign}z,.{places}f}" for number in numbers]


def distance(size: float, measure: Any) -> str:
    """Write a tolerance or a difference: in percentage points, if between shares."""
    return f"{100 * size:g} points" if MEASURES[measure].is_share else f"{size:,.10g}"


def interval(estimate: Gap | Estimate, measure: Any, sign: str = "") -> str:
    """Write a gap, or with `sign` "+" a change, and its interval."""
    numbers = [float(one) for one in (estimate.value, estimate.low, estimate.high)]
    if np.isnan(numbers).any():
        return "undefined"
    if MEASURES[measure].is_share:
        value, low, high = (f"{100 * number:{sign}z.1f}" for number in numbers)
        return f"{value} points ({low} to {high})"
    return "{} ({} to {})".format(*amounts(*numbers, sign=sign))


def points(gap: Gap) -> str:
    """Write a gap with its interval: in percentage points, if it is between shares."""
    return interval(gap, gap.rate)


def finding(comparison: GroupComparison, definition: str, tolerance: float) -> str:
    """Return a sentence that explains one gap's verdict."""
    gap = comparison.gaps[definition]
    limit = (
        f"the tolerance of {distance(tolerance, comparison.task.gaps[definition][0])}"
    )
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
    side = gap.answers(tolerance)["against_tolerance"]
    size = "may be above or below" if side == "unresolved" else f"is {side}"
    return (
        f"A gap is shown: {_evidence(comparison, definition)}. The gap {size} {limit}."
    )


def _evidence(comparison: GroupComparison, definition: str) -> str:
    gap, surest = comparison.gaps[definition], comparison.evidence(definition)
    assert surest and surest.rate and gap.rate
    words = (
        f"the {MEASURES[surest.rate].title} is higher for {surest.highest} than "
        f"for {surest.lowest}"
    )
    if surest.value == gap.value:
        return words
    return (
        f"{words}, by {points(surest).partition(' (')[0]}. The largest difference, in "
        f"the {MEASURES[gap.rate].title} of {gap.highest} and {gap.lowest}, is "
        "less sure"
    )


def change_in_words(change: Estimate, measure: str) -> str:
    """Say how a gap has changed from the old model's."""
    verdict = "has narrowed" if change.high < 0 else "is not shown to have changed"
    verdict = "has widened" if change.low > 0 else verdict
    return f"Against the old model the gap {verdict}: {interval(change, measure, '+')}."


def needed_per_group(
    comparison: GroupComparison, definition: str, tolerance: float
) -> int:
    """Return the group size that would give a verdict at these rates, to 2 figures."""
    rates = comparison.task.gaps[definition]
    confidence = shared_confidence(comparison.confidence, rates)
    needed = max(
        _needed_for(comparison.counts, rate, tolerance, confidence) for rate in rates
    )
    step = 10 ** max(len(str(int(needed))) - 2, 0)
    return int(np.ceil(needed / step) * step)


def _needed_for(counts: ByGroup, rate: str, tolerance: float, level: float) -> float:
    groups, sample = comparable(counts, rate)
    if not isinstance(sample, Shares):
        z = special.ndtri((1 + pair_confidence(len(groups), level)) / 2)
        normal = (
            8 * np.average(sample.spread, weights=sample.size) * (z / tolerance) ** 2
        )
        return max(float(normal), 2.0 * sample.size.min())
    of_all = "selection_rate" if rate in BINARY.measures else rate
    everyone = comparable(counts, of_all)[1].size.sum()
    pooled = float(np.average(sample.value, weights=sample.size))
    in_denominator = people_needed(
        pooled, tolerance=tolerance, groups=len(groups), confidence=level
    )
    return float(in_denominator * everyone / sample.size.sum())


def cautions(attribute: str, counts: ByGroup, task: Task = BINARY) -> Iterator[str]:
    """Yield a warning for the rows and groups that the gaps leave out."""
    if unnamed := counts.rows[~counts.named].sum():
        yield (
            f"{attribute!r} is blank in {counted(unnamed, 'row')}, shown as the group "
            "(missing), which enters no gap."
        )
    no_weight = {task.compared[0]: ("no weight", "every rate is")}
    for rate, (cause, undefined) in (no_weight | _NO_DENOMINATOR).items():
        if rate not in task.measures:
            continue
        empty = counts.named & np.isnan(sample_of(counts, rate).value)
        if empty.any():
            groups = listing(np.compress(empty, counts.groups), most=len(empty))
            yield (
                f"In {attribute!r}, {undefined} undefined for {groups} ({cause}) "
                "and left out of the gaps."
            )
