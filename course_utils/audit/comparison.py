"""The estimates, gaps, differences and ratios of one sensitive attribute's groups."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from course_utils.audit.counts import ByGroup
from course_utils.audit.gaps import Gap, established_pairs, largest_gap
from course_utils.audit.intervals.estimate import Estimate, difference, ratio
from course_utils.audit.intervals.samples import Sample
from course_utils.audit.measures import BINARY, MEASURES, UNLABELLED, Task
from course_utils.audit.outputs import sample_of


@dataclass(frozen=True)
class GroupComparison:
    """The estimates for one attribute, computed on demand, with an entry per group.

    `changes` has each gap's change from an old model, if there is one. The groups in
    `unrated` are left out of the impact ratios.
    """

    counts: ByGroup
    reference: str
    confidence: float
    task: Task = BINARY
    changes: Mapping[str, Estimate] = field(default_factory=dict)
    unrated: Collection[str] = ()

    @cached_property
    def samples(self) -> dict[str, Sample]:
        return {name: sample_of(self.counts, name) for name in self.task.measures}

    @cached_property
    def rates(self) -> dict[str, Estimate]:
        return {name: one.limits(self.confidence) for name, one in self.samples.items()}

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """All that is reported of each group."""
        if self.task is not UNLABELLED:
            return self.rates
        return self.rates | {"impact_ratio": self._impact_ratios()}

    @cached_property
    def gaps(self) -> dict[str, Gap]:
        return {
            name: largest_gap(self.counts, rates, self.confidence)
            for name, rates in self.task.gaps.items()
        }

    @cached_property
    def pairs(self) -> dict[str, list[Gap]]:
        return {
            rate: list(established_pairs(self.counts, rate, self.confidence))
            for rate in self.task.compared
        }

    def evidence(self, gap: str) -> Gap | None:
        """The pair behind a verdict of "shown": the one with the highest lower limit.

        It need not be the pair that is furthest apart, which may be noise.
        """
        shown = (pair for rate in self.task.gaps[gap] for pair in self.pairs[rate])
        surest = max(shown, key=lambda pair: pair.low, default=None)
        return surest if self.gaps[gap].low > 0 else None

    @cached_property
    def differences(self) -> dict[str, Estimate]:
        at = self.counts.groups.index(self.reference)
        return {
            name: self._exact_for_reference(
                difference(rate, rate.at(at), self.samples[name].correlation_with(at))
            )
            for name, rate in self.rates.items()
        }

    @cached_property
    def ratios(self) -> dict[str, Estimate]:
        at = self.counts.groups.index(self.reference)
        return {
            name: self._exact_for_reference(ratio(rate, rate.at(at)))
            for name, rate in self.rates.items()
            if MEASURES[name].least == 0
        }

    def _exact_for_reference(self, contrast: Estimate) -> Estimate:
        """A group differs from itself by exactly nothing."""
        itself = np.array(self.counts.groups) == self.reference
        value, low, high = contrast
        return Estimate(value, *np.where(itself, value, [low, high]))

    def _impact_ratios(self) -> Estimate:
        """Each rate over the highest, which is the least of its ratios to every rate.

        The lower limit needs only the ratio to the truly highest rate to hold. The
        upper limit searches all the other groups, and so shares its error among them.
        """
        sample = self.samples["selection_rate"]
        rated = self.counts.named & ~np.isin(self.counts.groups, list(self.unrated))
        rivals = rated & ~np.eye(len(rated), dtype=bool)

        def least_ratio(confidence: float) -> Estimate:
            limits = sample.limits(confidence)
            table = ratio(limits.at(np.s_[:, None]), limits.at(np.s_[None, :]))
            least = np.fmin.reduce(np.where(rivals, table, np.nan), axis=-1, initial=1)
            is_defined = (
                rated & ~np.isnan(sample.value) & (sample.value[rated] > 0).any()
            )
            return Estimate(*np.where(is_defined, least, np.nan))

        shared = 1 - (1 - self.confidence) / max(rated.sum() - 1, 1)
        return least_ratio(self.confidence)._replace(high=least_ratio(shared).high)
