"""A private exercise set. Copy it, with its notebook, to a folder of your own."""

from collections.abc import Iterator

import numpy as np

from course_utils.checks import Exercise, Mistake, Written, varied
from course_utils.checks.sampling import decisions


def cases(rng: np.random.Generator) -> Iterator[dict[str, np.ndarray]]:
    for size in (6, 20, 300):
        people = decisions(rng, size, ["all"])
        yield {"y_true": people["y_true"], "y_pred": people["y_pred"]}


def cost_exercise(cost: int) -> Exercise:
    def total_cost(y_true: np.ndarray, y_pred: np.ndarray) -> int:
        return int(cost * (y_pred > y_true).sum() + (y_pred < y_true).sum())

    return Exercise(
        id="hw1.1",
        title="What errors cost",
        points=2,
        name="total_cost",
        brief=f"A bad loan costs **{cost}**, and a missed customer costs 1.",
        cases=cases,
        solution=total_cost,
        mistakes=[
            Mistake(
                "swapped-costs",
                lambda y_true, y_pred: total_cost(y_pred, y_true),
                "The costs have changed places. Which error is a bad loan?",
            )
        ],
        hints=["A bad loan is offered to someone who would not repay."],
    )


EXERCISES = [
    varied(cost_exercise, range(2, 10)),
    Written(id="hw1.2", title="Whose costs?", rubric=[(3, "Names the borrower's.")]),
]
SECTIONS = {"hw1.1": "Week 2: costs", "hw1.2": "Week 2: costs"}
