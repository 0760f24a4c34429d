"""ReLU networks encoded as a mixed-integer linear program (big-M)."""

from typing import NamedTuple

import numpy as np

from course_utils.verify.input_encoding import Inputs
from course_utils.verify.models import Network
from course_utils.verify.postconditions import Outputs
from course_utils.verify.program import Interval, Linear, Program


class Layer(NamedTuple):
    """A layer of ReLUs: their outputs, and a 0/1 variable for whether each is on."""

    after: Linear
    on: Linear


def encode_network(
    program: Program, network: Network, inputs: Inputs, *, tighten: bool
) -> Outputs:
    """Return the outputs of one run."""
    values = inputs.first
    for depth, (weights, bias) in enumerate(network.layers[:-1]):
        # The first layer's intervals are exact already.
        values = _relu(program, weights @ values + bias, tighten and depth > 0).after
    weights, bias = network.layers[-1]
    return Outputs.of([weights @ values + bias])


def encode_twins(
    program: Program, network: Network, inputs: Inputs, *, tighten: bool
) -> Outputs:
    """Return the outputs of two runs, with each neuron's difference constrained."""
    first, second, change = inputs.first, inputs.second, inputs.change
    for depth, (weights, bias) in enumerate(network.layers[:-1]):
        deep = tighten and depth > 0
        step = weights @ change
        ends = program.tightened(step, np.full(len(step), deep))
        one = _relu(program, weights @ first + bias, deep)
        other = _relu(program, weights @ second + bias, deep)
        first, second = one.after, other.after
        change = _tie(program, one, other, step, ends)
    weights, bias = network.layers[-1]
    return Outputs(weights @ first + bias, weights @ second + bias, weights @ change)


def _relu(program: Program, before: Linear, tighten: bool) -> Layer:
    low, high = program.interval(before)
    if tighten:
        low, high = program.tightened(before, (low < 0) & (high > 0))
    always, unsure = low >= 0, (low < 0) & (high > 0)
    after = program.variables(np.maximum(low, 0), np.maximum(high, 0))
    on = program.variables(always.astype(float), 1.0 * (always | unsure), whole=True)
    program.require((after - before)[always], 0, 0)
    program.require((after - before)[unsure], low=0)
    program.require((after - before - (on - 1) * low)[unsure], high=0)
    program.require((after - on * high)[unsure], high=0)
    return Layer(after, on)


def _tie(
    program: Program, one: Layer, other: Layer, step: Linear, ends: Interval
) -> Linear:
    """Return the change in a layer's outputs, given that its inputs change by `step`.

    A ReLU passes on between none and all of a change. The encoding of each run
    implies this only once every switch is 0 or 1; stating it lets the solver use
    it from the start.
    """
    low, high = ends
    surely, maybe = program.interval(one.on)
    surely_other, maybe_other = program.interval(other.on)
    passes_all = (surely == 1) & (surely_other == 1)
    passes_none = (maybe == 0) & (maybe_other == 0)
    least = np.where(passes_all, low, np.minimum(low, 0)) * ~passes_none
    most = np.where(passes_all, high, np.maximum(high, 0)) * ~passes_none
    change = program.variables(least, most)
    program.require(other.after - one.after - change, 0, 0)
    program.require(change - other.on * high, high=0)
    program.require(change - one.on * low, low=0)
    program.require(change - step - (other.on - 1) * low, high=0)
    program.require(change - step - (one.on - 1) * high, low=0)
    return change
