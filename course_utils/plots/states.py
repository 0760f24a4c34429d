"""Every state of a widget, drawn in advance, so that it can work with no kernel."""

import itertools
import math
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import ipywidgets
from matplotlib.figure import Figure

from course_utils.plots.vectors import svg_pieces

MOST_STATES = 700


@dataclass(frozen=True)
class Stops:
    """Where one control can stand. `start` is a position in the two lists."""

    label: str
    values: list[Any]
    readouts: list[str]
    start: int

    def halved(self) -> Self:
        kept = slice(self.start % 2, None, 2)
        return replace(
            self,
            values=self.values[kept],
            readouts=self.readouts[kept],
            start=self.start // 2,
        )


def stops_of(control: ipywidgets.ValueWidget) -> Stops:
    """A control that has no list of stops, such as a text box, stays as it is.

    >>> stops_of(ipywidgets.IntSlider(4, min=0, max=6, step=2, description="Size"))
    Stops(label='Size', values=[0, 2, 4, 6], readouts=['0', '2', '4', '6'], start=2)
    """
    label, now = getattr(control, "tooltip", "") or control.description, control.value
    if isinstance(getattr(control, "index", None), int):
        names = [str(name) for name in control._options_labels]
        return Stops(label, list(control._options_values), names, control.index)
    if isinstance(now, bool):
        return Stops(label, [False, True], ["No", "Yes"], int(now))
    if not isinstance(control, ipywidgets.IntSlider | ipywidgets.FloatSlider):
        return Stops(label, [now], [str(now)], 0)
    count = math.floor((control.max - control.min) / control.step + 1e-9)
    steps = (round(control.min + n * control.step, 12) for n in range(count + 1))
    values = sorted({*steps, now})
    readouts = [f"{value:{control.readout_format}}" for value in values]
    readouts = [readout.replace("-", "−") for readout in readouts]
    return Stops(label, values, readouts, values.index(now))


def recorded(
    draw: Callable[..., Figure],
    controls: Mapping[str, ipywidgets.ValueWidget],
    describe: Callable[[Figure], str],
) -> dict[str, Any]:
    """Draw each combination of stops, with the last control moving fastest.

    Past `MOST_STATES`, the finest control loses every other stop until they fit.
    """
    stops = {name: stops_of(control) for name, control in controls.items()}
    thinned = False
    while math.prod(len(one.values) for one in stops.values()) > MOST_STATES:
        finest = max(stops, key=lambda name: len(stops[name].values))
        stops[finest], thinned = stops[finest].halved(), True
    pieces: dict[str, int] = {}
    states = []
    for values in itertools.product(*(one.values for one in stops.values())):
        # The stored outputs must be those of a run that records nothing.
        with warnings.catch_warnings(action="ignore"):
            figure = draw(**dict(zip(stops, values, strict=True)))
            used = [pieces.setdefault(one, len(pieces)) for one in svg_pieces(figure)]
        states.append({"pieces": used, "words": describe(figure)})
    sliders = [
        {"label": one.label, "readouts": one.readouts, "start": one.start}
        for one in stops.values()
    ]
    return {
        "sliders": sliders,
        "thinned": thinned,
        "pieces": list(pieces),
        "states": states,
    }
