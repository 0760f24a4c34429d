import itertools
from xml.etree import ElementTree

import ipywidgets
import pytest

from course_utils.plots import states
from course_utils.plots.style import new_figure
from course_utils.plots.vectors import svg_pieces
from course_utils.plots.widgets import choice, slider


def titled(**values):
    figure, panel = new_figure(size=(2, 1), margins={"top": 0.7})
    panel.set_title(" ".join(map(str, values.values())))
    panel.set_axis_off()
    return figure


def record(**controls):
    return states.recorded(titled, controls, lambda one: one.axes[0].get_title())


@pytest.mark.parametrize(
    ("control", "label", "readouts", "start"),
    [
        (slider("Share", 0.2, 0.1, 0.3, 0.1, ".0%"), "Share", "10% 20% 30%", 1),
        (slider("Lead", 0.25, -0.5, 0.6, 0.5), "Lead", "−0.50 0.00 0.25 0.50", 2),
        (choice("Data", "b", ["a", "b"]), "Data", "a b", 1),
        (ipywidgets.Dropdown(options={"low": 1, "high": 2}), "", "low high", 0),
        (ipywidgets.Checkbox(True, description="Weigh"), "Weigh", "No Yes", 1),
        (ipywidgets.Text("fixed"), "", "fixed", 0),
    ],
)
def test_a_control_stops_where_it_does_in_the_notebook(control, label, readouts, start):
    stops = states.stops_of(control)
    assert (stops.label, stops.readouts, stops.start) == (
        label,
        readouts.split(),
        start,
    )
    assert stops.values[start] == control.value


def test_each_state_is_the_figure_that_its_values_draw():
    found = record(size=choice("Size", 2, [1, 2, 3]), kind=choice("Kind", "a", "a<"))
    for (size, kind), state in zip(
        itertools.product([1, 2, 3], "a<"), found["states"], strict=True
    ):
        svg = "".join(found["pieces"][piece] for piece in state["pieces"])
        assert svg == "".join(svg_pieces(titled(size=size, kind=kind)))
        assert ElementTree.fromstring(svg).tag.endswith("svg")
        assert state["words"] == f"{size} {kind}"
    assert not found["thinned"]


def test_too_many_states_lose_stops_but_keep_the_starting_one(monkeypatch):
    monkeypatch.setattr(states, "MOST_STATES", 6)
    found = record(n=choice("N", 5, range(10)), kind=choice("Kind", "b", "ab"))
    assert found["sliders"] == [
        {"label": "N", "readouts": ["1", "5", "9"], "start": 1},
        {"label": "Kind", "readouts": ["a", "b"], "start": 1},
    ]
    assert found["thinned"]
