"""The people in an audit: their groups, weights, clusters and periods."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.audit.design import Design
from course_utils.audit.planning import check_fraction
from course_utils.common.choices import check_choice
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.common.wording import counted
from course_utils.tables.arrays import as_numbers, as_people, as_weights, line_up
from course_utils.tables.bands import in_bands, read_periods
from course_utils.tables.groups import MISSING, MOST_GROUPS, Attribute, read_attributes

# With fewer, the variation between queries cannot be estimated.
FEWEST_QUERIES = 10

_BY_PROBABILITIES = (
    "Each person counts towards every group by their probability, and n is the "
    "expected count. This is biased, and the intervals do not allow for it: a gap "
    "usually looks smaller than it is, and can look larger if what the probabilities "
    "were made from, such as an address, also sways the decision."
)


@dataclass(frozen=True, kw_only=True)
class AuditOptions:
    """The arguments that every kind of audit takes. `audit` explains them."""

    sensitive_features: Any = None
    group_probabilities: Any = None
    confidence: float = 0.95
    reference: Any = None
    intersect: bool = False
    bins: Mapping[str, Sequence[float]] | None = None
    sample_weight: Any = None
    person: Any = None
    by: Any = None

    def line_up(self, **given: Any) -> tuple[dict[str, pd.Series], list[pd.Series]]:
        """Return the columns that are not None, by keyword, and the groups' columns."""
        check_fraction("confidence", self.confidence)
        is_known = self.group_probabilities is None
        if is_known == (self.sensitive_features is None):
            raise InputError("Give one of sensitive_features and group_probabilities.")
        given |= {
            "sample_weight": self.sample_weight,
            "person": self.person,
            "by": self.by,
        }
        if given.get("y_pred", given.get("y_score")) is None:
            raise InputError("The predictions are None. Pass one for each row.")
        data, groups = line_up(
            self.sensitive_features if is_known else self.group_probabilities,
            **{name: values for name, values in given.items() if values is not None},
        )
        bins = self.bins or {}
        for name in bins:
            check_choice("attribute", name, [str(one.name) for one in groups])
        return data, [
            in_bands(g, bins[g.name]) if g.name in bins else g for g in groups
        ]


@dataclass(frozen=True)
class Population:
    """`rows` picks the audited rows out of the input, in the order of `attributes`.

    With group probabilities, a row comes once for each group, and `shares` says how
    much of a person it stands for.
    """

    rows: Any
    people: int
    attributes: list[Attribute]
    design: Design
    periods: Attribute | None = None
    shares: NDArray[np.float64] | None = None
    warnings: tuple[str, ...] = ()

    def in_periods(self) -> Iterator[tuple[str, "Population"]]:
        """Each period's people, with `rows` that pick them out of this population."""
        for code, period in enumerate(self.periods.groups if self.periods else ()):
            assert self.periods
            if period != MISSING:
                rows = np.flatnonzero(self.periods.codes == code)
                shares = None if self.shares is None else self.shares[rows]
                people = len(rows) if shares is None else round(shares.sum())
                attributes = [_those_present(one, rows) for one in self.attributes]
                design = self.design.take(rows)
                yield (
                    period,
                    Population(rows, people, attributes, design, shares=shares),
                )


def read_population(
    options: AuditOptions,
    data: Mapping[str, pd.Series],
    groups: Sequence[pd.Series],
    usable: NDArray[np.bool_],
    lacking: str,
) -> Population:
    """Read the `usable` rows. `lacking` says what is missing from the others."""
    people = int(np.count_nonzero(usable))
    if people == 0:
        raise InputError(f"No row can be audited: every one has {lacking}.")
    kept = usable if people < len(usable) else slice(None)
    dropped = counted(len(usable) - people, "row")
    warnings = [f"Dropped {dropped} with {lacking}."] if people < len(usable) else []

    weights = None
    if "sample_weight" in data:
        weights = as_weights(data["sample_weight"].iloc[kept])
    clusters = {
        n: as_people(data[n].iloc[kept]) for n in ("person", "query") if n in data
    }
    if "query" in clusters and clusters["query"].max() + 1 < FEWEST_QUERIES:
        queries = clusters.pop("query").max() + 1
        warnings.append(
            f"With only {queries} of them, the intervals are about these queries, and "
            "do not allow for others being different."
        )
    periods = None
    if "by" in data:
        periods, remarks = read_periods(data["by"], usable)
        warnings += remarks
    design = Design(weights, tuple(clusters.values()))
    groups = [column.iloc[kept] for column in groups]
    if options.group_probabilities is not None:
        whole = Population(np.flatnonzero(usable), people, [], design, periods)
        return _shared_out(whole, groups, (_BY_PROBABILITIES, *warnings))
    attributes = read_attributes(groups, intersect=options.intersect)
    warnings += [line for one in attributes[: len(groups)] for line in one.remarks]
    return Population(kept, people, attributes, design, periods, None, tuple(warnings))


def _shared_out(
    whole: Population, columns: Sequence[pd.Series], warnings: tuple[str, ...]
) -> Population:
    """Give each person a row in each group, weighted by their probability of it."""
    chances = np.column_stack([as_numbers(column) for column in columns])
    is_sound = (chances >= 0).all(axis=1) & (abs(chances.sum(axis=1) - 1) < 0.02)
    if not 2 <= len(columns) <= MOST_GROUPS or not is_sound.all():
        raise InputError(
            f"{option('group_probabilities')} needs a column for each of 2 to "
            f"{MOST_GROUPS} groups, with rows that add up to 1. One row holds "
            f"{chances[is_sound.argmin()][:8].tolist()}."
        )
    rows, codes = np.nonzero(chances)
    shares, design, periods = (
        chances[rows, codes],
        whole.design.take(rows),
        whole.periods,
    )
    weights = shares if design.weights is None else shares * design.weights
    names = [str(column.name) for column in columns]
    return Population(
        whole.rows[rows],
        whole.people,
        [_those_present(Attribute("group", names, codes.astype(np.int16)), np.s_[:])],
        Design(weights, design.clusterings or (rows,)),
        periods and replace(periods, codes=periods.codes[rows]),
        shares,
        warnings,
    )


def _those_present(attribute: Attribute, rows: Any) -> Attribute:
    present, codes = np.unique(attribute.codes[rows], return_inverse=True)
    groups = [attribute.groups[code] for code in present]
    return Attribute(attribute.name, groups, codes.astype(np.int16))
