"""The result of an audit, and the tables that it can be read as."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from course_utils.audit.comparison import GroupComparison
from course_utils.audit.counts import Counts
from course_utils.audit.display import Section, as_html, as_text
from course_utils.audit.export import export, indexed, sizes
from course_utils.audit.findings import (
    amounts,
    change_in_words,
    finding,
    percent,
    points,
    title,
)
from course_utils.audit.gaps import Gap
from course_utils.audit.intervals.estimate import Estimate
from course_utils.audit.measures import BINARY, MEASURES, UNLABELLED, Task
from course_utils.audit.rates import RATES
from course_utils.common.choices import check_choice, choose
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.common.stores import FORMAT
from course_utils.common.wording import counted

_SUMMARISED = ("demographic_parity", "equalized_odds", "predictive_parity")
_INITIALS = {"tpr": "TPR: ", "fpr": "FPR: "}


@dataclass(frozen=True, repr=False, eq=False)
class Audit:
    """The result of an audit. Group names are text, and what is undefined is NaN.

    Attributes
    ----------
    rows, dropped_rows
        How many rows were audited, and how many had no label or prediction.
    positive
        The positive class, as the data spells it. Empty for numbers and rankings.
    confidence, tolerance
        As given to `audit`.
    warnings
        A sentence for each thing that was left out, merged or in doubt.
    by
        An audit for each period or place, in order, if `by` was given.
    source
        What was audited: the columns by their role, and any threshold or `top`.
    """

    _comparisons: dict[str, GroupComparison]
    rows: int
    dropped_rows: int
    positive: str
    confidence: float
    tolerance: float
    warnings: tuple[str, ...]
    by: Mapping[str, "Audit"] = field(default_factory=dict)
    source: Mapping[str, Any] = field(default_factory=dict)

    @property
    def comparisons(self) -> Mapping[str, GroupComparison]:
        """By attribute: the estimates behind every table, as arrays."""
        return self._comparisons

    @property
    def task(self) -> Task:
        """The kind of audit, with its measures and gaps."""
        return next(iter(self._comparisons.values())).task

    @property
    def references(self) -> dict[str, str]:
        """Each attribute's reference group."""
        return {name: each.reference for name, each in self._comparisons.items()}

    @cached_property
    def by_group(self) -> pd.DataFrame:
        """By (attribute, group): n, any counts, and each measure with its limits."""
        rows = {}
        for attribute, each in self._comparisons.items():
            for i, group in enumerate(each.counts.groups):
                row = rows[attribute, group] = sizes(each, i)
                for name, rate in each.estimates.items():
                    row |= rate.at(i).named(name)
        return indexed(rows, ["attribute", "group"])

    @cached_property
    def gaps(self) -> pd.DataFrame:
        """By (attribute, gap): the largest estimate minus the smallest, and verdicts.

        `differs` says whether a difference is established, and `against_tolerance` is
        "below", "above" or "unresolved". With an old model there is a `change` too.
        """
        rows = {
            (attribute, name): vars(gap)
            | {"verdict": gap.verdict(self.tolerance), **gap.answers(self.tolerance)}
            | (each.changes[name].named("change") if each.changes else {})
            for attribute, each in self._comparisons.items()
            for name, gap in each.gaps.items()
        }
        return indexed(rows, ["attribute", "gap"])

    @cached_property
    def trend(self) -> pd.DataFrame:
        """By (period, attribute, gap): the `gaps` of each audit in `by`."""
        if not self.by:
            raise InputError(f"There are no periods. Audit with {option('by')}.")
        return pd.concat({n: one.gaps for n, one in self.by.items()}, names=["period"])

    @cached_property
    def differences(self) -> pd.DataFrame:
        """By (attribute, group, rate): the group's rate minus the reference's."""
        return self._contrasts(lambda comparison: comparison.differences)

    @cached_property
    def ratios(self) -> pd.DataFrame:
        """By (attribute, group, rate): the group's rate over the reference's."""
        return self._contrasts(lambda comparison: comparison.ratios)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """By (attribute, rate): each pair of groups whose difference is shown."""
        rows = [
            {"attribute": attribute, **vars(pair)}
            for attribute, each in self._comparisons.items()
            for pairs in each.pairs.values()
            for pair in pairs
        ]
        columns = ["attribute", "rate", "highest", "lowest", *Estimate._fields]
        return pd.DataFrame(rows, columns=columns).set_index(["attribute", "rate"])

    @cached_property
    def findings(self) -> pd.Series:
        """By (attribute, gap): a sentence that explains the verdict."""
        sentences = [
            finding(self._comparisons[attribute], name, self.tolerance)
            for attribute, name in self.gaps.index
        ]
        return pd.Series(sentences, index=self.gaps.index, name="finding")

    @property
    def preamble(self) -> str:
        """The number of rows, the positive class and the confidence, in words."""
        positive = f" The positive class is {self.positive!r}." if self.positive else ""
        return (
            f"{counted(self.rows, 'row')}.{positive} "
            f"Brackets hold {100 * self.confidence:g}% intervals."
        )

    def conclusions(self, attribute: str) -> list[tuple[str, str]]:
        """Return each gap's name and size as a heading, with its finding."""
        each = choose("attribute", attribute, self._comparisons)
        sentences = self.findings.loc[attribute].to_dict()
        for name, change in each.changes.items():
            sentences[name] += f" {change_in_words(change, each.task.gaps[name][0])}"
        return [
            (f"{title(n)}: {points(each.gaps[n])}", sentences[n]) for n in sentences
        ]

    def table(self, *rates: str, attribute: str | None = None) -> pd.DataFrame:
        """Return measures as text, each with its interval, and a rate with its counts.

        The default ones are those that the gaps compare. With an `attribute`,
        the table is indexed by group alone.
        """
        usual = (*self.task.compared, *["impact_ratio"] * (self.task is UNLABELLED))
        rows = {
            (name, group): {rate: _in_words(each, rate, i) for rate in rates or usual}
            for name, each in self._comparisons.items()
            for i, group in enumerate(each.counts.groups)
        }
        return self._select(indexed(rows, ["attribute", "group"]), attribute)

    def gap_table(self, *, attribute: str | None = None) -> pd.DataFrame:
        """Return the gaps as text.

        `highest` and `lowest` are the groups furthest apart. `shown by` names the pair
        behind the verdict, which may be another.
        """
        rows = {
            (name, title(definition)): {
                "size": points(gap),
                "highest": gap.highest or "",
                "lowest": gap.lowest or "",
                "verdict": gap.verdict(self.tolerance),
                "shown by": _pair(each.evidence(definition)),
                "against tolerance": gap.answers(self.tolerance)["against_tolerance"],
            }
            for name, each in self._comparisons.items()
            for definition, gap in each.gaps.items()
        }
        return self._select(indexed(rows, ["attribute", "gap"]), attribute)

    def summary(self) -> pd.DataFrame:
        """Return a row per attribute: its main gaps, then their limits."""
        rows, names = [], _SUMMARISED if self.task is BINARY else self.task.gaps
        for attribute, each in self._comparisons.items():
            gaps = {f"{name}_diff": each.gaps[name] for name in names}
            row: dict[str, Any] = {"sensitive_feature": attribute}
            row |= {name: gap.value for name, gap in gaps.items()}
            for name, gap in gaps.items():
                row |= {f"{name}_low": gap.low, f"{name}_high": gap.high}
            rows.append(row)
        return pd.DataFrame(rows)

    def to_dict(self) -> dict[str, Any]:
        """Return plain values: the JSON that `faircourse audit` can print."""
        return {
            "format": FORMAT,
            "task": self.task.name,
            "source": dict(self.source),
            "rows": self.rows,
            "dropped_rows": self.dropped_rows,
            "positive": self.positive or None,
            "confidence": self.confidence,
            "tolerance": self.tolerance,
            "warnings": list(self.warnings),
            "attributes": {
                name: export(each, self.tolerance)
                for name, each in self._comparisons.items()
            },
        } | (
            {"by": {n: one._as_period() for n, one in self.by.items()}}
            if self.by
            else {}
        )

    def _as_period(self) -> dict[str, Any]:
        whole = self.to_dict()
        return {key: whole[key] for key in ("rows", "warnings", "attributes")}

    def __repr__(self) -> str:
        return as_text(self._opening(), self._sections(), self.warnings)

    def _repr_html_(self) -> str:
        return as_html(self._opening(), self._sections(), self.warnings)

    def _opening(self) -> str:
        """The preamble, and what was audited if it came from a file."""
        named = (
            f"{k} {v!r}" for k, v in self.source.items() if not isinstance(v, Mapping)
        )
        source = f" Audited: {', '.join(named)}." if "file" in self.source else ""
        return self.preamble + source

    def _sections(self) -> list[Section]:
        titles = {name: measure.title for name, measure in MEASURES.items()}
        titles["impact_ratio"] = "impact ratio"
        if "median" in self.source:
            titles["selection_rate"] = "scoring rate"
        return [
            Section(
                name,
                self.table(attribute=name).rename(columns=titles),
                [*self.conclusions(name), *self._by_period(name)],
            )
            for name in self._comparisons
        ]

    def _by_period(self, attribute: str) -> Iterator[tuple[str, str]]:
        for gap in self.task.gaps if self.by else ():
            sizes = (
                f"{period}: {points(one.comparisons[attribute].gaps[gap])}"
                for period, one in self.by.items()
            )
            yield (
                f"{title(gap)}, by {self.source.get('by', 'period')}",
                "; ".join(sizes),
            )

    def _contrasts(self, pick: Callable[..., dict[str, Estimate]]) -> pd.DataFrame:
        rows = {
            (attribute, group, rate): contrast.at(i)
            for attribute, each in self._comparisons.items()
            for i, group in enumerate(each.counts.groups)
            for rate, contrast in pick(each).items()
        }
        return indexed(rows, ["attribute", "group", "rate"])

    def _select(self, frame: pd.DataFrame, attribute: str | None) -> pd.DataFrame:
        if attribute is None:
            return frame
        check_choice("attribute", attribute, self._comparisons)
        return frame.loc[attribute].rename_axis(index={"group": attribute})


def _pair(pair: Gap | None) -> str:
    if pair is None:
        return ""
    name = _INITIALS.get(str(pair.rate), "")
    return f"{name}{pair.highest} > {pair.lowest}"


def _in_words(comparison: GroupComparison, measure: str, group: int) -> str:
    numbers = list(map(float, choose("rate", measure, comparison.estimates).at(group)))
    counts = comparison.counts
    if isinstance(counts, Counts) and measure in RATES:
        hits, among = (each[group] for each in RATES[measure].totals(counts))
        if among == 0:
            return "undefined (0 of 0)"
        if counts.cells.dtype.kind == "f":
            rows = counted(counts.rows[group], "row")
            return f"weighted, in {rows} = {percent(*numbers)}"
        return f"{hits:,.0f} of {among:,.0f} = {percent(*numbers)}"
    if np.isnan(numbers).any():
        return "undefined"
    if measure == "impact_ratio":
        return "{:.3f} ({:.3f} to {:.3f})".format(*numbers)
    if MEASURES[measure].is_share:
        return percent(*numbers)
    _, lows, highs = comparison.estimates[measure]
    return "{} ({} to {})".format(*amounts(*numbers, scale=np.nanmin(highs - lows)))
