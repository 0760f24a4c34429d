"""The rates, gaps, differences and ratios of one sensitive attribute's groups."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from course_utils.audit.counts import Counts
from course_utils.audit.gaps import Gap, established_pairs, largest_gap
from course_utils.audit.intervals.estimate import Estimate, difference, ratio
from course_utils.audit.rates import COMPARED_RATES, DEFINITIONS, RATES


@dataclass(frozen=True)
class GroupComparison:
    """The estimates for one attribute, computed on demand, with an entry per group."""

    counts: Counts
    reference: str
    confidence: float

    @cached_property
    def rates(self) -> dict[str, Estimate]:
        return {
            name: rate.shares(self.counts).exact_limits(self.confidence)
            for name, rate in RATES.items()
        }

    @cached_property
    def gaps(self) -> dict[str, Gap]:
        return {
            name: largest_gap(self.counts, rates, self.confidence)
            for name, rates in DEFINITIONS.items()
        }

    @cached_property
    def pairs(self) -> dict[str, list[Gap]]:
        return {
            rate: list(established_pairs(self.counts, rate, self.confidence))
            for rate in COMPARED_RATES
        }

    @cached_property
    def differences(self) -> dict[str, Estimate]:
        return self._against_reference(difference)

    @cached_property
    def ratios(self) -> dict[str, Estimate]:
        return self._against_reference(ratio)

    def _against_reference(
        self, contrast: Callable[[Estimate, Estimate], Estimate]
    ) -> dict[str, Estimate]:
        reference = self.counts.groups.index(self.reference)
        itself = np.arange(len(self.counts.groups)) == reference
        contrasts = {}
        for name, rate in self.rates.items():
            value, low, high = contrast(rate, rate.at(reference))
            # A group differs from itself by exactly nothing.
            low, high = np.where(itself, value, [low, high])
            contrasts[name] = Estimate(value, low, high)
        return contrasts
