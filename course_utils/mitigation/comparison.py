"""The result of `compare`, and the tables that it can be read as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from course_utils.audit.intervals.means import corrected_mean
from course_utils.audit.rates import DEFINITIONS, RATES
from course_utils.common.choices import check_choice
from course_utils.common.errors import InputError
from course_utils.common.wording import listing
from course_utils.mitigation.summary import COLUMNS, overlap_for, summarise
from course_utils.mitigation.trial import SCORES, Measure, Trial


@dataclass(frozen=True, repr=False, eq=False)
class Comparison:
    """The result of `compare`. Whatever is undefined is NaN.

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

        A method that failed on any split has no estimates, which would be biased.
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
        overlap = overlap_for(rate, self._overlap)
        mean = partial(corrected_mean, overlap=overlap, error=1 - self.confidence)
        limits = [*mean(signed.to_numpy()), *mean(paired.to_numpy())]
        return pd.DataFrame(np.column_stack(limits), self.status.index, COLUMNS)

    def front(
        self, gap: str, score: str = "accuracy", *, attribute: str | None = None
    ) -> list[str]:
        """List the methods on the Pareto front of gap and score, smallest gap first.

        A method that ever failed or predicted one class is left out.
        """
        gaps = self.estimates(gap, attribute=attribute)["value"]
        points = pd.DataFrame({"gap": gaps, "loss": -self.estimates(score)["value"]})
        return undominated(points.loc[self.sound].dropna().sort_values("gap"))

    def table(
        self, *metrics: str, attribute: str | None = None, change: bool = False
    ) -> pd.DataFrame:
        """Return estimates as text, by method. A rate gets a column for each group.

        Shares are in percent and gaps in points. With `change`, the table holds
        differences from the baseline.
        """
        columns = {}
        for metric in metrics or ("accuracy", "demographic_parity", "equalized_odds"):
            for group in self.groups(attribute) if metric in RATES else [None]:
                found = self.estimates(metric, group=group, attribute=attribute)
                title = metric if group is None else f"{metric}: {group}"
                columns[title] = _in_words(found, metric, change=change)
        if (self.status != "ok").any():
            columns["status"] = self.status
        return pd.DataFrame(columns)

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
            measures += [Measure(r, attribute, g) for r in RATES for g in groups]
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
        check_choice("metric", metric, [*SCORES, *DEFINITIONS, *RATES])
        if metric not in RATES and group is not None:
            raise InputError(
                f"{metric} is not measured by group. These are: {listing(RATES)}."
            )
        attribute = "" if metric in SCORES else self._attribute(attribute)
        if metric not in RATES:
            return Measure(metric, attribute)
        groups = self._groups[attribute]
        if group is None:
            raise InputError(f"{metric} needs a `group`, one of {listing(groups)}.")
        check_choice(f"group of {attribute!r}", str(group), groups)
        return Measure(metric, attribute, str(group))

    def _attribute(self, attribute: str | None) -> str:
        if attribute is None and len(self._groups) > 1:
            raise InputError(f"Pass `attribute`, one of {listing(self._groups)}.")
        name = next(iter(self._groups)) if attribute is None else attribute
        check_choice("attribute", name, self._groups)
        return name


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
    columns = COLUMNS[:3]
    if change:
        columns, form = COLUMNS[3:], f"+z{form}"

    def phrase(row: pd.Series) -> str:
        value, low, high = (format(scale * number, form) for number in row)
        if np.isnan(row.iloc[0]):
            return "undefined"
        return value if np.isnan(row.iloc[1]) else f"{value} ({low} to {high})"

    return estimates[columns].apply(phrase, axis="columns")


def undominated(costs: pd.DataFrame) -> list[str]:
    """List the rows that no other row beats in one cost and matches in the rest."""
    return [
        name
        for name, own in costs.iterrows()
        if not ((costs <= own).all(axis=1) & (costs < own).any(axis=1)).any()
    ]
