"""One attribute of an audit, read for the page: its surest pairs, and its numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from course_utils.audit.comparison import GroupComparison
from course_utils.audit.counts import Counts
from course_utils.audit.findings import amounts
from course_utils.audit.gaps import Gap, established_pairs, largest_gap
from course_utils.audit.intervals.estimate import Estimate
from course_utils.audit.measures import MEASURES
from course_utils.audit.rates import RATES
from course_utils.common.wording import counted
from course_utils.report.audit_terms import Terms

MOST_PAIRS = 6
_MOST_GROUPS = 24
_LARGEST_GROUPS = 8


class Written(NamedTuple):
    """A number and its interval, as text. An undefined number has no interval."""

    value: str = "undefined"
    interval: str = ""


def written(estimate: Estimate | Gap, form: str) -> Written:
    """Write an estimate in a format such as ".1%".

    >>> written(Gap(0.375, 0.085, 0.755), ".1%")
    Written(value='37.5%', interval='8.5% to 75.5%')
    """
    numbers = [float(one) for one in (estimate.value, estimate.low, estimate.high)]
    if np.isnan(numbers).any():
        return Written()
    texts = (
        amounts(*numbers, sign=form)
        if form in ("", "+")
        else [format(number, form) for number in numbers]
    )
    value, low, high = (text.replace("inf", "∞") for text in texts)
    return Written(value, f"{low} to {high}")


def apart(estimate: Estimate | Gap, measure: str, sign: str = "") -> Written:
    """Write a difference: in percentage points, if it is between shares."""
    if not MEASURES[measure].is_share:
        return written(estimate, sign)
    value, interval = written(estimate, f"{sign}z.1%")
    return Written(value.replace("%", " points"), interval.replace("%", ""))


@dataclass(frozen=True)
class AttributeView:
    """What the page needs to know of one attribute, computed on demand."""

    terms: Terms
    name: str

    @property
    def comparison(self) -> GroupComparison:
        return self.terms.result.comparisons[self.name]

    @property
    def groups(self) -> list[str]:
        return self.comparison.counts.groups

    @cached_property
    def gaps(self) -> dict[str, Gap]:
        """Each measure's own gap, so that the halves of equalized odds are apart."""
        each = self.comparison
        return {
            measure: largest_gap(each.counts, [measure], each.confidence)
            for measure in each.task.compared
        }

    @cached_property
    def pairs(self) -> dict[str, list[Gap]]:
        """Each measure's surest pairs, and the two largest groups if they differ."""
        each, chosen = self.comparison, {}
        for measure in each.task.compared:
            pairs = established_pairs(each.counts, measure, each.confidence)
            chosen[measure] = list(islice(pairs, MOST_PAIRS))
            if not any(map(self.is_of_largest, chosen[measure])):
                chosen[measure] += islice(filter(self.is_of_largest, pairs), 1)
        return chosen

    @property
    def established(self) -> list[Gap]:
        """The surest pair of each measure that has one, highest lower limit first."""
        surest = (pairs[0] for pairs in self.pairs.values() if pairs)
        return sorted(surest, key=lambda pair: -pair.low)

    @property
    def strength(self) -> float:
        """The highest lower limit of any difference, for putting findings in order."""
        return max((pair.low for pair in self.established), default=0)

    @cached_property
    def by_size(self) -> list[str]:
        counts = self.comparison.counts
        order = np.argsort(-counts.rows, kind="stable")
        return [counts.groups[i] for i in order[counts.named[order]]]

    def is_of_largest(self, pair: Gap) -> bool:
        return {pair.highest, pair.lowest} == set(self.by_size[:2])

    @property
    def is_crowded(self) -> bool:
        return len(self.groups) > _MOST_GROUPS

    def featured(self, measure: str) -> list[str]:
        """Every group; or of very many, the largest and those in the surest pairs."""
        if not self.is_crowded:
            return self.groups
        kept = {g for pair in self.pairs[measure] for g in (pair.highest, pair.lowest)}
        kept |= {self.comparison.reference, *self.by_size[:_LARGEST_GROUPS]}
        return [group for group in self.groups if group in kept]

    def estimate(self, measure: str, group: Any) -> Written:
        estimate = self.comparison.estimates[measure].at(self.groups.index(group))
        if measure == "impact_ratio":
            is_left_out = group in self.comparison.unrated
            return Written("left out") if is_left_out else written(estimate, ".3f")
        return written(estimate, ".1%" if MEASURES[measure].is_share else "")

    def against_reference(self, measure: str, group: str) -> Iterator[Written]:
        """A group's difference from the reference, then its ratio if that has sense."""
        each, at = self.comparison, self.groups.index(group)
        yield apart(each.differences[measure].at(at), measure, "+")
        if measure in each.ratios:
            value, interval = written(each.ratios[measure].at(at), ".2f")
            if interval:
                yield Written(f"{value} times", interval)

    def rows(self, group: Any) -> int:
        return int(self.comparison.counts.rows[self.groups.index(group)])

    def tally(self, measure: str, group: Any) -> tuple[int, int] | None:
        """A rate's numerator and denominator, unless they are sums of weights."""
        counts = self.comparison.counts
        if not isinstance(counts, Counts) or counts.cells.dtype.kind == "f":
            return None
        hits, among = RATES[measure].totals(counts)
        return int(hits[self.groups.index(group)]), int(among[self.groups.index(group)])

    def basis(self, measure: str, group: Any) -> str:
        """How many rows an estimate rests on."""
        if tally := self.tally(measure, group):
            return "{:,} of {:,}".format(*tally)
        rows = counted(self.rows(group), "row")
        return (
            f"weighted, group of {rows}"
            if "weight" in self.terms.result.source
            else rows
        )

    def marks(self, measure: str) -> dict[str, list[float]]:
        """Each featured group's value and limits, in percent of an axis."""
        groups = self.featured(measure)
        at = [self.groups.index(group) for group in groups]
        numbers = np.array(self.comparison.estimates[measure].at(at)).T
        finite = numbers[np.isfinite(numbers)]
        if not finite.size:
            return {}
        start = 0 if MEASURES[measure].least == 0 else finite.min()
        places = (100 * (numbers - start) / (finite.max() - start or 1)).clip(0, 100)
        return {
            group: row.round(1).tolist()
            for group, row in zip(groups, places, strict=True)
            if not np.isnan(row).any()
        }
