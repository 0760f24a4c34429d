"""Figures of an audit: a dot for each estimate, a line for its interval."""

import re
from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from course_utils.audit import Audit, ScoreAudit
from course_utils.audit.rates import RATES
from course_utils.common.choices import check_choice, choose
from course_utils.plots.style import BLUE, GREY, VERMILION, group_colours, new_figure
from course_utils.tables.groups import AND

_LONGEST_LABEL = 40
# Control codes, and whatever else is not allowed in an SVG file.
_UNDRAWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_VERDICT_LOOKS = {
    "shown": ("D", VERMILION),
    "bounded": ("s", BLUE),
    "inconclusive": ("o", GREY),
}


def plot_rates(
    result: Audit, rates: str | Sequence[str], *, attribute: str | None = None
) -> Figure:
    """Draw each group's rates with their intervals, a panel for each rate."""
    rates = [rates] if isinstance(rates, str) else rates
    table = _rows_for(result.by_group, result, attribute)
    groups = table.index.get_level_values("group")
    # "Black & Female" takes the colour of "Black".
    leading = [group.partition(AND)[0] for group in groups]
    palette = group_colours(leading)
    colours = [palette[group] for group in leading]
    size = (2.2 + 2.3 * len(rates) + (len(rates) == 1), 1.1 + 0.3 * len(table))
    figure, axes = new_figure(1, len(rates), size=size, sharey=True, squeeze=False)
    for panel, rate in zip(axes.flat, rates, strict=True):
        panel.set_xlabel(choose("rate", rate, RATES).title.capitalize())
        _draw_intervals(panel, table[[rate, f"{rate}_low", f"{rate}_high"]], colours)
        panel.xaxis.set_major_formatter(as_percent)
        panel.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    _label_rows(axes[0, 0], table, groups)
    figure.suptitle(_legend(result), fontsize="small", color=GREY)
    return figure


def plot_gaps(result: Audit, *, attribute: str | None = None) -> Figure:
    """Draw each gap with its interval, against the tolerance."""
    table = _rows_for(result.gaps, result, attribute)
    figure, panel = new_figure(size=(7, 1.3 + 0.3 * len(table)))
    _draw_intervals(panel, 100 * table[["value", "low", "high"]], ["k"] * len(table))
    panel.axvspan(0, 100 * result.tolerance, color=GREY, alpha=0.2, linewidth=0)
    panel.set_xlim(left=0)
    panel.set_xlabel("Largest rate minus smallest, in percentage points")
    _label_rows(panel, table, table.index.get_level_values("gap").str.replace("_", " "))
    note = f"{_legend(result)} Shaded: within the tolerance."
    figure.suptitle(note, fontsize="small", color=GREY)
    return figure


def plot_verdicts(gaps: pd.DataFrame, *, truth: float, tolerance: float) -> Figure:
    """Draw one gap from many simulated audits: a row of `Audit.gaps` from each."""
    margins = {"left": 0.06, "right": 0.76, "bottom": 0.17, "top": 0.9}
    figure, panel = new_figure(size=(7.4, 3), margins=margins)
    limits = 100 * gaps[["value", "low", "high"]].to_numpy(dtype=float)
    tallies = []
    for place, (verdict, (marker, colour)) in enumerate(_VERDICT_LOOKS.items()):
        (rows,) = (gaps["verdict"] == verdict).to_numpy().nonzero()
        value, low, high = limits[rows].T
        panel.hlines(rows, low, high, color=colour)
        panel.plot(value, rows, marker, color=colour)
        # Written by hand, because laying out a legend would slow the sliders.
        tallies.append(f"{len(rows)} {verdict}")
        height = 0.65 - 0.1 * place
        figure.add_artist(Line2D([0.79], [height], marker=marker, color=colour))
        figure.text(0.81, height, tallies[-1], va="center")
    panel.axvline(100 * truth, color="black", linestyle=":")
    panel.axvspan(0, 100 * tolerance, color=GREY, alpha=0.2, linewidth=0)
    panel.set(xlabel="Gap (points)", xticks=[0, 10, 20, 30], xlim=(-0.5, 30))
    panel.set(ylabel="Simulated audits", yticks=[], ylim=(len(gaps), -1))
    panel.set_title("Dotted: the truth. Shaded: the tolerance.", size="small", y=1)
    figure.set_label(f"{', '.join(tallies)}.")
    return figure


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
    figure.suptitle(_legend(scores), fontsize="small", color=GREY)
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
    figure.suptitle(_legend(scores, "Bands"), fontsize="small", color=GREY)
    return figure


def as_percent(share: float, _position: object = None) -> str:
    """Label a tick on an axis of shares."""
    return f"{round(100 * share, 6):g}%"


def as_label(name: object) -> str:
    """Shorten a user's text, and stop matplotlib reading it as mathematics."""
    text = _UNDRAWABLE.sub("\N{REPLACEMENT CHARACTER}", " ".join(str(name).split()))
    if len(text) > _LONGEST_LABEL:
        text = text[: _LONGEST_LABEL - 1] + "…"
    return text.replace("$", r"\$")


def _rows_for(
    table: pd.DataFrame, result: Audit, attribute: str | None
) -> pd.DataFrame:
    if attribute is None:
        return table
    check_choice("attribute", attribute, result.references)
    return table.loc[[attribute]]


def _legend(result: Audit | ScoreAudit, marks: str = "Lines") -> str:
    return f"{marks} are {100 * result.confidence:g}% intervals."


def _name_lines(
    figure: Figure, lines: Sequence[Line2D], table: pd.DataFrame, attribute: str
) -> None:
    """Add a legend for the lines drawn last, one for each group in the table."""
    names = [as_label(group) for group in table.index.unique("group")]
    last, title = lines[-len(names) :], as_label(attribute)
    figure.legend(last, names, title=title, loc="outside right center")


def _draw_intervals(panel: Axes, table: pd.DataFrame, colours: list[str]) -> None:
    """Draw a table of (value, low, high), a row at a time from the top."""
    value, low, high = table.to_numpy(dtype=float).T
    rows = range(len(table))
    panel.hlines(rows, low, high, colors=colours, linewidth=2)
    panel.scatter(value, rows, c=colours, zorder=3, clip_on=False)
    for row in pd.isna(value).nonzero()[0]:
        where = panel.get_yaxis_transform()
        panel.text(0.03, row, "undefined", transform=where, va="center", color=GREY)
    panel.set_ylim(len(table) - 0.5, -0.5)


def _label_rows(panel: Axes, table: pd.DataFrame, names: pd.Index) -> None:
    attributes = table.index.get_level_values("attribute")
    if attributes.nunique() == 1:
        panel.set_ylabel(as_label(attributes[0]))
    else:
        panel.set_ylabel("Attribute")
        names = attributes + ": " + names
    panel.set_yticks(range(len(names)), [as_label(name) for name in names])
