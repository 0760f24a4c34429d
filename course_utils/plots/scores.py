"""Figures of an audit of scores: a curve for each group."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from course_utils.audit import ScoreAudit
from course_utils.audit.rates import RATES
from course_utils.common.choices import choose
from course_utils.plots.labels import as_label, as_percent, note_intervals
from course_utils.plots.style import GREY, group_colours, new_figure


def plot_calibration(scores: ScoreAudit, *, attribute: str) -> Figure:
    """Draw how often the label is positive at each score, a line for each group."""
    table = scores.calibration.loc[attribute]
    figure, panel = new_figure(size=(6.5, 3.8))
    if table["mean_score"].between(0, 1).all():
        panel.axline((0, 0), slope=1, color=GREY, linestyle=":", linewidth=1)
    for group, colour in group_colours(table.index.unique("group")).items():
        rows = table.loc[group]
        panel.plot("mean_score", "value", "o-", data=rows, color=colour)
        panel.vlines("mean_score", "low", "high", data=rows, color=colour, alpha=0.4)
    panel.set(xlabel="Score", ylabel="Share with a positive label")
    panel.yaxis.set_major_formatter(as_percent)
    _name_lines(figure, panel.lines, table, attribute)
    note_intervals(figure, scores.confidence)
    return figure


def plot_sweep(scores: ScoreAudit, rates: Sequence[str], *, attribute: str) -> Figure:
    """Draw each group's rates against the threshold, a panel for each rate."""
    table = scores.sweep.loc[attribute]
    size = (2 + 2.6 * len(rates), 3.2)
    figure, axes = new_figure(1, len(rates), size=size, squeeze=False)
    for panel, rate in zip(axes.flat, rates, strict=True):
        panel.set(
            xlabel="Threshold", ylabel=choose("rate", rate, RATES).title.capitalize()
        )
        panel.yaxis.set_major_formatter(as_percent)
        for group, colour in group_colours(table.index.unique("group")).items():
            rows = table.loc[group]
            low, high = rows[f"{rate}_low"], rows[f"{rate}_high"]
            panel.plot(rows.index, rows[rate], color=colour)
            panel.fill_between(rows.index, low, high, color=colour, alpha=0.15, lw=0)
    _name_lines(figure, axes[0, 0].lines, table, attribute)
    note_intervals(figure, scores.confidence, marks="Bands")
    return figure


def _name_lines(
    figure: Figure, lines: Sequence[Line2D], table: pd.DataFrame, attribute: str
) -> None:
    """Add a legend for the lines drawn last, one for each group in the table."""
    names = [as_label(group) for group in table.index.unique("group")]
    last, title = lines[-len(names) :], as_label(attribute)
    figure.legend(last, names, title=title, loc="outside right center")
