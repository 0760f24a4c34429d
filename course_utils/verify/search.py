"""The engine that searches for a counterexample: random inputs, then local search.

A candidate is a point of the unit cube, which maps onto the precondition, so every
variation is a valid input.
"""

import numpy as np

from course_utils.verify.problem import Problem
from course_utils.verify.result import Result
from course_utils.verify.spec import Spec

BATCH, KEPT, VARIATIONS, ROUNDS = 20_000, 16, 32, 12


def search(problem: Problem, samples: int, seed: int) -> Result:
    """Return a counterexample, or "unknown". It cannot prove."""
    rng = np.random.default_rng(seed)
    shape = (2 if problem.spec.pairs else 1, len(problem.spec.domain.features))
    batches = [min(BATCH, samples - done) for done in range(0, samples, BATCH)]
    best, tried = np.empty((0, *shape)), 0
    for size in [*batches, *[0] * ROUNDS]:
        if problem.out_of_time:
            break
        fresh = rng.random((size, *shape)) if size else _vary(best, rng)
        candidates, tried = np.concatenate([best, fresh]), tried + len(fresh)
        codes = _place(problem.spec, candidates)
        margins = problem.margins(codes)
        order = np.argsort(-margins)[:KEPT]
        best = candidates[order]
        if margins[order[0]] > 0:
            result = problem.replay(codes[order[0]], "search")
            if result is not None:
                return result
    return problem.unknown("search", f"None of {tried:,} inputs broke it.")


def _vary(parents: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    children = np.repeat(parents, VARIATIONS, axis=0)
    reach = 10 ** rng.uniform(-2, 0, size=(len(children), 1, 1))
    changed = rng.random(children.shape) < 0.4
    return (children + changed * reach * rng.normal(size=children.shape)).clip(0, 1)


def _place(spec: Spec, cube: np.ndarray) -> np.ndarray:
    """Map candidates to codes, indexed by candidate, row and feature."""

    def between(share: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        whole = spec.domain.whole
        values = low + share * (high - low + whole)
        return np.minimum(np.where(whole, np.floor(values), values), high)

    rows = [between(cube[:, 0], spec.domain.low, spec.domain.high)]
    if spec.pairs:
        rows.append(between(cube[:, 1], *spec.pairs.partner_range(rows[0])))
    return np.stack(rows, axis=1)
