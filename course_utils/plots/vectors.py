"""A figure as SVG, which stays sharp on a phone and on a projector."""

import io
import re

import matplotlib
from matplotlib.figure import Figure

_COORDINATES = re.compile(r' (?:d|x|y)="[^"]*"')
_FINER_THAN_A_PIXEL = re.compile(r"(?<=\.\d\d)\d+")
_ARTIST = re.compile(r'<g id="[^"]*"')


def svg_pieces(figure: Figure) -> list[str]:
    """The figure's SVG, cut before each artist, so that redraws can share the parts.

    Letters are outlines, so the layout does not depend on the reader's fonts.
    """
    buffer = io.StringIO()
    unstamped = dict.fromkeys(["Date", "Creator", "Format", "Type"])
    with matplotlib.rc_context({"svg.fonttype": "path", "svg.hashsalt": "faircourse"}):
        figure.savefig(buffer, format="svg", dpi=200, metadata=unstamped)
    text = " ".join(buffer.getvalue().partition("<svg")[2].split())
    text = _COORDINATES.sub(lambda found: _FINER_THAN_A_PIXEL.sub("", found[0]), text)
    first, *artists = _ARTIST.split(text)
    return [f"<svg {first}", *(f"<g{artist}" for artist in artists)]
