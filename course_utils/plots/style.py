"""The figures' shared style, and their display in a notebook with alt text."""

import base64
import html
import io
import itertools
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from matplotlib.figure import Figure

from course_utils.common import recording
from course_utils.plots.vectors import svg_pieces

# Okabe and Ito's colours, which stay apart under the common colour blindnesses.
BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#E69F00", "#009E73", "#CC79A7"
VERMILION, SKY, BLACK, GREY = "#D55E00", "#56B4E9", "#000000", "#767676"
PALETTE = (BLUE, ORANGE, GREEN, PURPLE, VERMILION, SKY, BLACK)
# Paul Tol's indigo differs from vermilion in lightness as well as hue.
INDIGO = "#332288"
DPI = 100

# A shape goes with each colour, for readers who cannot rely on colour.
_SHAPES = "osD^vPX"
_MARKERS = dict(zip(PALETTE, _SHAPES, strict=True)) | {VERMILION: "o", INDIGO: "s"}

_KNOWN_GROUPS = {
    "white": BLUE,
    "caucasian": BLUE,
    "black": ORANGE,
    "african-american": ORANGE,
    "africanamerican": ORANGE,
    "hispanic": GREEN,
    "asian": SKY,
    "asian-pac-islander": SKY,
    "native american": BLACK,
    "amer-indian-eskimo": BLACK,
    "female": VERMILION,
    "women": VERMILION,
    "male": INDIGO,
    "men": INDIGO,
    # Age bands have an order, so they darken along a ramp.
    "under 40": "#5EC962",
    "40 to 59": "#21918C",
    "60 to 79": "#3B528B",
    "80 and over": "#440154",
    # Invented groups are often named after their colour.
    "blue": BLUE,
    "orange": ORANGE,
    "green": GREEN,
    "purple": PURPLE,
    "other": GREY,
    "(missing)": GREY,
}


def group_colours(groups: Iterable[Hashable]) -> dict[Any, str]:
    """Give each group its course-wide colour, and other groups the unused ones.

    >>> group_colours(["Black", "rural"])
    {'Black': '#E69F00', 'rural': '#0072B2'}
    """
    known = {group: _KNOWN_GROUPS.get(str(group).lower()) for group in groups}
    unused = [colour for colour in PALETTE if colour not in known.values()]
    spare = itertools.cycle(unused or PALETTE)
    return {group: colour or next(spare) for group, colour in known.items()}


def group_markers(groups: Iterable[Hashable]) -> dict[Any, str]:
    """Give each group its course-wide shape, or the first that no other group has.

    >>> group_markers(["Female", "Male", "white"])
    {'Female': 'o', 'Male': 's', 'white': 'D'}
    """
    markers: dict[Any, str] = {}
    for group, colour in group_colours(groups).items():
        wanted = _MARKERS.get(colour, "o")
        free = (one for one in wanted + _SHAPES if one not in markers.values())
        markers[group] = next(free, wanted)
    return markers


def new_figure(
    rows: int = 1,
    columns: int = 1,
    *,
    size: tuple[float, float] = (7, 3.4),
    margins: Mapping[str, float] | None = None,
    **subplot_options: Any,
) -> tuple[Figure, Any]:
    """Return a figure and its axes, as `pyplot.subplots` does, in the course's style.

    pyplot never sees the figure, so it appears only through `show`, with alt text.
    Fixed `margins`, as for `subplots_adjust`, suit a figure that follows a slider:
    it draws in half the time, and its axes stay still.
    """
    figure = Figure(figsize=size, layout=None if margins else "constrained")
    if margins:
        figure.subplots_adjust(**margins)
    axes = figure.subplots(rows, columns, **subplot_options)
    for panel in figure.axes:
        panel.set_prop_cycle(color=PALETTE)
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(color="#E8E8E8")
        panel.set_axisbelow(True)
    return figure, axes


def png(figure: Figure) -> bytes:
    """Render a figure, with no version stamp, so that rebuilds are identical."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=DPI, metadata={"Software": None})
    return buffer.getvalue()


def image_tag(figure: Figure, picture: bytes, alt: str) -> str:
    """Return an <img> tag with its size, so that the page does not jump as it loads."""
    width, height = DPI * figure.get_size_inches()
    return (
        f'<img alt="{html.escape(alt)}" width="{width:.0f}" height="{height:.0f}" '
        'style="max-width: 100%; height: auto" decoding="sync" '
        f'src="data:image/png;base64,{base64.b64encode(picture).decode()}">'
    )


def show(figure: Figure, *, alt: str | None = None) -> None:
    """Display a figure in a notebook.

    `alt` tells a screen reader what it shows, and is by default the figure's label.
    """
    from IPython.display import display

    alt = str(figure.get_label()) if alt is None else alt
    picture = png(figure)
    # JupyterLab ignores a PNG's alt text, and prefers HTML when it is offered.
    tag = image_tag(figure, picture, alt)
    shown: dict[str, Any] = {"image/png": picture, "text/html": tag, "text/plain": alt}
    if recording.is_on():
        shown[recording.DRAWING] = {"svg": "".join(svg_pieces(figure))}
    display(shown, metadata={"image/png": {"alt": alt}}, raw=True)
