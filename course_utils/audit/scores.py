"""`audit_scores`: ROC AUC, calibration and rates at each threshold, by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from course_utils.audit.auc import SampledScores, SortedScores
from course_utils.audit.design import Design
from course_utils.audit.export import indexed, plain
from course_utils.audit.intervals.estimate import Estimate, Floats
from course_utils.audit.planning import check_fraction
from course_utils.audit.rates import COMPARED_RATES, RATES
from course_utils.common.errors import InputError
from course_utils.tables.arrays import as_numbers, as_people, as_weights, line_up
from course_utils.tables.classes import UNKNOWN, read_labels
from course_utils.tables.groups import read_attributes

Scores = SortedScores | SampledScores


@dataclass(frozen=True, eq=False)
class ScoreAudit:
    """The result of `audit_scores`. Each estimate has its limits beside it.

    Attributes
    ----------
    ranking
        By (attribute, group): `roc_auc` and `average_precision`.
    calibration
        By (attribute, group, bin): `n`, `mean_score`, and the share of positive
        labels as `value`. Only `n` ignores weights. Empty bins are left out.
    sweep
        By (attribute, group, threshold): `selection_rate`, `tpr`, `fpr` and `ppv`.
    """

    ranking: pd.DataFrame
    calibration: pd.DataFrame
    sweep: pd.DataFrame
    confidence: float

    def to_dict(self) -> dict[str, Any]:
        """Return plain values, by attribute and then by group."""
        attributes: dict[str, Any] = {}
        for key, row in self.ranking.iterrows():
            attributes.setdefault(key[0], {})[key[1]] = {
                **plain(dict(row)),
                "calibration": _records(self.calibration, key),
                "sweep": _records(self.sweep, key),
            }
        return attributes


def audit_scores(
    y_true: Any,
    y_score: Any,
    *,
    sensitive_features: Any,
    confidence: float = 0.95,
    positive: Any = None,
    intersect: bool = False,
    bins: int = 10,
    thresholds: Sequence[float] | None = None,
    sample_weight: Any = None,
    person: Any = None,
) -> ScoreAudit:
    """Compare the ranking and calibration of scores across groups.

    A higher score means the positive class. Rows with no label or no score are
    left out. Arguments that are not listed here are as for `audit`.

    Parameters
    ----------
    bins
        How many bins of equal width to cut scores into for calibration. They span
        0 to 1, or the scores' own range if that does not hold them.
    thresholds
        Where to sweep. By default, at every fifth percentile of the scores.

    Examples
    --------
    >>> scores = audit_scores(
    ...     [1, 0, 0, 1, 0, 0],
    ...     [0.9, 0.5, 0.1, 0.5, 0.9, 0.1],
    ...     sensitive_features=["north"] * 3 + ["south"] * 3,
    ... )
    >>> scores.ranking.loc["group", "roc_auc"].to_dict()
    {'north': 1.0, 'south': 0.5}
    """
    check_fraction("confidence", confidence)
    if bins < 1:
        raise InputError(f"There must be at least one bin, not {bins}.")
    sampling = {"sample_weight": sample_weight, "person": person}
    given = {name: each for name, each in sampling.items() if each is not None}
    data, groups = line_up(sensitive_features, y_true=y_true, y_score=y_score, **given)
    truth, _ = read_labels(data["y_true"], positive=positive)
    scores = as_numbers(data["y_score"])
    usable = (truth != UNKNOWN) & ~np.isnan(scores)
    if not usable.any() or np.isinf(scores).any():
        raise InputError("Scores must be finite, and some row needs a label and one.")
    kept = slice(None) if usable.all() else usable
    is_positive, scores = truth[kept] == 1, scores[kept]
    design = Design(
        None if sample_weight is None else as_weights(data["sample_weight"].iloc[kept]),
        () if person is None else (as_people(data["person"].iloc[kept]),),
    )
    edges = _bin_edges(scores, bins)
    if thresholds is None:
        thresholds = np.percentile(scores, range(0, 100, 5), method="lower").tolist()
    cuts = np.unique(thresholds)

    ranking, calibration, sweep = {}, {}, {}
    groups = [column.iloc[kept] for column in groups]
    for attribute in read_attributes(groups, intersect=intersect):
        for code, group in enumerate(attribute.groups):
            key = (attribute.name, group)
            ranked = _group(scores, is_positive, design, attribute.codes == code)
            ranking[key] = _ranking(ranked, confidence)
            for number, row in _calibration(ranked, edges, confidence).items():
                calibration[*key, number] = row
            rows = _sweep(ranked, cuts, confidence)
            for cut, row in zip(cuts.tolist(), rows, strict=True):
                sweep[*key, cut] = row
    return ScoreAudit(
        indexed(ranking, ["attribute", "group"]),
        indexed(calibration, ["attribute", "group", "bin"]),
        indexed(sweep, ["attribute", "group", "threshold"]),
        confidence,
    )


def _bin_edges(scores: Floats, bins: int) -> Floats:
    """The edges between bins. A score on an edge belongs to the bin above."""
    low, high = scores.min(), scores.max()
    if low >= 0 and high <= 1:
        low, high = 0, 1
    return low + (high - low) * np.arange(1, bins) / bins


def _group(scores: Floats, is_positive: Any, design: Design, members: Any) -> Scores:
    if design.is_simple:
        return SortedScores(
            np.sort(scores[members & is_positive]),
            np.sort(scores[members & ~is_positive]),
        )
    return SampledScores(scores[members], is_positive[members], design.take(members))


def _ranking(group: Scores, confidence: float) -> dict[str, float]:
    row: dict[str, float] = {}
    shares = {
        "roc_auc": group.roc_auc(),
        "average_precision": group.average_precision(),
    }
    for name, share in shares.items():
        row |= Estimate(*map(np.squeeze, share.limits(confidence))).named(name)
    return row


def _calibration(
    group: Scores, edges: Floats, confidence: float
) -> dict[int, dict[str, float]]:
    n, mean_score, positives = group.bins(edges)
    columns = {"n": n, "mean_score": mean_score} | positives.limits(
        confidence
    )._asdict()
    return {
        i + 1: {name: column[i].item() for name, column in columns.items()}
        for i in np.flatnonzero(n).tolist()
    }


def _sweep(group: Scores, cuts: Floats, confidence: float) -> list[dict[str, float]]:
    rows: list[dict[str, float]] = []
    for counts in group.counts(cuts):
        rates = {n: RATES[n].shares(counts).limits(confidence) for n in COMPARED_RATES}
        rows += [
            {k: v for n, rate in rates.items() for k, v in rate.at(i).named(n).items()}
            for i in range(len(counts.groups))
        ]
    return rows


def _records(table: pd.DataFrame, key: tuple[str, str]) -> list[dict[str, Any]]:
    rows = table.loc[key[0]].xs(key[1]).reset_index().to_dict("records")
    return list(map(plain, rows))
