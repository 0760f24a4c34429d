"""The branch-and-bound engine: split the inputs, bound each box. Suits few inputs."""

import numpy as np

from course_utils.verify.input_encoding import Fixed, cases, encode_inputs, read_codes
from course_utils.verify.linear_bounds import Band, bound_network, bound_twins
from course_utils.verify.models import Network
from course_utils.verify.postconditions import Outputs
from course_utils.verify.problem import Problem
from course_utils.verify.program import SLACK, Linear, Program
from course_utils.verify.result import Result

MOST_INPUTS, BATCH = 10, 256
BOXES_PER_NEURON = 4000  # a larger network is harder on the solver, so try for longer


def by_splitting(problem: Problem) -> Result:
    networks = [one for one in problem.functions if isinstance(one, Network)]
    if len(networks) < len(problem.functions):
        return problem.unknown("split", "Only networks can be bounded this way.")
    for case in cases(problem.spec):
        result = _split_case(problem, networks, case)
        if result.status != "proved":
            return result
    return problem.proved("split")


def _split_case(
    problem: Problem, networks: list[Network], case: tuple[Fixed, Fixed]
) -> Result:
    program = Program(problem.deadline)
    inputs = encode_inputs(program, problem.spec, case)
    if problem.spec.pairs and not np.any(program.interval(inputs.change)):
        return problem.proved("split")
    first, change = (v.padded(len(program.low)) for v in (inputs.first, inputs.change))
    entry = np.vstack([network.layers[0][0] for network in networks])
    influence = abs(entry @ first).sum(axis=0) + abs(entry @ change).sum(axis=0)
    (used,) = np.nonzero(influence)
    if not 0 < len(used) <= MOST_INPUTS or program.has_choices:
        return problem.unknown("split", "It needs a few numbers, and fixed categories.")
    rows = Linear(first[:, used], inputs.first.offset)
    steps = Linear(change[:, used], inputs.change.offset)

    neurons = sum(len(bias) for one in networks for _, bias in one.layers[:-1])
    pending = [np.array([program.low[used], program.high[used]])[:, :, None]]
    for _ in range(1 + BOXES_PER_NEURON * neurons // BATCH):
        if problem.out_of_time:
            break
        boxes = _take(pending)
        band = Band.over(rows, *boxes)
        if problem.spec.pairs:
            outputs = bound_twins(networks[0], band, Band.over(steps, *boxes))
        else:
            outputs = Outputs.of([bound_network(one, band) for one in networks])
        ceiling = _ceiling(problem, outputs, boxes.shape[-1])
        if (ceiling < -SLACK).all():
            if not pending:
                return problem.proved("split")
            continue
        point = program.low.copy()
        point[used] = boxes[:, :, ceiling.argmax()].mean(axis=0)
        codes = read_codes(problem.spec, inputs, point)
        if problem.margins(codes[None]).item() > 0:
            result = problem.replay(codes, "split")
            if result is not None:
                return result
        boxes = boxes[:, :, ~(ceiling < -SLACK)]
        if (boxes[1] - boxes[0]).max(axis=0).min() < SLACK:
            break  # a near tie, which no more halving will settle
        pending.append(_halve(boxes, influence[used], program.whole[used]))
    return problem.unknown("split", "Some pieces of the domain are still in doubt.")


def _take(pending: list[np.ndarray]) -> np.ndarray:
    """Remove a batch of the newest boxes, indexed by end, input and box."""
    boxes = pending.pop()
    while pending and boxes.shape[-1] < BATCH:
        boxes = np.concatenate([pending.pop(), boxes], axis=-1)
    if boxes.shape[-1] > BATCH:
        pending.append(boxes[:, :, :-BATCH])
    return boxes[:, :, -BATCH:]


def _ceiling(problem: Problem, outputs: Outputs, boxes: int) -> np.ndarray:
    """Return an upper bound on the violation in each box."""
    ceiling = np.full(boxes, -np.inf)
    for clause in problem.violations(outputs):
        tops = np.vstack([term.centre + term.reach for term in clause])
        ceiling = np.maximum(ceiling, tops.min(axis=0))
    return ceiling


def _halve(boxes: np.ndarray, influence: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Cut each box across the input that moves the first layer most."""
    axis = ((boxes[1] - boxes[0]) * influence[:, None]).argmax(axis=0)
    each = np.arange(len(axis))
    middle = boxes[:, axis, each].mean(axis=0)
    lower, upper = boxes.copy(), boxes.copy()
    lower[1, axis, each] = np.where(whole[axis], np.floor(middle), middle)
    upper[0, axis, each] = np.where(whole[axis], np.floor(middle) + 1, middle)
    return np.concatenate([lower, upper], axis=-1)
