"""`find_slices`: the subgroups that a classifier is shown to serve worse."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_utils.audit.counts import CELLS
from course_utils.audit.intervals.estimate import Estimate
from course_utils.audit.planning import check_fraction
from course_utils.audit.rates import RATES
from course_utils.audit.slices.columns import Column, Mask, meeting, read_column
from course_utils.audit.slices.evidence import deflated
from course_utils.audit.slices.pool import Pool
from course_utils.audit.slices.result import MISTAKES, Slice, Slices
from course_utils.audit.slices.search import Search
from course_utils.common.choices import check_choice
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.common.wording import counted
from course_utils.tables.arrays import as_people, as_table, line_up
from course_utils.tables.classes import UNKNOWN, read_outcomes

MOST_SLICES = 20
_ROLES = {"y_true": "label", "y_pred": "prediction", "person": "person"}


def find_slices(
    y_true: Any,
    y_pred: Any,
    *,
    features: Any,
    depth: int = 3,
    rate: str = "error_rate",
    confidence: float = 0.95,
    positive: Any = None,
    threshold: float | None = None,
    person: Any = None,
) -> Slices:
    """Search for subgroups in which a classifier is wrong more often than elsewhere.

    Only those that survive the number of subgroups tried are returned, and their rates
    allow for having been picked. Arguments not listed here are as for `audit`.

    Parameters
    ----------
    features
        The columns that may describe a subgroup. One with more than ten different
        numbers is cut into ranges. A blank is a value of its own, "(missing)".
    depth
        The most conditions in one subgroup.
    rate
        The mistake to look for: "error_rate", "fnr", "fpr" or "fdr".

    Examples
    --------
    >>> table = {"shift": ["day", "night"] * 100, "site": ["A"] * 100 + ["B"] * 100}
    >>> y_pred = [1, 1] * 50 + [1, 0] * 50
    >>> (worst,) = find_slices([1] * 200, y_pred, features=table).slices
    >>> worst.conditions, worst.n, worst.value
    ({'shift': 'night', 'site': 'B'}, 50, 1.0)
    """
    check_fraction("confidence", confidence)
    check_choice("rate of mistakes", rate, MISTAKES)
    if not isinstance(depth, int | np.integer) or depth < 1:
        raise InputError(
            f"The depth is a number of conditions, such as 3, not {depth}."
        )
    given = {"y_true": y_true, "y_pred": y_pred}
    given |= {} if person is None else {"person": person}
    as_table(features, "features")  # so that an error has this argument's name
    data, table = line_up(features, **given)
    read = read_outcomes(
        data["y_true"], data["y_pred"], positive=positive, threshold=threshold
    )
    usable = (read.truth != UNKNOWN) & (read.predicted != UNKNOWN)
    cell = (2 * read.truth + read.predicted)[usable]
    among, hits = _in(RATES[rate].among, cell), _in(RATES[rate].hits, cell)
    if not among.any():
        raise InputError(
            f"The {RATES[rate].title} is taken among {MISTAKES[rate].among}, and there "
            f"are none. Check the columns, or choose another with {option('rate')}."
        )
    warnings = list(read.remarks)
    if dropped := int((~usable).sum()):
        warnings += [
            f"Dropped {counted(dropped, 'row')} with no label or no prediction."
        ]
    columns = _read_columns(table, usable, warnings)
    people = None if person is None else as_people(data["person"][usable])
    pool = Pool(columns, hits, people).take(among)

    search = Search.plan(columns, int(depth), confidence)
    slices, taken = [], np.zeros(len(cell), dtype=bool)
    founds = search.peel(pool)
    for conjunction, bar, spare in itertools.islice(founds, MOST_SLICES):
        rows = meeting(conjunction, columns)
        inside = rows[among]
        if taken[rows].mean() > 0.5:  # mostly the same people as before
            continue
        taken |= rows
        share = pool.split(inside).take([0])
        estimate = deflated(share, spare / inside.sum(), bar, confidence)
        words = {
            columns[at].name: columns[at].describe(span)
            for at, span in sorted(conjunction.items())
        }
        slices.append(_slice(words, rows, usable, among, hits, estimate))
    if next(founds, None):
        warnings += [
            f"The search stopped after {MOST_SLICES} rounds, with more to find."
        ]

    def plainly(rows: Mask) -> Slice:
        estimate = pool.split(rows[among]).limits(confidence).at(0)
        return _slice({}, rows, usable, among, hits, estimate)

    source = {_ROLES[k]: str(one.name) for k, one in data.items() if one.name != k}
    if threshold is not None and "prediction" in source:
        source["score"] = source.pop("prediction")
    return Slices(
        slices=tuple(sorted(slices, key=lambda each: -each.value)),
        overall=plainly(np.ones_like(taken)),
        rest=plainly(~taken),
        rate=rate,
        columns=tuple(column.name for column in columns),
        depth=len(search.counts),
        subgroups=sum(search.counts),
        confidence=confidence,
        positive=read.positive,
        threshold=threshold,
        source=source,
        warnings=tuple(warnings),
    )


def _in(cells: Sequence[str], cell: np.ndarray) -> Mask:
    return np.isin(CELLS, cells)[cell]


def _read_columns(
    table: Sequence[pd.Series], usable: Mask, warnings: list[str]
) -> list[Column]:
    columns = []
    for each in table:
        column, remarks = read_column(each if usable.all() else each[usable])
        columns += [column] if column else []
        warnings += remarks
    if not columns:
        raise InputError("Every column is the same in all rows. Give one that varies.")
    return columns


def _slice(
    conditions: dict[str, str],
    rows: Mask,
    usable: Mask,
    among: Mask,
    hits: Mask,
    estimate: Estimate,
) -> Slice:
    value, low, high = (each.item() for each in estimate)
    mistakes, out_of = int(hits[rows].sum()), int(among[rows].sum())
    positions = np.flatnonzero(usable)[rows]
    return Slice(conditions, value, low, high, mistakes, out_of, positions)
