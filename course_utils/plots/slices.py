"""A figure of the slices that a search found, each against everyone else."""

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from course_utils.audit import Slices
from course_utils.plots.style import BLUE, VERMILION, new_figure


def plot_slices(result: Slices) -> Figure:
    """Draw each slice's rate and interval, numbered in the result's order.

    It is narrow enough for a phone, so the slices' conditions belong beside it.
    """
    rows = {f"Subgroup {i}": each for i, each in enumerate(result.slices, 1)}
    rows["Everyone else" if rows else "Everyone"] = result.rest
    figure, panel = new_figure(size=(4, 0.9 + 0.34 * len(rows)))
    for place, each in enumerate(rows.values()):
        marker, colour = ("o", BLUE) if each is result.rest else ("D", VERMILION)
        panel.hlines(place, each.low, each.high, color=colour, linewidth=2)
        panel.plot(each.value, place, marker, color=colour, markersize=5, clip_on=False)
    panel.axvline(result.rest.value, color=BLUE, linewidth=1, linestyle=":")
    panel.set_yticks(range(len(rows)), list(rows))
    panel.set_ylim(len(rows) - 0.5, -0.5)
    panel.set_xlim(0, min(1, 1.1 * max(each.high for each in rows.values())))
    panel.set_xlabel(result.title.capitalize())
    panel.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    panel.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
