"""`audit_scores`: ROC AUC, calibration and rates at each threshold, by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from course_utils.audit.auc import SortedScores
from course_utils.audit.counts import Counts
from course_utils.audit.export import indexed, plain
from course_utils.audit.intervals.estimate import Estimate, Floats
from course_utils.audit.intervals.shares import Shares
from course_utils.audit.planning import check_fraction
from course_utils.audit.rates import COMPARED_RATES, RATES
from course_utils.common.errors import InputError
from course_utils.tables.arrays import as_numbers, line_up
from course_utils.tables.classes import UNKNOWN, read_labels
from course_utils.tables.groups import read_attributes


@dataclass(frozen=True, eq=False)
class ScoreAudit:
    """The result of `audit_scores`. Each estimate has its limits beside it.

    Attributes
    ----------
    ranking
        By (attribute, group): `roc_auc` and `average_precision`.
    calibration
        By (attribute, group, bin): `n`, `mean_score`, and the share of positive
        labels as `value`. Empty bins are left out.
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
) -> ScoreAudit:
    """Compare the ranking and calibration of scores across groups.

    A higher score means the positive class. Rows must be independent and
    unweighted; those with no label or no score are left out. Arguments that are
    not listed here are as for `audit`.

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
    data, groups = line_up(sensitive_features, y_true=y_true, y_score=y_score)
    truth, _ = read_labels(data["y_true"], positive=positive)
    scores = as_numbers(data["y_score"])
    usable = (truth != UNKNOWN) & ~np.isnan(scores)
    if not usable.any() or np.isinf(scores).any():
        raise InputError("Scores must be finite, and some row needs a label and one.")
    kept = slice(None) if usable.all() else usable
    is_positive, scores = truth[kept] == 1, scores[kept]
    edges = _bin_edges(scores, bins)
    if thresholds is None:
        thresholds = np.percentile(scores, range(0, 100, 5), method="lower").tolist()
    cuts = np.unique(thresholds)

    ranking, calibration, sweep = {}, {}, {}
    groups = [column.iloc[kept] for column in groups]
    for attribute in read_attributes(groups, intersect=intersect):
        for code, group in enumerate(attribute.groups):
            key, members = (attribute.name, group), attribute.codes == code
            ranked = SortedScores(
                np.sort(scores[members & is_positive]),
                np.sort(scores[members & ~is_positive]),
            )
            ranking[key] = _ranking(ranked, confidence)
            for number, row in _calibration(ranked, edges, confidence).items():
                calibration[*key, number] = row
            for cut, row in _sweep(ranked, cuts, confidence).items():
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


def _ranking(ranked: SortedScores, confidence: float) -> dict[str, float]:
    auc = ranked.roc_auc().exact_limits(confidence)
    precision = ranked.average_precision().exact_limits(confidence)
    return auc.named("roc_auc") | precision.named("average_precision")


def _calibration(
    ranked: SortedScores, edges: Floats, confidence: float
) -> dict[int, dict[str, float]]:
    positives = np.split(ranked.positives, ranked.positives.searchsorted(edges))
    negatives = np.split(ranked.negatives, ranked.negatives.searchsorted(edges))
    rows = {}
    for number, (hits, misses) in enumerate(zip(positives, negatives, strict=True), 1):
        if n := len(hits) + len(misses):
            share = Shares(np.array(len(hits) / n), np.array(float(n)))
            limits = map(float, share.exact_limits(confidence))
            rows[number] = {"n": n, "mean_score": (hits.sum() + misses.sum()) / n}
            rows[number] |= zip(Estimate._fields, limits, strict=True)
    return rows


def _sweep(
    ranked: SortedScores, cuts: Floats, confidence: float
) -> dict[float, dict[str, float]]:
    cells = ranked.cells(cuts)
    counts = Counts(list(map(str, cuts)), cells.sum(axis=1), cells)
    rows: dict[float, dict[str, float]] = {cut: {} for cut in cuts.tolist()}
    for name in COMPARED_RATES:
        rate = RATES[name].shares(counts).exact_limits(confidence)
        for i, row in enumerate(rows.values()):
            row |= rate.at(i).named(name)
    return rows


def _records(table: pd.DataFrame, key: tuple[str, str]) -> list[dict[str, Any]]:
    rows = table.loc[key[0]].xs(key[1]).reset_index().to_dict("records")
    return list(map(plain, rows))
