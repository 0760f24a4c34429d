"""Figures for results with intervals: tables with `value`, `low` and `high`."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from course_utils.plots.style import GREY, group_colours

__all__ = ["plot_bands", "plot_intervals", "plot_tradeoff"]


def plot_bands(panel: Axes, tables: Mapping[str, pd.DataFrame]) -> None:
    """Draw each table against its index, as a line in a band."""
    for name, colour in group_colours(tables).items():
        x, table = tables[name].index, tables[name]
        panel.plot(x, table["value"], "o-", color=colour, label=name, markersize=4)
        panel.fill_between(x, table["low"], table["high"], color=colour, alpha=0.2)
    if len(tables) > 1:
        panel.legend(frameon=False)


def plot_intervals(panel: Axes, tables: Mapping[str, pd.DataFrame]) -> None:
    """Draw each row as a dot with whiskers, the tables side by side."""
    for n, (name, colour) in enumerate(group_colours(tables).items()):
        table = tables[name]
        rows = np.arange(len(table))
        y = rows + 0.22 * (n - (len(tables) - 1) / 2)
        panel.hlines(y, table["low"], table["high"], color=colour)
        panel.plot(table["value"], y, "osD^"[n % 4], color=colour, label=name, ms=5)
    panel.axvline(0, color=GREY, linewidth=1)
    panel.set_yticks(rows, table.index)
    panel.set_ylim(len(rows) - 0.5, -0.5)


def plot_tradeoff(panel: Axes, x: pd.DataFrame, y: pd.DataFrame) -> None:
    """Draw each row as a point with a horizontal and a vertical interval."""
    for name, colour in group_colours(x.index).items():
        across, up = x.loc[name], y.loc[name]
        panel.hlines(up["value"], across["low"], across["high"], color=colour)
        panel.vlines(across["value"], up["low"], up["high"], color=colour)
        panel.plot(across["value"], up["value"], "o", color=colour, label=name)
    panel.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
