"""Figures that redraw as sliders move."""

import contextlib
import gc
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import ipywidgets
from IPython.display import display
from matplotlib.figure import Figure

from course_utils.common import recording
from course_utils.plots.states import recorded
from course_utils.plots.style import image_tag, png
from course_utils.plots.vectors import svg_pieces

__all__ = ["choice", "explore", "slider"]

_VIEW = "application/vnd.jupyter.widget-view+json"
_ROOM_FOR_A_LABEL = {
    "style": {"description_width": "19em"},
    "layout": {"width": "42em", "max_width": "100%"},
}


def slider(
    label: str, value: float, low: float, high: float, step: float, form: str = ".2f"
) -> ipywidgets.FloatSlider:
    """A slider over a range of numbers. `form` is a d3 format, such as ".0%"."""
    control = ipywidgets.FloatSlider(
        value=value,
        min=low,
        max=high,
        step=step,
        description=label,
        readout_format=form,
        **_ROOM_FOR_A_LABEL,
    )
    control.tooltip = label  # the description may gain the value, below
    if form.endswith("%"):
        # The readout can be typed in, and takes "20%" for 20. The label cannot.
        def relabel(_: object = None) -> None:
            control.description = f"{label}: {control.value:{form}}"

        control.readout = False
        control.observe(relabel, names="value")
        relabel()
    return control


def choice(
    label: str, value: Any, options: Iterable[Any]
) -> ipywidgets.SelectionSlider:
    """A slider that stops only at the given options."""
    return ipywidgets.SelectionSlider(
        value=value, options=list(options), description=label, **_ROOM_FOR_A_LABEL
    )


def explore(
    draw: Callable[..., Figure],
    sliders: Mapping[str, ipywidgets.ValueWidget],
    *,
    alt: str,
) -> None:
    """Show `draw(**values)` under the sliders, and redraw it when one moves.

    `alt` describes the figure at the sliders' starting values. Once one moves, a
    screen reader gets the figure's own label, which `draw` sets with `set_label`. If
    that has not changed, it gets the words written on the figure.
    `faircourse build` draws every state, for the site and the slides.

    A drag queues no redraws: the browser holds a slider's changes while the kernel
    is busy with one, then sends only the latest.
    """

    def current() -> Figure:
        return draw(**{name: control.value for name, control in sliders.items()})

    def describe(figure: Figure) -> str:
        label = str(figure.get_label())
        words = label if label != first.get_label() else _written_on(figure) or label
        return words or f"Redrawn. Before the sliders moved: {alt}"

    @_collector_paused()
    def redraw(_: object) -> None:
        figure = current()
        image.value = image_tag(figure, png(figure), describe(figure))

    first = current()
    still = png(first)
    # ipywidgets.Image has no alt text.
    image = ipywidgets.HTML(image_tag(first, still, alt))
    for control in sliders.values():
        control.observe(redraw, names="value")
    # Colab's ipywidgets 7 has no method that gives a widget's own output.
    box = ipywidgets.VBox([*sliders.values(), image])
    view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    shown: dict[str, Any] = {_VIEW: view, "image/png": still, "text/plain": alt}
    if recording.is_on():
        shown[recording.DRAWING] = {
            "svg": "".join(svg_pieces(first)),
            "widget": recorded(draw, sliders, describe),
        }
    # Publishing can then tell a widget that has no states from a plain figure.
    about = {"image/png": {"alt": alt}, "faircourse": {"widget": True}}
    display(shown, metadata=about, raw=True)


def _written_on(figure: Figure) -> str:
    """Titles and annotations, which is where a figure states its values."""
    texts = [text.get_text() for text in figure.texts]
    for axes in figure.axes:
        texts += [axes.get_title("left"), axes.get_title()]
        texts += [text.get_text() for text in axes.texts]
    return ". ".join(" ".join(text.split()) for text in texts if text.strip())


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause the garbage collector while a figure is drawn.

    If its objects survive a collection, Python soon runs a full one over all that the
    lesson has loaded, and the slider stalls for several frames.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
