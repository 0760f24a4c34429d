"""Figures for counterexamples."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from scipy.ndimage import distance_transform_edt

from course_utils.plots.diagrams.canvas import chart, label
from course_utils.plots.style import BLACK, ORANGE, PALETTE, SKY, new_figure


def plot_images(images: Mapping[str, pd.Series], *, ink: float) -> Figure:
    """Draw square images side by side, from white at 0 to black at `ink`."""
    size = (2.6 * len(images), 3)
    figure, panels = new_figure(1, len(images), size=size, squeeze=False)
    for panel, (title, pixels) in zip(panels[0], images.items(), strict=True):
        side = round(len(pixels) ** 0.5)
        panel.imshow(pixels.to_numpy().reshape(side, side), "gray_r", vmin=0, vmax=ink)
        panel.set(title=title, xlabel="Pixel column", ylabel="Pixel row")
        panel.grid(False)
    return figure


def plot_responses(
    inputs: pd.Series, outputs: Mapping[str, np.ndarray], *, titles: tuple[str, str]
) -> Figure:
    """Draw each model's output as one input rises, and circle its lowest dip."""
    figure, panel = chart()
    for (name, values), colour in zip(outputs.items(), PALETTE, strict=False):
        panel.plot(inputs, values, color=colour, linewidth=2.5)
        end = inputs.iloc[-1], values[-1]
        label(panel, end, name, offset=(6, 0), ha="left", color=colour)
        fall = np.maximum.accumulate(values) - values
        if fall.max() > 0:
            dip = inputs.iloc[fall.argmax()], values[fall.argmax()]
            panel.plot(*dip, "o", markersize=16, fillstyle="none", color=BLACK)
            label(panel, dip, "larger, and worth less", offset=(14, -6), ha="left")
    panel.set(xlabel=titles[0], ylabel=titles[1])
    panel.margins(y=0.12)
    return figure


def plot_disagreement(
    grid: pd.DataFrame,
    approved: Mapping[str, np.ndarray],
    *,
    axis_titles: tuple[str, str] | None = None,
) -> Figure:
    """Map where two groups' 0/1 decisions differ, over a grid of two features.

    `axis_titles`, across and then up, replace the names of the grid's columns.
    """
    (one, first), (other, second) = approved.items()
    regions = {
        "Both refused": "#E8E8E8",
        f"Approved only if {one}": ORANGE,
        f"Approved only if {other}": BLACK,
        "Both approved": SKY,
    }
    across, up = grid.columns
    region = first + 2 * second
    table = grid.assign(region=region).pivot(index=up, columns=across, values="region")
    figure, panel = chart(height=4.2)
    colours = ListedColormap(list(regions.values()))
    look = {"cmap": colours, "vmin": 0, "vmax": 3}
    # As SVG, a shape for each of the thousands of forms would take megabytes.
    panel.pcolormesh(table.columns, table.index, table, rasterized=True, **look)
    titles = axis_titles or [name.replace("_", " ").capitalize() for name in grid]
    panel.set(xlabel=titles[0], ylabel=titles[1])
    _name_regions(panel, table, list(regions))
    return figure


def _name_regions(panel: Axes, table: pd.DataFrame, names: list[str]) -> None:
    """Write in the two regions of agreement, and point to the thin ones between."""
    middles = {}
    for number in np.unique(table):
        inside = np.pad(table.to_numpy() == number, 1)
        depth = distance_transform_edt(inside, sampling=1 / np.array(table.shape))
        deep = np.argwhere(depth >= depth.max() / 2)[:, ::-1] - 1
        middles[number] = deep[np.abs(deep - deep.mean(axis=0)).sum(axis=1).argmin()]
    approved = middles.get(3, np.zeros(2))
    for number, (column, row) in middles.items():
        at = table.columns[column], table.index[row]
        if number in (0, 3):
            label(panel, at, names[number].replace(" ", "\n"))
            continue
        outwards = (middles[number] - approved) / table.shape[::-1]
        outwards[0] = max(outwards[0], 0)  # the axis's own labels are on the left
        offset = tuple(68 * outwards / (np.linalg.norm(outwards) or 1))
        words = names[number].replace(" if ", "\nif ")
        side = "left" if offset[0] > 25 else "center"
        tie = {"arrowstyle": "-", "color": BLACK, "shrinkB": 0}
        label(panel, at, words, offset=offset, ha=side, arrowprops=tie)
