"""An audit in plain sentences: who is worse off, in what, by how much, how surely."""

from collections.abc import Sequence
from itertools import islice
from math import isinf, isnan
from typing import NamedTuple

from course_utils.audit.findings import title
from course_utils.audit.gaps import Gap, largest_gap
from course_utils.audit.intervals.estimate import Estimate
from course_utils.report.audit_terms import quoted
from course_utils.report.audit_view import AttributeView, apart

_MOST_FINDINGS = 3
_SIDES = {
    "above": "is above",
    "below": "is below",
    "unresolved": "may be above or below",
}


class Finding(NamedTuple):
    claim: str
    evidence: str


_NO_CLASS = Finding(
    "No single class shows a difference, once the number of classes is allowed for.",
    "That does not mean that the groups are treated alike: see each class below.",
)


def opening(views: Sequence[AttributeView]) -> list[Finding]:
    """The surest attribute's main findings, and one for each other attribute."""
    first, *others = sorted(views, key=lambda view: -view.strength)
    return [*findings(first)[:_MOST_FINDINGS], *(findings(view)[0] for view in others)]


def findings(view: AttributeView) -> list[Finding]:
    """A finding for each measure that differs, surest first, or one that none does."""
    found = [finding(view, str(pair.rate)) for pair in view.established]
    return found or [_nothing_established(view)]


def finding(view: AttributeView, measure: str) -> Finding:
    """Describe the surest pair in a measure, and the two largest groups beside it."""
    terms, (pair, *others) = view.terms, view.pairs[measure]
    meaning = terms.meaning(measure)
    is_turned = meaning.harm == "effect" and terms.effect == "helps"
    first, second = _in_order(pair, is_turned)
    does = meaning.lower if is_turned else meaning.higher
    one, other = f"the {quoted(first)} group", f"the {quoted(second)} group"
    if meaning.harm == "error":
        claim = f"{one} is served less well than {other}: it {does}"
    elif meaning.harm and terms.effect:
        claim = f"{one} is worse off than {other}: it {does}"
    else:
        claim = f"{one} {does} than {other}"

    ours, theirs = (
        f"{view.estimate(measure, group).value} ({view.basis(measure, group)})"
        for group in (first, second)
    )
    size = apart(pair, measure)
    side = _SIDES[pair.answers(terms.result.tolerance)["against_tolerance"]]
    evidence = (
        f"Its {terms.title(measure)} is {ours}, against {theirs}. The difference is "
        f"{size.value}, with a {terms.confidence} interval of {size.interval}, and "
        f"{side} the tolerance of {terms.tolerance(measure)}."
    )
    for largest in filter(view.is_of_largest, others):
        ours, theirs = (
            f"{view.estimate(measure, group).value} for {quoted(group)}"
            for group in _in_order(largest, is_turned)
        )
        size = apart(largest, measure)
        evidence += (
            f" The two largest groups differ too: {ours}, against {theirs}, which is "
            f"{size.value} apart ({size.interval})."
        )
    return Finding(f"By {quoted(view.name)}, {claim}{meaning.among}.", evidence)


def _in_order(pair: Gap, is_turned: bool) -> tuple[str | None, str | None]:
    return (pair.lowest, pair.highest) if is_turned else (pair.highest, pair.lowest)


def _nothing_established(view: AttributeView) -> Finding:
    terms, by = view.terms, f"By {quoted(view.name)}"
    gaps = {name: gap for name, gap in view.gaps.items() if not isnan(gap.value)}
    if not gaps:
        return Finding(
            f"{by}, nothing can be compared.", "Fewer than two groups have the data."
        )
    measure, widest = max(gaps.items(), key=lambda item: item[1].high)
    tolerance = f"the tolerance of {terms.tolerance(measure)}"
    if widest.high < terms.result.tolerance:
        evidence = (
            f"Every gap that can be measured is below {tolerance}. That does not mean "
            "that the model is fair in ways that this page does not measure."
        )
    else:
        most = apart(Gap(widest.high, widest.low, widest.high), measure).value
        evidence = (
            "That does not mean that the groups are treated alike. There are too few "
            f"people to tell: the gap in the {terms.title(measure)} could be zero, or "
            f"{'of any size' if isinf(widest.high) else f'as large as {most}'}, which "
            f"is above {tolerance}."
        )
    what = f" in the {terms.title(measure)}" if len(view.gaps) == 1 else ""
    return Finding(f"{by}, no difference{what} is established.", evidence)


def opening_for_classes(
    overall: Sequence[AttributeView], classes: Sequence[AttributeView]
) -> list[Finding]:
    """The error rate, then the classes that differ even allowing for their number."""
    looks = sum(len(view.gaps) for view in classes)

    def stands_out(view: AttributeView) -> bool:
        each, surest = view.comparison, view.established[:1]
        confidence = 1 - (1 - each.confidence) / looks
        return any(
            largest_gap(each.counts, [str(pair.rate)], confidence).low > 0
            for pair in surest
        )

    ordered = sorted(classes, key=lambda view: -view.strength)
    leading = [*islice(filter(stands_out, ordered), _MOST_FINDINGS - 1)]
    found = [findings(view)[0] for view in (*overall, *leading)]
    return found if leading else [*found, _NO_CLASS]


def gap_name(view: AttributeView, gap: str) -> str:
    """Name a gap by what it compares, as "gap in the selection rate"."""
    measures = view.terms.result.task.gaps[gap]
    if len(measures) > 1:
        return f"gap in {title(gap).lower()}"
    return f"gap in the {view.terms.title(measures[0])}"


def change(view: AttributeView) -> str:
    """Say which gaps differ from the old model's, and the surest one's change."""
    result, changes = view.terms.result, view.comparison.changes
    old = quoted(result.source["against"])
    start = f"By {quoted(view.name)}, compared with the old model in {old},"
    margins = {gap: float(max(one.low, -one.high)) for gap, one in changes.items()}
    moved = sorted(
        (gap for gap in margins if margins[gap] > 0), key=lambda gap: -margins[gap]
    )
    if not moved:
        return f"{start} no gap is shown to have changed."
    (gap, *others), surest = moved, changes[moved[0]]
    size = apart(surest, result.task.gaps[gap][0], "+")
    sentences = [
        f"{start} the {gap_name(view, gap)} has {_direction(surest)}: a change of "
        f"{size.value} ({size.interval}).",
        *(f"The {gap_name(view, g)} has {_direction(changes[g])}." for g in others),
    ]
    return " ".join(sentences)


def _direction(change: Estimate) -> str:
    return "widened" if change.low > 0 else "narrowed"


def recurrence(view: AttributeView) -> str:
    """Say which gap is established in the most periods, and in how many."""
    result = view.terms.result
    periods = [one.comparisons[view.name].gaps for one in result.by.values()]
    times = {gap: sum(p[gap].low > 0 for p in periods) for gap in result.task.gaps}
    gap = max(times, key=times.__getitem__)
    often = f"the {gap_name(view, gap)} is established in {times[gap]}"
    return (
        f"The audit was repeated for each of the {len(periods)} values of "
        f"{quoted(result.source['by'])}. By {quoted(view.name)}, "
        f"{often if times[gap] else 'no gap is established in any'} of them."
    )
