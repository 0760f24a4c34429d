"""How a gap changes from an old model to a new one, on the same people."""

import itertools
from collections.abc import Sequence

import numpy as np
from scipy import special

from course_utils.audit.design import Design
from course_utils.audit.intervals.estimate import Estimate, Floats, divide
from course_utils.audit.measures import MEASURES
from course_utils.audit.outputs import Outputs
from course_utils.common.errors import InputError
from course_utils.tables.groups import MISSING, Attribute

MOST_GROUPS_PAIRED = 24


def gap_change(
    new: Outputs,
    old: Outputs,
    attribute: Attribute,
    design: Design,
    measures: Sequence[str],
    confidence: float,
) -> Estimate:
    """Return the new gap minus the old, with an interval that pairs the rows.

    With a and b running over each model's signed differences between two groups, the
    change is max(a) - max(b). It is no less than any a minus the truly largest b, and
    no more than the truly largest a minus any b. So each limit searches one side only,
    with Bonferroni's correction for that side.
    """
    named = np.flatnonzero(np.array(attribute.groups) != MISSING)
    if len(named) > MOST_GROUPS_PAIRED:
        raise InputError(
            f"{attribute.name!r} has {len(named)} groups, and two models are compared "
            f"over {MOST_GROUPS_PAIRED} at most. Merge the smaller groups."
        )
    blocks = list(itertools.product((new, old), measures))
    values, covariance, freedom = _estimates(blocks, attribute, design)
    starts = np.arange(len(blocks)).reshape(2, -1) * len(attribute.groups)
    pairs = [[_pairs(start + named, values) for start in side] for side in starts]
    if not all(len(one) for side in pairs for one in side):
        return Estimate(*np.full(3, np.nan))
    unit = np.eye(len(values))
    (a, free_a), (b, free_b) = (
        (unit[both[:, 0]] - unit[both[:, 1]], freedom[both].min(axis=1))
        for both in map(np.concatenate, pairs)
    )
    own_a, own_b = (((side @ covariance) * side).sum(axis=1) for side in (a, b))
    error = np.sqrt(np.maximum(own_a[:, None] + own_b - 2 * a @ covariance @ b.T, 0))
    change = np.subtract.outer(a @ np.nan_to_num(values), b @ np.nan_to_num(values))

    def margin(searched: int) -> Floats:
        level = 1 - (1 - confidence) / 2 / searched
        return error * np.maximum.outer(
            *(special.stdtrit(f, level) for f in (free_a, free_b))
        )

    return Estimate(
        change.max(axis=0).min(),
        (change - margin(len(a))).max(axis=0).min(),
        (change + margin(len(b))).min(axis=1).max(),
    )


def _pairs(places: np.ndarray, values: Floats) -> np.ndarray:
    return np.array(list(itertools.permutations(places[~np.isnan(values[places])], 2)))


def _estimates(
    blocks: Sequence[tuple[Outputs, str]], attribute: Attribute, design: Design
) -> tuple[Floats, Floats, Floats]:
    """Each block's estimate for each group, their covariance and their freedom."""
    groups, size = attribute.codes.astype(np.intp), len(attribute.groups)
    observed = [outputs.observed(measure) for outputs, measure in blocks]
    parts, values, unseen, freedom = [], [], [], []
    for number, (row_values, counted) in enumerate(observed):
        weights = np.ones(len(groups)) * counted
        weights *= 1 if design.weights is None else design.weights
        total = np.bincount(groups, weights, size)
        mean = divide(np.bincount(groups, weights * row_values, size), total)
        measure = MEASURES[blocks[number][1]]
        slope = divide(0.5, np.sqrt(mean)) if measure.is_root else np.ones(size)
        influence = weights * (row_values - mean[groups]) * divide(slope, total)[groups]
        parts.append((groups + number * size, np.nan_to_num(influence)))
        values.append(np.sqrt(mean) if measure.is_root else mean)
        rows, clusters = design.counts(groups, weights, size)
        freedom.append(np.fmax((rows if clusters is None else clusters) - 1, 1))
        # The models may differ on people whom a small group happens not to hold.
        other = observed[number - len(blocks) // 2][0]
        reach = 1 if measure.is_share else np.quantile(abs(row_values - other), 0.99)
        unseen.append(np.nan_to_num(reach * slope / rows))
    covariance = design.covariance(parts, len(blocks) * size)
    by_row = sum(np.bincount(at, moves**2, len(covariance)) for at, moves in parts)
    design_effect = np.fmax(divide(np.diag(covariance), by_row), 1)
    covariance += np.diag((np.concatenate(unseen) * design_effect) ** 2)
    return np.concatenate(values), covariance, np.concatenate(freedom)
