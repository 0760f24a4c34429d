"""`audit`: compare a binary classifier's decisions across groups."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from course_utils.audit.core import compare_groups, described
from course_utils.audit.measures import BINARY, UNLABELLED
from course_utils.audit.outputs import Decisions
from course_utils.audit.planning import check_fraction
from course_utils.audit.population import AuditOptions, read_population
from course_utils.audit.result import Audit
from course_utils.tables.classes import UNKNOWN, read_outcomes


def audit(
    y_true: Any,
    y_pred: Any,
    *,
    sensitive_features: Any = None,
    group_probabilities: Any = None,
    confidence: float = 0.95,
    reference: Any = None,
    positive: Any = None,
    threshold: float | None = None,
    intersect: bool = False,
    sample_weight: Any = None,
    person: Any = None,
    bins: Mapping[str, Sequence[float]] | None = None,
    by: Any = None,
    tolerance: float = 0.05,
    against: Any = None,
) -> Audit:
    """Compare a classifier's decisions across groups, with intervals.

    Rows are matched by position. One with no label or no prediction is dropped
    and counted. One with no group is shown as "(missing)" and enters no gap.

    Parameters
    ----------
    y_true, y_pred
        Labels and predictions, of two classes. If `y_true` is None, the result has
        selection rates and impact ratios alone.
    sensitive_features
        Each row's group: an array or Series, or for several attributes a
        DataFrame or a dict of columns.
    group_probabilities
        In place of groups that were not recorded: a column for each group, with each
        row's probability of being in it. The result is biased, and says how.
    confidence
        The confidence of every interval.
    reference
        The group that differences and ratios are taken against: a name, or
        {attribute: name}. By default, the largest group.
    positive
        The positive class. Needed unless the classes are 0/1, -1/1, yes/no or
        true/false. Beside one other value, "NA" or "-" is a class, and needs it.
    threshold
        If given, `y_pred` holds scores, and a score at or above this is positive.
    intersect
        Also compare the combinations of all the attributes, as "race & sex".
    sample_weight
        Sampling weights. They change the rates but add no people: to say that a
        row occurred ten times, repeat it.
    person
        An id for each row, where one person can have several rows.
    bins
        Edges to cut a numeric attribute at, as {"age": [25, 60]}.
    by
        Each row's month or site. The result's `by` holds an audit for each.
    tolerance
        The largest gap that would not matter. Only verdicts depend on it.
    against
        An older model's predictions or scores for the same rows. Each gap gains its
        `change`, new minus old.

    Examples
    --------
    >>> result = audit(
    ...     [1, 1, 0, 0, 1, 1, 0, 0],
    ...     [1, 1, 1, 0, 1, 0, 0, 0],
    ...     sensitive_features=["north"] * 4 + ["south"] * 4,
    ... )
    >>> result.table("tpr", attribute="group")["tpr"].to_list()
    ['2 of 2 = 100.0% (15.8% to 100.0%)', '1 of 2 = 50.0% (1.3% to 98.7%)']
    >>> result.gaps.loc[("group", "equal_opportunity"), ["value", "verdict"]].to_list()
    [np.float64(0.5), 'inconclusive']
    """
    check_fraction("tolerance", tolerance)
    options = AuditOptions(
        sensitive_features=sensitive_features,
        group_probabilities=group_probabilities,
        confidence=confidence,
        reference=reference,
        intersect=intersect,
        bins=bins,
        sample_weight=sample_weight,
        person=person,
        by=by,
    )
    data, groups = options.line_up(y_true=y_true, y_pred=y_pred, against=against)
    read = [
        read_outcomes(
            data.get("y_true"), data[name], positive=positive, threshold=threshold
        )
        for name in ("y_pred", "against")
        if name in data
    ]
    known = [column != UNKNOWN for one in read for column in (one.truth, one.predicted)]
    lacking = "no prediction" if y_true is None else "no label or no prediction"
    population = read_population(
        options, data, groups, reduce(np.logical_and, known), lacking
    )
    new, *old = (Decisions(2 * one.truth + one.predicted) for one in read)
    result = compare_groups(
        UNLABELLED if y_true is None else BINARY,
        new,
        next(iter(old), None),
        population,
        options,
        tolerance=tolerance,
        positive=read[0].positive,
    )
    remarks = tuple(remark for one in read for remark in one.remarks)
    return described(result, data, remarks, threshold=threshold)
