"""The result of `compare`, and the tables that it can be read as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from course_utils.audit.rates import DEFINITIONS, RATES
from course_utils.common.errors import InputError
from course_utils.common.wording import listing, unknown
from course_utils.mitigation.intervals import corrected_mean
from course_utils.mitigation.summary import COLUMNS, summarise
from course_utils.mitigation.trial import SCORES, Measure, Trial


@dataclass(frozen=True, repr=False, eq=False)
class Comparison:
    """What `compare` found. Whatever is undefined is NaN.

    A metric is a score (accuracy, balanced_accuracy, f1, precision, recall,
    fit_seconds), one of the audit's gaps, or one of its rates for a group. A gap
    is the largest minus the smallest of the groups' mean rates.

    Attributes
    ----------
    baseline
        The method that every `change` is measured from, split by split.
    confidence
        The confidence of every interval.
    """

    _trials: Mapping[str, Sequence[Trial]]
    _groups: Mapping[str, Sequence[str]]
    _overlap: float
    baseline: str
    confidence: float

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each method, metric, attribute and group.

        Its columns are `value`, `low` and `high`; `sd`, across single splits;
        `change`, `change_low` and `change_high`; the number of `splits` in which
        the value was defined; and the method's `status`.
        """
        parts = {
            method: summarise(
                results,
                self._results[self.baseline],
                overlap=self._overlap,
                error=1 - self.confidence,
            ).assign(status=self.status[method])
            for method, results in self._results.items()
        }
        return pd.concat(parts, names=["method"]).reset_index()

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each method, split, metric, attribute and group: its `value`."""
        rows = [
            (method, split, *measure, value)
            for method, trials in self._trials.items()
            for split, trial in enumerate(trials)
            for measure, value in trial.values.items()
        ]
        columns = ["method", "split", *Measure._fields, "value"]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def status(self) -> pd.Series:
        """By method: "ok", or how often it failed or predicted one class, and why.

        A method that failed on any split has no estimates: the rest would flatter it.
        """
        statuses = {method: _status(trials) for method, trials in self._trials.items()}
        return pd.Series(statuses, name="status").rename_axis("method")

    @property
    def sound(self) -> list[str]:
        """The methods that ran, and predicted both classes, on every split."""
        return [
            method
            for method, trials in self._trials.items()
            if all(trial.outcome == "ok" for trial in trials)
        ]

    def groups(self, attribute: str | None = None) -> list[str]:
        """List an attribute's groups. With one attribute, it need not be named."""
        return list(self._groups[self._attribute(attribute)])

    def estimates(
        self, metric: str, *, group: str | None = None, attribute: str | None = None
    ) -> pd.DataFrame:
        """Return the summary of one metric, by method. A rate needs a `group`."""
        measure = self._measure(metric, group, attribute)
        keys = list(Measure._fields)
        rows = self.summary[self.summary[keys].eq(list(measure)).all(axis="columns")]
        return rows.drop(columns=keys).set_index("method")

    def by_split(
        self, metric: str, *, group: str | None = None, attribute: str | None = None
    ) -> pd.DataFrame:
        """Return one metric with a row for each split and a column for each method."""
        measure = self._measure(metric, group, attribute)
        return pd.DataFrame({m: table[measure] for m, table in self._results.items()})

    def differences(
        self, rate: str, *, group: str, reference: str, attribute: str | None = None
    ) -> pd.DataFrame:
        """Return a group's rate minus the reference group's, and its `change`."""
        own, other = (
            self.by_split(rate, group=name, attribute=attribute)
            for name in (group, reference)
        )
        signed = own - other
        paired = signed.sub(signed[self.baseline], axis="index")
        limits = [
            corrected_mean(
                t.to_numpy(), overlap=self._overlap, error=1 - self.confidence
            )
            for t in (signed, paired)
        ]
        return pd.DataFrame(np.vstack(limits).T, self.status.index, COLUMNS)

    def front(
        self, gap: str, score: str = "accuracy", *, attribute: str | None = None
    ) -> list[str]:
        """List the methods that no other beats on both estimates, smallest gap first.

        One that ever failed or predicted one class neither enters nor beats another.
        """
        gaps = self.estimates(gap, attribute=attribute)["value"]
        points = pd.DataFrame({"gap": gaps, "loss": -self.estimates(score)["value"]})
        points = points.loc[self.sound].dropna().sort_values("gap")
        return [
            method
            for method, point in points.iterrows()
            if not ((points <= point).all(axis=1) & (points < point).any(axis=1)).any()
        ]

    def table(
        self, *metrics: str, attribute: str | None = None, change: bool = False
    ) -> pd.DataFrame:
        """Return estimates as text, by method. A rate gets a column for each group.

        Shares are in percent and gaps in points. With `change`, the table holds
        differences from the baseline.
        """
        columns = {}
        for metric in metrics or ("accuracy", "demographic_parity", "equalized_odds"):
            groups: Sequence[str | None] = [None]
            if metric in RATES:
                groups = self.groups(attribute)
            for group in groups:
                found = self.estimates(metric, group=group, attribute=attribute)
                title = metric if group is None else f"{metric}: {group}"
                columns[title] = _in_words(found, metric, change=change)
        table = pd.DataFrame(columns)
        return (
            table if (self.status == "ok").all() else table.assign(status=self.status)
        )

    def __repr__(self) -> str:
        return "\n\n".join(
            f"{title}\n{table.to_string()}" for title, table in self._overview().items()
        )

    def _repr_html_(self) -> str:
        return "".join(
            table.rename_axis(columns=title).to_html()
            for title, table in self._overview().items()
        )

    def _overview(self) -> dict[str, pd.DataFrame]:
        return {f"by {name}": self.table(attribute=name) for name in self._groups}

    @cached_property
    def _results(self) -> dict[str, pd.DataFrame]:
        """For each method, a table with a row a split and a column a measure."""
        measures = [Measure(score) for score in SCORES]
        for attribute, groups in self._groups.items():
            measures += [Measure(gap, attribute) for gap in DEFINITIONS]
            measures += [
                Measure(r, attribute, group) for r in RATES for group in groups
            ]
        columns = pd.MultiIndex.from_tuples(measures, names=Measure._fields)
        tables = {}
        for method, trials in self._trials.items():
            values = np.array(
                [[trial.values.get(m, np.nan) for m in measures] for trial in trials]
            )
            if any(trial.outcome == "failed" for trial in trials):
                values[:] = np.nan
            tables[method] = pd.DataFrame(values, columns=columns).rename_axis("split")
        return tables

    def _measure(
        self, metric: str, group: str | None, attribute: str | None
    ) -> Measure:
        if metric not in RATES:
            if metric not in (*SCORES, *DEFINITIONS):
                choices = [*SCORES, *DEFINITIONS, *RATES]
                raise InputError(unknown("metric", metric, choices))
            if group is not None:
                raise InputError(
                    f"{metric} is not measured by group. These are: {listing(RATES)}."
                )
            return Measure(
                metric, "" if metric in SCORES else self._attribute(attribute)
            )
        attribute = self._attribute(attribute)
        groups = self._groups[attribute]
        if group is None:
            raise InputError(f"{metric} needs a `group`, one of {listing(groups)}.")
        if str(group) not in groups:
            raise InputError(unknown(f"group of {attribute!r}", group, groups))
        return Measure(metric, attribute, str(group))

    def _attribute(self, attribute: str | None) -> str:
        if attribute is None and len(self._groups) > 1:
            raise InputError(f"Pass `attribute`, one of {listing(self._groups)}.")
        if attribute is not None and attribute not in self._groups:
            raise InputError(unknown("attribute", attribute, self._groups))
        return attribute or next(iter(self._groups))


def _status(trials: Sequence[Trial]) -> str:
    for outcome in ("failed", "one class"):
        if hit := [trial for trial in trials if trial.outcome == outcome]:
            why = f": {hit[0].message}" if hit[0].message else ""
            return f"{outcome} in {len(hit)} of {len(trials)} splits{why}"
    if warned := [trial.message for trial in trials if trial.message]:
        return f"ok, but warned in {len(warned)} of {len(trials)} splits: {warned[0]}"
    return "ok"


def _in_words(estimates: pd.DataFrame, metric: str, *, change: bool) -> pd.Series:
    scale, form = (1, ".2f") if metric == "fit_seconds" else (100, ".1f")
    columns = ["value", "low", "high"]
    if change:
        columns, form = ["change", "change_low", "change_high"], f"+z{form}"

    def phrase(row: pd.Series) -> str:
        value, low, high = (format(scale * number, form) for number in row)
        if np.isnan(row.iloc[0]):
            return "undefined"
        return value if np.isnan(row.iloc[1]) else f"{value} ({low} to {high})"

    return estimates[columns].apply(phrase, axis="columns")
