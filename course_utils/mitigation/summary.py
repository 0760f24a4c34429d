"""Means over splits with their intervals, and paired changes from the baseline."""

import itertools

import numpy as np
import pandas as pd

from course_utils.audit.intervals.means import (
    change_in_largest,
    corrected_mean,
    largest_mean,
)
from course_utils.audit.rates import DEFINITIONS
from course_utils.mitigation.trial import Measure
from course_utils.tables.groups import MISSING

COLUMNS = ["value", "low", "high", "change", "change_low", "change_high"]

# How much more a row moves a selection rate by being trained on than by being tested
# on, as a ratio of variances. benchmarks/split_coverage.py shows that this is enough.
_TRAINING_INFLUENCE = 2.5


def overlap_for(metric: str, test_over_train: float) -> float:
    """The variance of a mean over all splits, as a multiple of that between splits.

    Nadeau and Bengio's value counts only the luck of the test rows. That serves for
    accuracy and error rates. But a model also copies the gap that its training rows
    happen to have, and splits that share most of those rows hardly show it.
    """
    if metric not in ("selection_rate", "demographic_parity"):
        return test_over_train
    ratio, influence = test_over_train, _TRAINING_INFLUENCE
    return max(ratio, ratio * (1 + influence) / (1 + influence * ratio**2))


def summarise(
    results: pd.DataFrame, baseline: pd.DataFrame, *, overlap: float, error: float
) -> pd.DataFrame:
    """Summarise one method. Both tables have a row a split and a column a measure."""
    metrics = results.columns.get_level_values("metric")
    overlaps = np.array([overlap_for(metric, overlap) for metric in metrics])
    own = corrected_mean(results.to_numpy(), overlap=overlaps, error=error)
    paired = (results - baseline).to_numpy()
    change = corrected_mean(paired, overlap=overlaps, error=error)
    table = np.column_stack([*own, *change])
    for row, measure in enumerate(map(Measure._make, results.columns)):
        if measure.metric in DEFINITIONS:
            after, before = _contrasts(results, measure), _contrasts(baseline, measure)
            table[row], overlap = np.nan, overlaps[row]
            if after.size:
                table[row, :3] = largest_mean(after, overlap=overlap, error=error)
            if results is baseline:
                table[row, 3:] = 0 * table[row, 0]
            elif after.size and before.size:
                table[row, 3:] = change_in_largest(
                    after, before, overlap=overlap, error=error
                )
    shares = ~results.columns.isin(["fit_seconds"], level="metric")
    table[shares] = table[shares].clip(-1, 1)
    table[:, :3] = table[:, :3].clip(min=0)
    summary = pd.DataFrame(table, index=results.columns, columns=COLUMNS)
    summary.insert(3, "sd", results.std())
    return summary.assign(splits=results.count())


def _contrasts(results: pd.DataFrame, gap: Measure) -> np.ndarray:
    """Every pair's signed difference in the gap's rates; empty if a rate has none."""
    found = []
    for rate in DEFINITIONS[gap.metric]:
        wanted = [m[:2] == (rate, gap.attribute) and m[2] != MISSING for m in results]
        pairs = itertools.combinations(results.to_numpy().T[wanted], 2)
        defined = [a - b for a, b in pairs if not np.isnan(a - b).all()]
        if not defined:
            return np.empty(0)
        found += defined
    return np.column_stack(found)
