"""Decision trees and forests encoded as a mixed-integer linear program."""

from typing import Any

import numpy as np

from course_utils.verify.domain import Category
from course_utils.verify.input_encoding import Inputs
from course_utils.verify.models import Forest
from course_utils.verify.postconditions import Outputs
from course_utils.verify.preprocessing import Affine
from course_utils.verify.program import Linear, Program
from course_utils.verify.spec import Spec

ROUNDING = 1e-9  # what undoing a scaler may cost, as a share of a cut


class Splits:
    """A binary variable for each split, shared by the trees that make that split."""

    def __init__(
        self, program: Program, spec: Spec, inputs: Inputs, clearance: Linear
    ) -> None:
        self.program, self.spec, self.inputs = program, spec, inputs
        self.clearance = clearance
        self._asked: dict[tuple[int, bool], dict[float, Linear]] = {}

    def moves(self, weights: np.ndarray) -> bool:
        """Say whether these inputs of a tree can differ between the two rows."""
        return bool(np.any(self.program.interval(weights @ self.inputs.change)))

    def goes_left(
        self, weights: np.ndarray, bias: float, threshold: float, second: bool
    ) -> Linear:
        """Return whether `float32(weights @ columns + bias) <= threshold`."""
        edge = _float32_edge(threshold)
        if not weights.any() or np.isinf(threshold):  # the second splits off only NaN
            return Linear.constant(np.float32(bias) <= np.float64(threshold))
        column = int(np.flatnonzero(weights)[0])
        domain = self.spec.domain
        feature = domain.feature_of_column[column]
        if isinstance(domain.kinds[feature], Category):
            own = domain.feature_of_column == feature
            columns = self.inputs.second if second else self.inputs.first
            return (own & (weights + bias <= edge)).astype(float)[None] @ columns
        second = second and self.moves(weights[None])
        return self._at_most(column, (edge - bias) / weights[column], second)

    def _at_most(self, column: int, cut: float, second: bool) -> Linear:
        asked = self._asked.setdefault((column, second), {})
        if cut in asked:
            return asked[cut]
        program, domain, pairs = self.program, self.spec.domain, self.spec.pairs
        feature = domain.feature_of_column[column]
        low, high = domain.low[feature], domain.high[feature]
        value = (self.inputs.second if second else self.inputs.first)[[column]]
        # A value on the cut may go either way: the replay settles it.
        blur = ROUNDING * (1 + abs(cut))
        left_end, right_end = cut + blur, cut - blur
        room = self.clearance * (high - low)
        if domain.whole[feature]:
            left_end, right_end, room = np.floor(left_end), np.ceil(right_end), room * 0
        left = program.variables(
            float(high < right_end), float(low <= left_end), whole=True
        )
        if low <= left_end and right_end <= high:
            reach = 2 * (high - low)
            program.require(value + room + (left - 1) * reach, high=left_end)
            program.require(value - room + left * reach, low=right_end)
        if second and pairs and pairs.step_low[feature] >= 0:
            program.require(left - self._at_most(column, cut, False), high=0)
        # Below one cut is below the next: implied, but slow for the solver to find.
        if lower := [other for other in asked if other < cut - blur]:
            program.require(asked[max(lower)] - left, high=0)
        if higher := [other for other in asked if other > cut + blur]:
            program.require(left - asked[min(higher)], high=0)
        asked[cut] = left
        return left


def encode_forest(splits: Splits, forest: Forest) -> Outputs:
    """Return the outputs on the first row, and on the second if there is one."""
    program = splits.program
    steps = program.interval(forest.prepare[0] @ splits.inputs.change)
    first = second = change = Linear.constant(np.zeros(forest.values[0].shape[1]))
    for tree, values in zip(forest.trees, forest.values, strict=True):
        adds = other = _encode_tree(splits, forest.prepare, tree, values, second=False)
        if splits.moves(forest.prepare[0][tree.feature[tree.feature >= 0]]):
            other = _encode_tree(splits, forest.prepare, tree, values, second=True)
            own_change = program.variables(*_change_range(tree, values, *steps))
            program.require(other - adds - own_change, 0, 0)
            change += own_change
        first, second = first + adds, second + other
    return Outputs(first, second, change)


def _change_range(
    tree: Any, values: np.ndarray, step_low: np.ndarray, step_high: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Bound a tree's change over the pairs of leaves that are a step apart."""
    low = np.full((tree.node_count, len(step_low)), -np.inf)
    high, is_leaf = -low, tree.children_left < 0
    for node in np.flatnonzero(~is_leaf):
        left, right = tree.children_left[node], tree.children_right[node]
        low[[left, right]], high[[left, right]] = low[node], high[node]
        high[left, tree.feature[node]] = tree.threshold[node]
        low[right, tree.feature[node]] = tree.threshold[node]
    low, high, values = low[is_leaf], high[is_leaf], values[is_leaf]
    # Rounding to float32 keeps order and equality, but can stretch a step.
    blur = 1e-6 * (1 + abs(tree.threshold[np.isfinite(tree.threshold)]).max())
    up = step_high + (blur + 1e-6 * abs(step_high)) * (step_high != 0)
    down = step_low - (blur + 1e-6 * abs(step_low)) * (step_low != 0)
    near = (low < high[:, None] + up) & (high > low[:, None] + down)
    changes = (values - values[:, None])[near.all(axis=-1)]
    return changes.min(axis=0, initial=0), changes.max(axis=0, initial=0)


def _encode_tree(
    splits: Splits, prepare: Affine, tree: Any, values: np.ndarray, *, second: bool
) -> Linear:
    """Return a tree's output: a one-hot leaf, consistent with the splits above it."""
    program, (weights, bias) = splits.program, prepare
    is_leaf = tree.children_left < 0
    reachable = np.arange(tree.node_count) == 0
    branches = {}
    for node in np.flatnonzero(~is_leaf):  # a parent comes before its children
        if reachable[node]:
            read, threshold = tree.feature[node], tree.threshold[node]
            left = splits.goes_left(weights[read], bias[read], threshold, second)
            for child, taken in (
                (tree.children_left[node], left),
                (tree.children_right[node], -left + 1),
            ):
                reachable[child] = program.interval(taken)[1].item() > 0
                branches[child] = taken
    leaf = program.choice(reachable[is_leaf])
    leaves_under = np.eye(tree.node_count)[:, is_leaf]
    for node in np.flatnonzero(~is_leaf)[::-1]:
        children = [tree.children_left[node], tree.children_right[node]]
        leaves_under[node] = leaves_under[children].sum(axis=0)
    if branches:
        taken = Linear.stack(list(branches.values()))
        program.require(leaves_under[list(branches)] @ leaf - taken, high=0)
    return values[is_leaf].T @ leaf


def _float32_edge(threshold: float) -> float:
    """Return the bound below which numbers round, in float32, to <= threshold."""
    below = np.float32(threshold)
    if float(below) > threshold:
        below = np.nextafter(below, np.float32(-np.inf))
    return (float(below) + float(np.nextafter(below, np.float32(np.inf)))) / 2
