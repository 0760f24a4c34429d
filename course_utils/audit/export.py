"""An audit's estimates as indexed data frames, and as plain values for JSON."""

from collections.abc import Mapping
from math import isfinite
from typing import Any

import pandas as pd

from course_utils.audit.comparison import GroupComparison
from course_utils.audit.counts import Counts
from course_utils.audit.findings import finding, needed_per_group
from course_utils.audit.intervals.estimate import Estimate
from course_utils.audit.measures import BINARY, UNLABELLED


def export(comparison: GroupComparison, tolerance: float) -> dict[str, Any]:
    """Return one attribute's part of the JSON. What is undefined is None."""
    return {
        "reference": comparison.reference,
        "groups": {
            group: {
                **sizes(comparison, i),
                **_entries(comparison.estimates, i),
                "differences": _entries(comparison.differences, i),
                "ratios": _entries(comparison.ratios, i),
            }
            for i, group in enumerate(comparison.counts.groups)
        },
        "gaps": {name: _gap(comparison, name, tolerance) for name in comparison.gaps},
        "pairs": [
            plain(vars(gap)) for gaps in comparison.pairs.values() for gap in gaps
        ],
    }


def sizes(comparison: GroupComparison, group: int) -> dict[str, Any]:
    """A group's number of rows, and its confusion matrix if it has one."""
    counts = comparison.counts
    if isinstance(counts, Counts) and comparison.task is BINARY:
        return confusion_matrix(counts, group)
    size = {"n": int(counts.rows[group])}
    if isinstance(counts, Counts) and comparison.task is UNLABELLED:
        return size | {"selected": confusion_matrix(counts, group)["fp"]}
    return size


def confusion_matrix(counts: Counts, group: int) -> dict[str, Any]:
    tn, fp, fn, tp = counts.cells[group].tolist()
    return {"n": int(counts.rows[group]), "tp": tp, "fp": fp, "fn": fn, "tn": tn}


def indexed(
    rows: Mapping[Any, Any], levels: list[str], columns: list[str] | None = None
) -> pd.DataFrame:
    """Make a frame from {key: row}, keeping the rows' order.

    Each level lists its labels in order of appearance, not alphabetically, so that
    pandas sees a sorted index and selects from it without a warning.
    """
    labels = [pd.Index([key[i] for key in rows]) for i in range(len(levels))]
    codes, distinct = zip(*(level.factorize() for level in labels), strict=True)
    index = pd.MultiIndex(distinct, codes, names=levels, verify_integrity=False)
    return pd.DataFrame(list(rows.values()), index=index, columns=columns)


def plain(value: Any) -> Any:
    """Replace NaN and infinity, which JSON cannot hold, with None."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, float):
        return float(value) if isfinite(value) else None
    return value


def _entries(estimates: dict[str, Estimate], group: int) -> dict[str, Any]:
    return {name: plain(each.at(group)._asdict()) for name, each in estimates.items()}


def _gap(comparison: GroupComparison, name: str, tolerance: float) -> dict[str, Any]:
    gap = comparison.gaps[name]
    verdict = gap.verdict(tolerance)
    unsettled = verdict == "inconclusive"
    needed = needed_per_group(comparison, name, tolerance) if unsettled else None
    evidence, change = comparison.evidence(name), comparison.changes.get(name)
    return plain(vars(gap)) | {
        "verdict": verdict,
        **gap.answers(tolerance),
        "evidence": evidence and plain(vars(evidence)),
        **({"change": plain(change._asdict())} if change else {}),
        "people_needed": needed,
        "finding": finding(comparison, name, tolerance),
    }
