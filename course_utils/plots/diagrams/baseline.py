"""Lesson 01: the label, the split, the folds, leakage, and an average over groups."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from course_utils.plots.diagrams.canvas import INK, SMALL, Canvas, chart, label
from course_utils.plots.labels import as_percent
from course_utils.plots.style import BLUE, GREY, ORANGE, VERMILION, group_colours


def what_the_label_records() -> Figure:
    """The label is the lender's decision, and repayment is not in the file."""
    canvas = Canvas(5.2)
    canvas.text((3.9, 0.45), "In our file", weight="bold")
    canvas.text((10, 0.45), "Not in our file", weight="bold")
    canvas.line((7.75, 0.2), (7.75, 5), colour=GREY, linestyle=":")
    applies = canvas.box((1.7, 2.9), "The lender\nreads an\napplication", size=(3, 1.8))
    outcomes = {
        "Approved\nlabel 1": (1.8, "Did they\nrepay?"),
        "Refused\nlabel 0": (4, "Would they\nhave repaid?"),
    }
    for decision, (y, question) in outcomes.items():
        decided = canvas.box((5.7, y), decision, size=(2.8, 1.3), colour=BLUE)
        unknown = canvas.box((10, y), question, size=(3.2, 1.3), dashed=True)
        canvas.arrow(applies, decided)
        canvas.arrow(decided, unknown, colour=GREY, dashed=True)
    return canvas.described(
        "A lender reads an application and approves or refuses it. That decision is "
        "the label. Whether the applicant repaid, or would have, is not in the file."
    )


def fit_then_apply() -> Figure:
    """Every step learns from the training rows, and is only applied to test rows."""
    canvas = Canvas(6.6)
    steps = {
        "Training rows": "Test rows",
        "Learn medians,\nmeans and spreads": "Fill in and scale",
        "Learn the model": "Predict",
    }
    canvas.text((2.6, 0.4), "fit", family="monospace", weight="bold")
    canvas.text((9.4, 0.4), "predict", family="monospace", weight="bold")
    above = None
    for place, (learning, applying) in enumerate(steps.items()):
        y = 1.5 + 2.1 * place
        left = canvas.box((2.6, y), learning, size=(4.4, 1.2), colour=BLUE)
        right = canvas.box((9.4, y), applying, size=(4.4, 1.2), colour=ORANGE)
        if above:
            canvas.arrow(above[0], left)
            canvas.arrow(above[1], right)
            canvas.arrow(left, right, colour=BLUE, dashed=True)
            canvas.text((6, y - 0.4), "reused", size=SMALL)
        above = left, right
    return canvas.described(
        "Medians, means, spreads and the model are learned from the training rows, "
        "and reused on the test rows. No arrow leads back from the test rows."
    )


def approvals(lender: pd.Series, models: Mapping[str, pd.Series]) -> Figure:
    """A row of the same applicants for each model, with those it approves shaded."""
    canvas = Canvas(1.1 + 2.1 * len(models))
    step, words = 10.6 / len(lender), []
    for row, (name, approved) in enumerate(models.items()):
        y, right = 1.3 + 2.1 * row, (approved == lender).sum()
        words.append(f"{name} agrees with the lender on {right} of {len(lender)}")
        canvas.text((0.7, y - 0.9), words[-1], ha="left")
        people = sorted(zip(approved, lender, strict=True), reverse=True)
        if approved.any():
            canvas.region((0.7, y - 0.5), step * approved.sum(), 1)
        for place, (_, outcome) in enumerate(people):
            canvas.person((0.7 + step * (place + 0.5), y), filled=outcome, size=16)
    key = (
        "Filled: the lender approved.  Hollow: the lender refused.\n"
        "Shaded: this row's model approves."
    )
    canvas.text((0.7, 0.4 + 2.1 * len(models)), key, ha="left", size=SMALL)
    return canvas.described(f"Applicants as dots. {'. '.join(words)}.")


