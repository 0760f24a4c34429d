"""A precondition encoded as the variables and constraints of a linear program."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from course_utils.verify.domain import Category, Domain
from course_utils.verify.program import Linear, Program
from course_utils.verify.spec import Spec

# Beyond this many combinations of options, one free program beats many fixed ones.
MOST_COMBINATIONS = 6

Fixed = dict[int, int]  # the option taken by each fixed category


class Inputs(NamedTuple):
    """The input columns of both runs, and their difference. Equal ones are shared."""

    first: Linear
    second: Linear
    change: Linear


def cases(spec: Spec) -> Iterator[tuple[Fixed, Fixed]]:
    """Yield each combination of options for the categories that differ in a pair.

    With those fixed, each neuron of the first layer changes by a known amount.
    """
    pairs = spec.pairs
    differing = {
        feature: range(len(kind.options))
        for feature, kind in enumerate(spec.domain.kinds)
        if pairs and pairs.moves[feature] and isinstance(kind, Category)
    }
    if np.prod([len(options) for options in differing.values()]) > MOST_COMBINATIONS:
        differing = {}
    rows = [dict(zip(differing, o, strict=True)) for o in product(*differing.values())]
    if pairs and spec.ensure.symmetric and (pairs.step_low == -pairs.step_high).all():
        yield from combinations_with_replacement(rows, 2)
    else:
        yield from product(rows, rows)


def encode_inputs(program: Program, spec: Spec, case: tuple[Fixed, Fixed]) -> Inputs:
    domain, pairs = spec.domain, spec.pairs
    parts = []
    for feature, kind in enumerate(domain.kinds):
        first = second = _feature(program, domain, feature, case[0])
        if pairs and pairs.moves[feature]:
            second = _feature(program, domain, feature, case[1])
        change = second - first
        if pairs and pairs.moves[feature] and not isinstance(kind, Category):
            # A variable of its own, so that interval bounds see how small it is.
            step = _scaled(program, pairs.step_low[feature], pairs.step_high[feature])
            program.require(change - step, 0, 0)
            change = step
        parts.append((first, second, change))
    return Inputs(*map(Linear.stack, zip(*parts, strict=True)))


def read_codes(spec: Spec, inputs: Inputs, point: np.ndarray) -> np.ndarray:
    """Turn a solver's point into rows that meet the precondition exactly."""
    domain = spec.domain

    def codes(columns: np.ndarray) -> np.ndarray:
        values = [
            columns[domain.feature_of_column == feature].argmax()
            if isinstance(kind, Category)
            else columns[domain.feature_of_column == feature].item()
            for feature, kind in enumerate(domain.kinds)
        ]
        return np.where(domain.whole, np.round(values), values)

    first = codes(inputs.first.at(point)).clip(domain.low, domain.high)
    if not spec.pairs:
        return first[None]
    second = codes((inputs.first + inputs.change).at(point))
    return np.array([first, second.clip(*spec.pairs.partner_range(first))])


def _feature(program: Program, domain: Domain, feature: int, fixed: Fixed) -> Linear:
    kind = domain.kinds[feature]
    if isinstance(kind, Category):
        options = np.arange(len(kind.options))
        return program.choice(options == fixed.get(feature, options))
    if domain.whole[feature]:
        return program.variables(0, kind.high - kind.low, whole=True) + kind.low
    return _scaled(program, kind.low, kind.high)


def _scaled(program: Program, low: float, high: float) -> Linear:
    """Add a variable in [0, 1], scaled to the range, so tolerances suit any unit."""
    return program.variables(0, float(low < high)) * (high - low) + low
