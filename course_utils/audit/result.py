"""The result of an audit, and the tables that it can be read as."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from course_utils.audit.comparison import GroupComparison
from course_utils.audit.display import Section, as_html, as_text
from course_utils.audit.export import confusion_matrix, export, indexed
from course_utils.audit.findings import finding, percent, points, title
from course_utils.audit.intervals.estimate import Estimate
from course_utils.audit.rates import COMPARED_RATES, RATES
from course_utils.common.choices import check_choice, choose
from course_utils.common.wording import counted

_SUMMARISED = ("demographic_parity", "equalized_odds", "predictive_parity")


@dataclass(frozen=True, repr=False, eq=False)
class Audit:
    """The result of `audit`. Group names are text, and what is undefined is NaN.

    Attributes
    ----------
    rows, dropped_rows
        How many rows were audited, and how many had no label or prediction.
    positive
        The positive class, as the data spells it.
    confidence, tolerance
        As given to `audit`.
    warnings
        A sentence for each thing that was left out, merged or in doubt.
    """

    _comparisons: dict[str, GroupComparison]
    rows: int
    dropped_rows: int
    positive: str
    confidence: float
    tolerance: float
    warnings: tuple[str, ...]

    @property
    def references(self) -> dict[str, str]:
        """Each attribute's reference group."""
        return {name: each.reference for name, each in self._comparisons.items()}

    @cached_property
    def by_group(self) -> pd.DataFrame:
        """By (attribute, group): n, tp, fp, fn, tn, and each rate with its limits."""
        rows = {}
        for attribute, each in self._comparisons.items():
            for i, group in enumerate(each.counts.groups):
                row = rows[attribute, group] = confusion_matrix(each.counts, i)
                for name, rate in each.rates.items():
                    row |= rate.at(i).named(name)
        return indexed(rows, ["attribute", "group"])

    @cached_property
    def gaps(self) -> pd.DataFrame:
        """By (attribute, gap): the largest rate minus the smallest, and a verdict."""
        rows = {
            (attribute, name): vars(gap) | {"verdict": gap.verdict(self.tolerance)}
            for attribute, each in self._comparisons.items()
            for name, gap in each.gaps.items()
        }
        return indexed(rows, ["attribute", "gap"])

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
        return (
            f"{counted(self.rows, 'row')}. The positive class is {self.positive!r}. "
            f"Brackets hold {100 * self.confidence:g}% intervals."
        )

    def conclusions(self, attribute: str) -> list[tuple[str, str]]:
        """Return each gap's name and size as a heading, with its finding."""
        gaps = choose("attribute", attribute, self._comparisons).gaps
        return [
            (f"{title(name)}: {points(gaps[name])}", sentence)
            for name, sentence in self.findings.loc[attribute].items()
        ]

    def table(self, *rates: str, attribute: str | None = None) -> pd.DataFrame:
        """Return rates as text, each with its counts and its interval.

        The default rates are those that the gaps compare. With an `attribute`,
        the table is indexed by group alone.
        """
        rows = {
            (name, group): {
                rate: _rate_in_words(each, rate, i) for rate in rates or COMPARED_RATES
            }
            for name, each in self._comparisons.items()
            for i, group in enumerate(each.counts.groups)
        }
        return self._select(indexed(rows, ["attribute", "group"]), attribute)

    def gap_table(self, *, attribute: str | None = None) -> pd.DataFrame:
        """Return the gaps as text, in percentage points."""
        rows = {
            (name, title(definition)): {
                "size": points(gap),
                "highest": gap.highest or "",
                "lowest": gap.lowest or "",
                "verdict": gap.verdict(self.tolerance),
            }
            for name, each in self._comparisons.items()
            for definition, gap in each.gaps.items()
        }
        return self._select(indexed(rows, ["attribute", "gap"]), attribute)

    def summary(self) -> pd.DataFrame:
        """Return a row per attribute: three gaps, then their limits."""
        rows = []
        for attribute, each in self._comparisons.items():
            gaps = {f"{name}_diff": each.gaps[name] for name in _SUMMARISED}
            row: dict[str, Any] = {"sensitive_feature": attribute}
            row |= {name: gap.value for name, gap in gaps.items()}
            for name, gap in gaps.items():
                row |= {f"{name}_low": gap.low, f"{name}_high": gap.high}
            rows.append(row)
        return pd.DataFrame(rows)

    def to_dict(self) -> dict[str, Any]:
        """Return plain values: the JSON that `faircourse audit` can print."""
        return {
            "format": 1,
            "rows": self.rows,
            "dropped_rows": self.dropped_rows,
            "positive": self.positive,
            "confidence": self.confidence,
            "tolerance": self.tolerance,
            "warnings": list(self.warnings),
            "attributes": {
                name: export(each, self.tolerance)
                for name, each in self._comparisons.items()
            },
        }

    def __repr__(self) -> str:
        return as_text(self.preamble, self._sections(), self.warnings)

    def _repr_html_(self) -> str:
        return as_html(self.preamble, self._sections(), self.warnings)

    def _sections(self) -> list[Section]:
        return [
            Section(name, self.table(attribute=name), self.conclusions(name))
            for name in self._comparisons
        ]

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


def _rate_in_words(comparison: GroupComparison, rate: str, group: int) -> str:
    totals = choose("rate", rate, RATES).totals(comparison.counts)
    hits, among = (each[group] for each in totals)
    if among == 0:
        return "undefined (0 of 0)"
    places = 2 if comparison.counts.cells.dtype.kind == "f" else 0
    share = percent(*map(float, comparison.rates[rate].at(group)))
    return f"{hits:,.{places}f} of {among:,.{places}f} = {share}"
