"""`audit_ranking`: who gets the top places and the attention, in one list or many."""

from typing import Any

import numpy as np
import pandas as pd

from course_utils.audit.core import compare_groups, described
from course_utils.audit.design import Codes
from course_utils.audit.intervals.estimate import Floats
from course_utils.audit.measures import RANKING
from course_utils.audit.outputs import Quantities
from course_utils.audit.planning import check_fraction
from course_utils.audit.population import AuditOptions, read_population
from course_utils.audit.result import Audit
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.tables.arrays import as_finite

DEFAULT_TOP = 10


def audit_ranking(
    y_score: Any,
    *,
    top: int = DEFAULT_TOP,
    query: Any = None,
    tolerance: float = 0.05,
    against: Any = None,
    **shared: Any,
) -> Audit:
    """Compare how often each group reaches the top, and its exposure, with intervals.

    A row's exposure is 1 / log2(1 + rank). Rows with the same score share their places
    equally, so their order in the file does not matter. `shared` are the arguments of
    `audit` from `sensitive_features` to `by`.

    Parameters
    ----------
    y_score
        What the rows are ranked by, highest first.
    top
        How many places count as the top of a list.
    query
        Which list each row is in. By default there is one.
    against
        An older model's scores for the same rows.

    Examples
    --------
    >>> result = audit_ranking(
    ...     [9, 8, 7, 6, 5, 4], sensitive_features=list("aababb"), top=3
    ... )
    >>> result.by_group.loc["group", "top_rate"].round(2).to_dict()
    {'a': 0.67, 'b': 0.33}
    """
    options = AuditOptions(**shared)
    check_fraction("tolerance", tolerance)
    if not isinstance(top, int | np.integer) or top < 1:
        raise InputError(
            f"{option('top')} is a number of places, 1 or more, not {top!r}."
        )
    data, groups = options.line_up(y_score=y_score, query=query, against=against)
    scores = {n: as_finite(data[n]) for n in ("y_score", "against") if n in data}
    lists = np.zeros(len(groups[0]), np.intp)
    if query is not None:
        lists = pd.factorize(data["query"])[0]
    usable = np.logical_and.reduce(
        [lists >= 0, *(~np.isnan(s) for s in scores.values())]
    )
    lacking = "no score" if query is None else "no score or no query"
    population = read_population(options, data, groups, usable, lacking)
    if top >= (longest := np.bincount(lists[usable]).max()):
        raise InputError(
            f"The longest list has {longest:,} rows, so everyone is in the top "
            f"{top:,}. Give a smaller {option('top')}."
        )
    new, *old = (_places(one, lists, usable, top) for one in scores.values())
    result = compare_groups(
        RANKING, new, next(iter(old), None), population, options, tolerance=tolerance
    )
    return described(result, data, (), top=int(top))


def _places(scores: Floats, lists: Codes, usable: Any, top: int) -> Quantities:
    order = np.flatnonzero(usable)[np.lexsort((-scores[usable], lists[usable]))]
    starts_list = np.r_[True, np.diff(lists[order]) != 0]
    positions = np.arange(len(order))
    ranks = 1 + positions - np.maximum.accumulate(positions * starts_list)
    ties = np.cumsum(starts_list | np.r_[True, np.diff(scores[order]) != 0]) - 1
    columns = {}
    for name, by_rank in (
        ("in_top", ranks <= top),
        ("exposure", 1 / np.log2(1 + ranks)),
    ):
        columns[name] = np.zeros(len(scores))
        columns[name][order] = (np.bincount(ties, by_rank) / np.bincount(ties))[ties]
    return Quantities(columns)
