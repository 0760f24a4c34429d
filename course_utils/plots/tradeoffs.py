"""A few methods' gaps against their accuracy, on one data set."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from course_utils.mitigation.comparison import Comparison, undominated
from course_utils.plots.style import BLACK, BLUE, GREY, new_figure

__all__ = ["plot_methods"]

_ACCURACY = "Change in accuracy (points)"
# A label's size and its distance from its dot, as shares of the panel.
_LETTER, _LINE, _ACROSS, _UP = 0.012, 0.07, 0.02, 0.05


def plot_methods(
    result: Comparison, gap: str, methods: Sequence[str], *, curve: Sequence[str] = ()
) -> Figure:
    """Draw labelled estimates of accuracy against gap, above their intervals.

    The methods in `curve` are drawn too, and joined by a line. Rings mark the Pareto
    front of those drawn. A method that failed or predicted one class is only named.
    """
    names = list(dict.fromkeys([*methods, *curve]))
    gaps = result.estimates(gap)[["value", "low", "high"]]
    table = 100 * gaps.join(result.estimates("accuracy").filter(like="change"))
    points = table.loc[[name for name in names if name in result.sound]]
    points["colour"] = [BLUE if name in curve else BLACK for name in points.index]
    title = f"{gap.replace('_', ' ').capitalize()} gap (points)"

    margins = {"left": 0.19, "right": 0.97, "bottom": 0.08, "top": 0.9}
    margins |= {"hspace": 0.4, "wspace": 0.12}
    figure, axes = new_figure(2, 2, size=(7.5, 6.2), margins=margins)
    top, spare, left, right = axes.flat
    spare.remove()
    top.set_subplotspec(top.get_gridspec()[0, :])
    top.set(xlabel=title, ylabel=_ACCURACY)
    top.set_title("Estimates. Ringed: the Pareto front of these methods", size="medium")
    _draw_estimates(top, points, curve)
    _draw_intervals(left, points[["value", "low", "high"]], points["colour"], title)
    _draw_intervals(right, points.filter(like="change"), points["colour"], _ACCURACY)
    right.tick_params(labelleft=False)
    for panel in (left, right):
        panel.set_title(f"{result.confidence:.0%} intervals", size="medium")
    if unsound := [name for name in names if name not in result.sound]:
        top.set_xlabel(f"{title}. Failed or one class: {', '.join(unsound)}")
    return figure


def _draw_estimates(panel: Axes, points: pd.DataFrame, curve: Sequence[str]) -> None:
    x, y = points["value"], points["change"]
    line = points[points.index.isin(curve)].sort_values("value")
    panel.plot(line["value"], line["change"], color=BLUE, linewidth=1)
    panel.scatter(x, y, s=25, color=points["colour"], zorder=3)
    front = undominated(pd.DataFrame({"gap": x, "loss": -y}))
    panel.scatter(x[front], y[front], s=120, facecolors="none", edgecolors=GREY)
    panel.margins(0.2, 0.2)
    panel.set_xlim(left=-0.03 * panel.get_xlim()[1])
    panel.set_ylim(panel.get_ylim())
    _label(panel, points, line)


def _label(panel: Axes, points: pd.DataFrame, line: pd.DataFrame) -> None:
    """Tie each name to its dot, at the corner where it covers the least."""
    spots, joints = (
        panel.transLimits.transform(rows[["value", "change"]].to_numpy())
        for rows in (points, line)
    )
    along = [spot for a, b in itertools.pairwise(joints) for spot in np.linspace(a, b)]
    taken = [Bbox([spot, spot]).padded(0.012) for spot in [*spots, *along]]
    for (name, colour), (x, y) in zip(points["colour"].items(), spots, strict=True):
        width = _LETTER * len(name)
        corners = itertools.product((_UP, -_UP - _LINE), (_ACROSS, -_ACROSS - width))
        boxes = [Bbox.from_bounds(x + a, y + b, width, _LINE) for b, a in corners]
        box = min(boxes, key=lambda b: (b.x0 < 0 or b.x1 > 1, b.count_overlaps(taken)))
        taken.append(box)
        edge, side = (box.x0, "left") if box.x0 > x else (box.x1, "right")
        height = box.y0 + _LINE / 2
        style: dict[str, Any] = {"color": colour, "transform": panel.transAxes}
        panel.plot([x, x + 0.8 * (edge - x)], [y, height], linewidth=0.5, **style)
        panel.text(edge, height, name, size="small", ha=side, va="center", **style)


def _draw_intervals(
    panel: Axes, limits: pd.DataFrame, colours: pd.Series, title: str
) -> None:
    value, low, high = limits.to_numpy().T
    rows = range(len(limits))
    panel.axvline(0, color=GREY, linewidth=1)
    panel.hlines(rows, low, high, colors=list(colours))
    panel.scatter(value, rows, s=25, color=colours, zorder=3)
    panel.set_yticks(rows, limits.index)
    panel.set(xlabel=title, ylim=(len(limits) - 0.5, -0.5))
