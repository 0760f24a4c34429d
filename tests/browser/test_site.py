"""The published site, as a reader meets it."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from coursework import LESSONS

from course_utils.common import content
from course_utils.course.notebooks import read_notebook

bs4 = pytest.importorskip("bs4")
expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def pages(site):
    return {
        path: bs4.BeautifulSoup(path.read_bytes(), "html.parser")
        for path in site.rglob("*.html")
    }


def test_every_link_and_anchor_leads_somewhere_and_nothing_loads_remotely(pages):
    ids = {path: {tag["id"] for tag in page(id=True)} for path, page in pages.items()}
    broken = []
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag.get("src") or "")
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if url.scheme == "data":
                continue
            if url.netloc:
                fine = tag.name == "a"
            elif url.fragment:
                fine = unquote(url.fragment) in ids.get(target, ())
            else:
                fine = target.is_file()
            if not fine:
                broken.append((path.name, url.geturl()))
    assert len(pages) > 2 * len(LESSONS)
    assert broken == []


def test_each_figure_has_the_notebooks_alt_text(site, pages):
    for lesson in LESSONS:
        cells = read_notebook(content.NOTEBOOKS / lesson.filename).cells
        written = [
            output.metadata["image/png"]["alt"]
            for cell in cells
            for output in cell.get("outputs", ())
            if "image/png" in output.get("data", {})
        ]
        page = pages[site / "notebooks" / f"{lesson.stem}.html"]
        assert [image["alt"] for image in page.select("article img")] == written


def test_no_tex_or_prose_check_is_left_showing(site, pages):
    for lesson in LESSONS:
        for part in ("notebooks", "exercises"):
            article = pages[site / part / f"{lesson.stem}.html"].article
            assert "Holds the text above" not in article.get_text()
            prose = " ".join(tag.get_text() for tag in article.select("p, math"))
            assert not re.findall(r"\\[a-z]{2,}|\$[A-Za-z]", prose), lesson.stem
    assert pages[site / "notebooks/06_impossibility.html"].select("math mfrac")


def test_solutions_are_left_out(site, pages):
    assert not (site / "solutions").exists()
    assert not (site / "docs/teaching/01_baseline.html").exists()
    text = " ".join(page.get_text() for page in pages.values())
    for lesson in LESSONS:
        cells = read_notebook(content.SOLUTIONS / lesson.filename).cells
        worked = [c.source for c in cells if "solution" in c.metadata.get("tags", ())]
        phrases = [p for one in worked for p in re.findall(r"[a-z ,]{70,}", one)]
        assert [phrase for phrase in phrases if phrase in text] == []
    assert phrases


def test_on_a_phone_no_page_is_too_wide_or_raises_an_error(site, pages, new_tab):
    tab = new_tab(width=375, height=700)
    too_wide = []
    for path in (one for one in pages if one.parent.name != "slides"):
        tab.page.goto(path.as_uri())
        if tab.scrolls_sideways():
            too_wide.append(path.name)
    assert (too_wide, tab.faults) == ([], [])


@pytest.mark.parametrize(
    ("name", "width", "scheme"),
    [
        ("index", 1280, "light"),
        ("notebooks/02_group_metrics", 375, "light"),
        ("notebooks/06_impossibility", 1280, "dark"),
        ("notebooks/13_explanations", 1280, "light"),
        ("notebooks/glossary", 375, "light"),
        ("index", 375, "dark"),
        ("exercises/01_baseline", 1280, "light"),
        ("docs/classroom", 375, "dark"),
    ],
)
def test_pages_are_accessible(site, new_tab, serve, name, width, scheme):
    tab = new_tab(width=width, color_scheme=scheme)
    tab.page.goto(f"{serve(site)}/{name}.html")
    tab.keep_picture(f"site-{name.replace('/', '-')}")
    assert tab.inaccessible() + tab.faults == []


@pytest.mark.parametrize("from_disk", [True, False])
def test_a_reader_navigates_and_searches(site, new_tab, serve, from_disk):
    tab = new_tab()
    page = tab.page
    page.goto(f"{site.as_uri() if from_disk else serve(site)}/index.html")
    page.locator("article").get_by_role("link", name="01 A baseline model").click()
    page.locator("article").get_by_role("link", name="02 Group metrics").last.click()
    expect(page.locator("article h1")).to_contain_text("02")
    page.get_by_placeholder("Search").fill("Chouldechova")
    page.keyboard.press("Enter")
    found = page.locator("#search-results a[href*='06_impossibility']")
    expect(found.first).to_be_visible()
    tab.keep_picture("site-search")
    assert tab.faults == []


@pytest.mark.parametrize(
    ("query", "term"),
    [
        ("equalised odds", "Equalized odds"),
        ("Equalized Odds", "Equalized odds"),
        ("randomized classifier", "Randomised classifier"),
        ("leveling down", "Levelling down"),
        ("TPR", "True positive rate (TPR)"),
        ("preprocessing", "Pre-processing"),
    ],
)
def test_search_lands_on_the_definition_in_either_spelling(site, new_tab, query, term):
    tab = new_tab(width=375, height=700)
    tab.page.goto(f"{(site / 'search.html').as_uri()}?q={query}")
    results = tab.page.locator("#search-results a")
    assert re.match(r"notebooks/\d\d_", results.nth(1).get_attribute("href"))
    results.first.click()
    expect(tab.page.locator(":target dt")).to_have_text(term)
    expect(tab.page.locator(":target")).to_be_in_viewport(ratio=1)
    assert tab.faults == []


def test_a_result_opens_at_its_passage_and_a_query_stays_text(site, new_tab, serve):
    tab = new_tab()
    page = tab.page
    page.goto(f"{serve(site)}/search.html?q=<b>Amesq</b>")
    expect(page.get_by_role("status")).to_contain_text("Nothing has “<b>Amesq</b>”")
    page.get_by_label("Words to find").fill("Ames, Iowa")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results mark").first).to_have_text("Ames")
    assert tab.inaccessible() == []
    page.locator("#search-results a").first.click()
    expect(page.locator(":target")).to_contain_text("Ames, Iowa")
    expect(page.locator(":target")).to_be_in_viewport()


def test_on_a_phone_a_figure_fills_the_screen_and_can_be_enlarged(site, new_tab):
    tab = new_tab(width=375, height=700, has_touch=True)
    tab.page.goto((site / "notebooks/02_group_metrics.html").as_uri())
    image = tab.page.locator(".fc-frame img").first
    assert image.get_attribute("src").endswith(".svg")
    assert image.bounding_box()["width"] == pytest.approx(375, abs=1)
    image.tap()
    assert image.bounding_box()["width"] >= int(image.get_attribute("width"))
    assert not tab.scrolls_sideways()
    tab.page.get_by_role("button", name="Fit to screen").press("Enter")
    assert image.bounding_box()["width"] == pytest.approx(375, abs=1)


def test_the_glossary_is_not_cut_off(site, new_tab):
    tab = new_tab()
    tab.page.goto((site / "notebooks/glossary.html").as_uri())
    widest = "all => Math.max(...all.map(one => one.getBoundingClientRect().right))"
    inside = tab.page.locator(".fc-terms *").evaluate_all(widest)
    assert inside <= tab.page.locator("article").evaluate_all(widest)
    assert tab.page.locator(".fc-terms dt").count() > 200


def test_no_lesson_tells_a_reader_to_run_its_cells_again(site, pages):
    for lesson in (one for one in LESSONS if one.number != "16"):  # it needs a kernel
        text = pages[site / "notebooks" / f"{lesson.stem}.html"].article.get_text()
        assert "When you come back" not in text, lesson.stem


def test_the_self_test_answers_a_keyboard_on_a_phone(site, new_tab):
    tab = new_tab(width=360)
    tab.page.goto((site / "notebooks/02_group_metrics.html").as_uri())
    keys = tab.page.keyboard

    form = tab.page.locator(".fc-live form", has_text="What is that group's PPV")
    tpr, fpr, base = (int(n) / 100 for n in re.findall(r"(\d+)%", form.inner_text()))
    ppv = base * tpr / (base * tpr + (1 - base) * fpr)
    for typed, said in [(tpr, "This is the TPR"), (f"{ppv:.0%}", "Right.")]:
        form.get_by_label("Your answer").fill(str(typed))
        keys.press("Enter")
        expect(form.get_by_role("status")).to_contain_text(said)
    before = form.locator("p").first.inner_text()
    form.get_by_text("Another version").press("Enter")
    assert form.locator("p").first.inner_text() != before

    form = tab.page.locator(".fc-live form", has_text="Which gap would reveal")
    form.get_by_label("error rate").press("Space")
    keys.press("Tab")
    keys.press("Enter")
    expect(form.get_by_role("status")).to_contain_text("never disagrees")
    tab.keep_picture("self-test")
    assert not tab.scrolls_sideways()
    assert tab.faults == []  # before axe, which may not fetch local style sheets
    assert tab.inaccessible() == []
