"""The checks of exercise set $number. docs/contributing.md explains the parts."""

from collections.abc import Iterator

import numpy as np

from course_utils.checks import Exercise, Mistake, Written
from course_utils.checks.sampling import decisions


def cases(rng: np.random.Generator) -> Iterator[dict[str, np.ndarray]]:
    """The answer's arguments, smallest first. A fixed case tells the mistakes apart."""
    yield {"y_true": np.array([0, 0, 0, 1]), "y_pred": np.array([1, 0, 0, 1])}
    for size in (10, 200):
        people = decisions(rng, size, ["all"])
        yield {"y_true": people["y_true"], "y_pred": people["y_pred"]}


EXERCISES = [
    Exercise(
        id="$number.1",
        title="False positive rate",
        points=2,
        name="false_positive_rate",
        cases=cases,
        solution=lambda y_true, y_pred: y_pred[y_true == 0].mean(),
        mistakes=[
            Mistake(
                "fdr-for-fpr",
                lambda y_true, y_pred: (1 - y_true[y_pred == 1]).mean(),
                "Your results match the false discovery rate, which divides by "
                "everyone flagged. Who could be a false positive?",
            ),
        ],
        hints=["Start from the rows whose label is 0."],
    ),
    Written(
        id="$number.2",
        title="Who is harmed?",
        rubric=[(2, "Says what a false positive costs the person.")],
    ),
]

# For each exercise, the heading of the lesson that the class report says to reteach.
SECTIONS = {"$number.1": "A first look", "$number.2": "A first look"}
