"""The slides, as a lecturer shows them."""

import pytest
from coursework import LESSONS

from course_utils.cli import main

expect = pytest.importorskip("playwright.sync_api").expect

# For each slide: whether anything pokes out of it, and its smallest text in pixels.
MEASURE = """() => Reveal.getSlides().map((slide, index) => {
  Reveal.slide(index);
  const edge = slide.getBoundingClientRect();
  const room = slide.querySelector(".room");
  const shown = [...slide.querySelectorAll("*")].filter(one => one.checkVisibility());
  const outside = shown.some(one => {
    const box = one.getBoundingClientRect();
    return box.right > edge.right + 1 || box.bottom > edge.bottom + 1
      || box.left < edge.left - 1 || box.top < edge.top - 1;
  });
  const sizes = shown.filter(one => one.matches("p, li, td, pre")).map(
    one => parseFloat(getComputedStyle(one).fontSize) * one.currentCSSZoom);
  return {
    slide: index + 1,
    spills: outside || room.scrollHeight > room.clientHeight + 1,
    smallest: Math.min(30, ...sizes),
  };
})"""
LEGIBLE_PIXELS = 12


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    out = tmp_path_factory.mktemp("slides")
    assert main(["publish", "slides", "--out", str(out)]) == 0
    return out


def open_deck(tab, url):
    tab.page.goto(url)
    tab.page.wait_for_function("window.Reveal?.isReady()")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_nothing_overflows_or_is_shrunk_past_reading(decks, new_tab, lesson):
    tab = new_tab(width=1024, height=768)
    open_deck(tab, (decks / f"{lesson.stem}.html").as_uri())
    slides = tab.page.evaluate(MEASURE)
    assert len(slides) > 10
    assert [s for s in slides if s["spills"] or s["smallest"] < LEGIBLE_PIXELS] == []
    assert tab.faults == []


def test_a_lecturer_steps_through_with_the_notes_open(decks, new_tab, serve):
    tab = new_tab(height=720)
    page = tab.page
    page.goto(f"{serve(decks)}/index.html")
    findings = tab.inaccessible()
    page.get_by_role("link", name="06 The impossibility results").click()
    page.wait_for_function("window.Reveal?.isReady()")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    page.keyboard.press("ArrowRight")
    notes = opened.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("Broward County")
    opened.value.close()
    for layout in ("text", "predict", "figure", "output", "statement"):
        index = page.evaluate(
            f"Reveal.getSlides().findIndex(s => s.matches('.{layout}'))"
        )
        assert index > 0
        page.evaluate(f"Reveal.slide({index}, 0, 0)")
        page.wait_for_function("document.getAnimations().length == 0")
        tab.keep_picture(f"deck-{layout}")
        findings += tab.inaccessible()
    assert findings + tab.faults == []


def test_a_deck_prints_one_slide_to_a_page(decks, new_tab):
    tab = new_tab()
    open_deck(tab, f"{(decks / '06_impossibility.html').as_uri()}?print-pdf")
    tab.page.wait_for_selector(".pdf-page")
    printed = tab.page.pdf(prefer_css_page_size=True)
    assert printed.count(b"/Type /Page\n") == tab.page.locator(".room").count()
