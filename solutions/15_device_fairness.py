"""Checks for the exercises of lesson 15."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils.checks import Exercise, Mistake, Written

Cases = Iterator[dict[str, Any]]


def quality_cases(rng: np.random.Generator) -> Cases:
    yield {"before": np.array([0.8, 0.7, 0.6]), "after": np.array([0.72, 0.7, 0.63])}
    for _ in range(6):
        before, after = rng.uniform(0.55, 0.9, (2, 3)).round(2)
        yield {"before": before, "after": after}


MDAC = Exercise(
    id="15.1",
    title="MDAC",
    points=2,
    name="mdac",
    cases=quality_cases,
    solution=lambda before, after: np.ptp(after / before),
    mistakes=[
        Mistake(
            "gap-in-quality",
            lambda before, after: np.ptp(after),
            "That is the gap between the tiers afterwards, which may have been "
            "there all along. Compare each tier with itself first.",
        ),
        Mistake(
            "absolute-change",
            lambda before, after: np.ptp(after - before),
            "You compared plain differences. Each change is a share of where that "
            "tier started.",
        ),
        Mistake(
            "signs-dropped",
            lambda before, after: np.ptp(np.abs(after / before - 1)),
            "You dropped the signs, so one tier's gain looks like another's loss.",
        ),
    ],
    hints=["Find (after - before) / before.", "Take the largest minus the smallest."],
)


def race_cases(rng: np.random.Generator) -> Cases:
    yield {"tiers": np.array([0, 0, 1, 2]), "keep": 3}
    for size in (6, 30, 120, 300):
        tiers = rng.permutation([0, 1, 2, *rng.integers(3, size=size)])
        yield {"tiers": tiers, "keep": int(rng.integers(size // 2, size))}


def count(tiers: np.ndarray) -> np.ndarray:
    return np.bincount(tiers, minlength=3)


RACE = Exercise(
    id="15.2",
    title="Who wins the race?",
    points=2,
    name="kept_by_tier",
    cases=race_cases,
    solution=lambda tiers, keep: count(np.sort(tiers)[-keep:]),
    mistakes=[
        Mistake(
            "keeps-the-slowest",
            lambda tiers, keep: count(np.sort(tiers)[:keep]),
            "You kept the slowest phones. Tier 0 is the last to finish.",
        ),
        Mistake(
            "keeps-first-invited",
            lambda tiers, keep: count(tiers[:keep]),
            "You kept the first to be invited, which favours nobody. The server "
            "keeps the first to finish.",
        ),
    ],
    hints=["Sort the tiers.", "np.bincount(..., minlength=3) counts an absent tier."],
)


def rounding_cases(rng: np.random.Generator) -> Cases:
    for size, bits in [(4, 1), (6, 2), (50, 3), (200, 8)]:
        yield {"values": rng.normal(size=size), "bits": bits, "draws": rng.random(size)}


def rounded(values: np.ndarray, steps: int, draws: np.ndarray | float) -> np.ndarray:
    step = np.ptp(values) / steps
    level = (values - values.min()) / step
    return values.min() + step * (np.floor(level) + (draws < level % 1))


ROUND = Exercise(
    id="15.3",
    title="Round without bias",
    points=3,
    name="round_at_random",
    cases=rounding_cases,
    solution=lambda values, bits, draws: rounded(values, 2**bits - 1, draws),
    mistakes=[
        Mistake(
            "rounds-to-nearest",
            lambda values, bits, draws: rounded(values, 2**bits - 1, 0.5),
            "You rounded to the nearest level. A value then errs the same way "
            "every time, and averaging cannot repair it.",
        ),
        Mistake(
            "one-level-too-many",
            lambda values, bits, draws: rounded(values, 2**bits, draws),
            "You have one level too many. Four levels have three steps between them.",
        ),
    ],
    hints=[
        "Measure each value in steps above the least one.",
        "Take the floor, add (draws < fraction), and turn steps back into values.",
    ],
)


def unit_cases(rng: np.random.Generator) -> Cases:
    for phones in (2, 3, 20):
        held = np.arange(4) < np.array([1, 4, *rng.integers(1, 5, phones - 2)])[:, None]
        updates = held * rng.normal(size=held.shape).round(2)
        updates[0, 0] = 0  # a unit can be held and have no gradient
        yield {"updates": updates, "held": held}


UNITS = Exercise(
    id="15.4",
    title="Find the bug: units that hardly learn",
    points=3,
    name="average_units",
    cases=unit_cases,
    solution=lambda updates, held: updates.sum(axis=0) / held.sum(axis=0),
    mistakes=[
        Mistake(
            "divides-by-everyone",
            lambda updates, held: updates.mean(axis=0),
            "The bug is still there: a phone that never ran a unit is counted as "
            "a vote to leave it alone.",
            is_stub=True,
        ),
        Mistake(
            "zero-for-absent",
            lambda updates, held: updates.sum(0) / np.maximum((updates != 0).sum(0), 1),
            "You took every zero to mean an absent unit. A phone can hold a unit "
            "and find its gradient to be zero.",
        ),
    ],
    hints=["Which argument is never used?", "Each column needs its own divisor."],
)


def size_cases(rng: np.random.Generator) -> Cases:
    for _ in range(5):
        yield {
            "phones": rng.integers(5, 60, size=3),
            "bits": np.sort(rng.choice([2, 4, 8, 16], 3)),
            "entries": 8 * int(rng.integers(10, 2000)),
        }


BYTES = Exercise(
    id="15.5",
    title="The price of a sign",
    points=2,
    name="bytes_sent",
    cases=size_cases,
    solution=lambda phones, bits, entries: phones @ (bits + 1) * entries / 8,
    mistakes=[
        Mistake(
            "free-sign",
            lambda phones, bits, entries: phones @ bits * entries / 8,
            "You sent the sizes without their signs. Each sign takes a bit too.",
        ),
        Mistake(
            "bits-for-bytes",
            lambda phones, bits, entries: phones @ (bits + 1) * entries,
            "That is the number of bits. A byte holds eight.",
        ),
    ],
    hints=["Start with one entry from one phone.", "Add up the tiers, then divide."],
)

EXERCISES = [
    MDAC,
    RACE,
    ROUND,
    UNITS,
    BYTES,
    Written(
        id="15.6",
        title="Review the proposal",
        rubric=[
            (2, "Names what independent tiers assume, and what changes without it."),
            (1, "Says how to check that assumption in the real app."),
            (1, "Recommends a shortcut and names one of its limits."),
        ],
        hints=["Why could the other tiers stand in for the low one?"],
    ),
]

SECTIONS = {
    "15.1": "Measuring who pays",
    "15.2": "Six shortcuts",
    "15.3": "Sending less",
    "15.4": "Six shortcuts",
    "15.5": "Sending less",
    "15.6": "Tiers and taste",
}