def folds(count: int) -> Figure:
    """Cross-validation: each fold is predicted by a model trained on the others."""
    canvas = Canvas(1.1 + 0.85 * count)
    width = 9.6 / count
    size = width - 0.12, 0.66
    for fold in range(count):
        x = 2.2 + width * (fold + 0.5)
        canvas.text((x, 0.5), f"Fold {fold + 1}", size=SMALL)
        canvas.text((1.1, 1.3 + 0.85 * fold), f"Model {fold + 1}", size=SMALL)
        for model in range(count):
            words, colour = ("predict", ORANGE) if model == fold else ("train", BLUE)
            weight = "bold" if model == fold else "normal"
            at = x, 1.3 + 0.85 * model
            canvas.box(at, words, size=size, colour=colour, weight=weight)
    return canvas.described(
        f"A grid of {count} models by {count} folds. Each model predicts one fold and "
        "is trained on the others, so that each fold is predicted once."
    )


def timeline() -> Figure:
    """When each column of the mortgage file becomes known."""
    canvas = Canvas(8.3)
    stages = [
        (1.2, "The application\narrives", "income, loan_amount,\nconsumer_credit, ..."),
        (4.1, "Underwriting", "unverifiable_information,\ninsurance_denied"),
        (5.8, "The lender\ndecides", "the label"),
        (7.4, "The decision\nis reported", "action"),
    ]
    canvas.arrow((4.1, 0.2), (4.1, 8.2))
    for place, (y, stage, columns) in enumerate(stages):
        colour = VERMILION if place else BLUE
        canvas.text((3.7, y), stage, ha="right")
        canvas.line((3.95, y), (4.7, y))
        canvas.box((8.2, y), columns, size=(7, 1.2), colour=colour, family="monospace")
    canvas.line((0.2, 2.65), (11.8, 2.65), linestyle="--")
    canvas.text((0.2, 2.3), "The model answers", ha="left", size=SMALL, weight="bold")
    canvas.text((11.7, 2.3), "↑ known by then", ha="right", size=SMALL, color=BLUE)
    canvas.text((11.7, 3), "↓ not yet known", ha="right", size=SMALL, color=VERMILION)
    return canvas.described(
        "A timeline. Income, loan amount and credit history are known when the model "
        "must answer. The two underwriting columns, the label and the action code all "
        "come later."
    )


def weighted_average(
    people: Mapping[str, int], errors: Mapping[str, int], *, whole_axis: bool = False
) -> Figure:
    """Each group as a bar, as wide as its size and as high as its error rate.

    `whole_axis` shows every rate up to 100%, so that the axis stays still.
    """
    figure, panel = chart(height=4 if whole_axis else 3.2)
    colours, start = group_colours(people), 0
    for group, size in people.items():
        rate = errors[group] / size
        panel.bar(start, rate, size, align="edge", color=colours[group])
        # A wide bar's words take one line, to stay clear of the overall rate.
        joint = ": " if size > sum(people.values()) / 2 else "\n"
        words = f"{group}{joint}{errors[group]:g} of {size}"
        middle, height = start + size / 2, rate
        if whole_axis and joint == ": ":  # no room is left under the overall rate
            height += 0.4
            panel.vlines(middle, rate, height, color=colours[group], linewidth=1)
        label(panel, (middle, height), words, offset=(0, 3), va="bottom")
        start += size
    overall = sum(errors.values()) / start
    panel.axhline(overall, color=INK, linestyle="--")
    words = f"Overall: {overall:.0%}"
    label(panel, (0, overall), words, offset=(6, 4), ha="left", va="bottom")
    panel.set(xlabel="People", ylabel="Error rate", xlim=(0, start))
    panel.margins(y=0.25)
    if whole_axis:
        panel.set(ylim=(0, 1.2), yticks=[0, 0.25, 0.5, 0.75, 1])
    panel.yaxis.set_major_formatter(as_percent)
    figure.set_label(
        "Each group is a bar as wide as its size and as high as its error rate. The "
        f"overall rate, {overall:.0%}, is nearest to that of the widest bar."
    )
    return figure
