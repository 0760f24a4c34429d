"""Widgets with no kernel, held to the Python that draws them in the notebook."""

import random
import re
from urllib.parse import unquote

import numpy as np
import pytest
from coursework import LESSONS

from course_utils import plots
from course_utils.course.cells import tagged
from course_utils.course.notebooks import read_notebook
from course_utils.plots import widgets
from course_utils.plots.vectors import svg_pieces

expect = pytest.importorskip("playwright.sync_api").expect

QUICK = {"04", "06", "09", "11", "12", "17", "19", "20"}


def code_up_to_the_last_widget(lesson):
    cells = read_notebook(lesson.notebook).cells
    code = [
        c.source
        for c in cells
        if c.cell_type == "code" and not tagged(c, "prose-check")
    ]
    while code and "explore(" not in code[-1]:
        code.pop()
    return code


def stops_of(control):
    if hasattr(control, "options"):
        return list(control.options)
    stops = np.arange(control.min, control.max + control.step / 2, control.step)
    return stops.round(9).tolist()


def words_and_coordinates(svg):
    """matplotlib puts each text in a comment, before the outlines of its letters."""
    places = " ".join(re.findall(r' (?:d|x|y)="([^"]*)"', svg))
    numbers = np.array(re.findall(r"-?\d+\.?\d*", places), float)
    return re.findall(r"<!-- (.*?) -->", svg), numbers


def assert_shows(widget, figure):
    source = unquote(widget.locator("img").get_attribute("src").partition(",")[2])
    words, numbers = words_and_coordinates(source)
    our_words, our_numbers = words_and_coordinates("".join(svg_pieces(figure)))
    assert words == our_words
    np.testing.assert_allclose(numbers, our_numbers, atol=0.5)


@pytest.mark.parametrize(
    "lesson",
    [
        pytest.param(
            one,
            id=one.stem,
            marks=[] if one.number in QUICK else pytest.mark.exhaustive,
        )
        for one in LESSONS
        if code_up_to_the_last_widget(one)
    ],
)
def test_the_keyboard_reaches_the_figure_that_python_draws(
    lesson, site, new_tab, monkeypatch, tmp_path
):
    tab = new_tab()
    tab.page.goto((site / f"notebooks/{lesson.stem}.html").as_uri())
    on_the_page = tab.page.locator("[data-widget]").all()

    def compare(draw, sliders, alt):
        widget, rng = on_the_page.pop(0), random.Random(0)
        assert_shows(widget, draw(**{k: one.value for k, one in sliders.items()}))
        for _ in range(3):
            values = {}
            for handle, (name, control) in zip(
                widget.get_by_role("slider").all(), sliders.items(), strict=True
            ):
                place, values[name] = rng.choice(list(enumerate(stops_of(control))))
                handle.press("Home")
                for _ in range(place):
                    tab.page.keyboard.press("ArrowRight")
            assert_shows(widget, draw(**values))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(widgets, "explore", compare)
    monkeypatch.setattr(plots, "show", lambda figure, alt=None: None)
    variables = {"__name__": "lesson"}
    for source in code_up_to_the_last_widget(lesson):
        exec(source, variables)
    assert (on_the_page, tab.faults) == ([], [])


def test_a_finger_drags_a_slider_on_the_front_page(site, new_tab):
    tab = new_tab(width=375, height=700, has_touch=True, is_mobile=True)
    tab.page.goto((site / "index.html").as_uri())
    handle = tab.page.get_by_role("slider", name="FPR, both groups")
    handle.scroll_into_view_if_needed()
    box = handle.bounding_box()
    touch = tab.page.context.new_cdp_session(tab.page)
    for kind, along in [("Start", 0.58), ("Move", 0.3), ("Move", 0), ("End", None)]:
        at = {"x": box["x"] + (along or 0) * box["width"], "y": box["y"] + 20}
        points = [] if along is None else [at]
        event = {"type": f"touch{kind}", "touchPoints": points}
        touch.send("Input.dispatchTouchEvent", event)
    expect(handle).to_have_attribute("aria-valuetext", "0%")
    # With no false flags, every flag is right in both groups.
    spoken = tab.page.locator("[data-widget]").get_by_role("status")
    expect(spoken).to_contain_text("Positive predictive value: gap 0.0 points")
    tab.keep_picture("site-widget")
    assert tab.faults == []
