"""`audit`: compare a binary classifier's decisions across groups."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from course_utils.audit.comparison import GroupComparison
from course_utils.audit.counts import Counts, count
from course_utils.audit.findings import cautions
from course_utils.audit.planning import check_fraction
from course_utils.audit.result import Audit
from course_utils.common.errors import InputError
from course_utils.common.wording import counted, unknown
from course_utils.tables.arrays import as_people, as_weights, line_up
from course_utils.tables.cells import match_key
from course_utils.tables.classes import UNKNOWN, read_outcomes
from course_utils.tables.groups import read_attributes


def audit(
    y_true: Any,
    y_pred: Any,
    *,
    sensitive_features: Any,
    confidence: float = 0.95,
    reference: Any = None,
    positive: Any = None,
    threshold: float | None = None,
    intersect: bool = False,
    sample_weight: Any = None,
    person: Any = None,
    tolerance: float = 0.05,
) -> Audit:
    """Compare a classifier's decisions across groups, with intervals.

    Rows are matched by position. One with no label or no prediction is dropped
    and counted. One with no group is shown as "(missing)" and enters no gap.

    Parameters
    ----------
    y_true, y_pred
        Labels and predictions, of two classes.
    sensitive_features
        Each row's group: an array or Series, or for several attributes a
        DataFrame or a dict of columns.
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
    tolerance
        The largest gap that would not matter. Only verdicts depend on it.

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
    check_fraction("confidence", confidence)
    check_fraction("tolerance", tolerance)
    optional = {"sample_weight": sample_weight, "person": person}
    given = {name: values for name, values in optional.items() if values is not None}
    data, groups = line_up(sensitive_features, y_true=y_true, y_pred=y_pred, **given)
    outcomes = read_outcomes(
        data["y_true"], data["y_pred"], positive=positive, threshold=threshold
    )
    usable = (outcomes.truth != UNKNOWN) & (outcomes.predicted != UNKNOWN)
    rows = int(np.count_nonzero(usable))
    if rows == 0:
        raise InputError("No row has both a label and a prediction.")
    dropped = len(usable) - rows
    kept = usable if dropped else slice(None)

    cell = (2 * outcomes.truth + outcomes.predicted)[kept]
    weights = people = None
    if sample_weight is not None:
        weights = as_weights(data["sample_weight"].iloc[kept])
    if person is not None:
        people = as_people(data["person"].iloc[kept])
    groups = [column.iloc[kept] for column in groups]
    attributes = read_attributes(groups, intersect=intersect)
    counts = {
        attribute.name: count(attribute, cell, weights=weights, people=people)
        for attribute in attributes
    }

    references = _choose_references(counts, reference)
    warnings = [line for name in counts for line in cautions(name, counts[name])]
    if dropped:
        lost = counted(dropped, "row")
        warnings.insert(0, f"Dropped {lost} with no label or no prediction.")
    warnings += outcomes.remarks
    warnings += [line for each in attributes[: len(groups)] for line in each.remarks]
    return Audit(
        {n: GroupComparison(counts[n], references[n], confidence) for n in counts},
        rows=rows,
        dropped_rows=dropped,
        positive=outcomes.positive,
        confidence=confidence,
        tolerance=tolerance,
        warnings=tuple(warnings),
    )


def _choose_references(counts: dict[str, Counts], reference: Any) -> dict[str, str]:
    chosen = {
        name: each.groups[np.where(each.named, each.rows, -1).argmax()]
        for name, each in counts.items()
    }
    if reference is None:
        return chosen
    if not isinstance(reference, Mapping):
        # A bare name stands for every attribute that has such a group.
        owners = [name for name in counts if _like(reference, counts[name].groups)]
        reference = dict.fromkeys(owners or counts, reference)
    for attribute, group in reference.items():
        name = _find("attribute", attribute, list(counts))
        chosen[name] = _find(f"group of {name!r}", group, counts[name].groups)
    return chosen


def _find(kind: str, name: object, choices: list[str]) -> str:
    found = _like(name, choices)
    if not found:
        raise InputError(unknown(kind, name, choices))
    return str(name) if str(name) in found else found[0]


def _like(name: object, choices: list[str]) -> list[str]:
    return [each for each in choices if match_key(each) == match_key(str(name))]
