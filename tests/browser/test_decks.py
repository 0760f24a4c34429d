"""The slides, as a lecturer shows them."""

import pytest
from coursework import LESSONS

from course_utils.cli import main

expect = pytest.importorskip("playwright.sync_api").expect

# For each slide: whether anything pokes out of it, and in pixels its smallest words and
# its figure's letters. A figure is lettered at 11 points, and drawn at 100 to the inch.
MEASURE = """() => Reveal.getSlides().map((slide, index) => {
  Reveal.slide(index);
  const edge = slide.getBoundingClientRect();
  const room = slide.querySelector(".room"), image = slide.querySelector("img");
  const shown = [...slide.querySelectorAll("*")].filter(one => one.checkVisibility());
  const outside = shown.some(one => {
    const box = one.getBoundingClientRect();
    return box.right > edge.right + 1 || box.bottom > edge.bottom + 1
      || box.left < edge.left - 1 || box.top < edge.top - 1;
  });
  const sizes = [...room.querySelectorAll("p, li, td, pre")].map(
    one => parseFloat(getComputedStyle(one).fontSize) * one.currentCSSZoom);
  const scale = image ? Math.min(image.clientWidth / image.getAttribute("width"),
    image.clientHeight / image.getAttribute("height")) : 2;
  return {
    slide: index + 1,
    spills: outside || room.scrollHeight > room.clientHeight + 1,
    words: Math.min(32, ...sizes),
    letters: scale * 11 * 100 / 72,
  };
})"""
SMALLEST_WORDS, SMALLEST_LETTERS = 24, 15


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    out = tmp_path_factory.mktemp("slides")
    assert main(["publish", "slides", "--out", str(out)]) == 0
    return out


def open_deck(tab, url):
    tab.page.goto(url)
    tab.page.wait_for_function("window.Reveal?.isReady()")


def go_to(page, selector):
    index = page.evaluate(f"Reveal.getSlides().findIndex(s => s.matches('{selector}'))")
    assert index > 0
    page.evaluate(f"Reveal.slide({index})")
    return index


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_the_back_row_can_read_every_slide(decks, new_tab, lesson):
    tab = new_tab(width=1024, height=768)
    open_deck(tab, (decks / f"{lesson.stem}.html").as_uri())
    slides = tab.page.evaluate(MEASURE)
    assert 20 <= len(slides) <= 30
    assert [
        one
        for one in slides
        if one["spills"]
        or one["words"] < SMALLEST_WORDS
        or one["letters"] < SMALLEST_LETTERS
    ] == []
    assert tab.faults == []


def test_a_lecturer_steps_through_with_the_notes_open(decks, new_tab, serve):
    tab = new_tab(height=720)
    page = tab.page
    page.goto(f"{serve(decks)}/index.html")
    findings = tab.inaccessible()
    page.get_by_role("link", name="02 Group metrics").click()
    page.wait_for_function("window.Reveal?.isReady()")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    go_to(page, ".question")
    notes = opened.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("Answer. Rural: 1 TP")
    expect(page.get_by_text("Rural: 1 TP")).to_be_hidden()
    opened.value.close()
    for layout in ("words", "question", "wide", "beside", "tall"):
        go_to(page, f".{layout}")
        page.wait_for_function("document.getAnimations().length == 0")
        tab.keep_picture(f"deck-{layout}")
        findings += tab.inaccessible()
    assert findings + tab.faults == []


def test_a_slider_works_and_then_gives_the_keys_back_to_the_deck(decks, new_tab):
    tab = new_tab(height=720)
    page = tab.page
    open_deck(tab, (decks / "05_hospital_audit.html").as_uri())
    index = go_to(page, ":has([data-widget])")
    handle, image = page.get_by_role("slider"), page.locator("section.present img")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert "cross at 1/9" in image.get_attribute("alt")
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == index + 1

    page.keyboard.press("ArrowLeft")
    handle.click(position={"x": 2, "y": 20})
    assert "cross at 1/2," in image.get_attribute("alt")
    expect(handle).not_to_be_focused()
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == index + 1
    assert tab.faults == []


def test_a_deck_prints_one_slide_to_a_page(decks, new_tab):
    tab = new_tab()
    open_deck(tab, f"{(decks / '06_impossibility.html').as_uri()}?print-pdf")
    tab.page.wait_for_selector(".pdf-page")
    printed = tab.page.pdf(prefer_css_page_size=True)
    assert printed.count(b"/Type /Page\n") == tab.page.locator(".room").count()
