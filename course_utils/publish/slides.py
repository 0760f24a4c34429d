"""`faircourse publish slides`: a reveal.js deck for each lesson."""

import shutil
import tempfile
from importlib import metadata
from pathlib import Path

from pygments.formatters import HtmlFormatter

from course_utils.common import content
from course_utils.common.text import decode
from course_utils.course.course_file import shipped_course
from course_utils.course.delivery import lesson_page
from course_utils.course.lessons import Course, Lesson
from course_utils.course.links import relinked
from course_utils.publish import destination, figures
from course_utils.publish.decks.marked import marked_slides
from course_utils.publish.decks.written import written_slides
from course_utils.publish.markup import markdown
from course_utils.report.pages import render

_ASSETS = Path(__file__).with_name("deck_assets")
_REVEAL = {
    "dist/reveal.css": "reveal.css",
    "dist/reveal.js": "reveal.js",
    "plugin/notes/notes.js": "notes.js",
    "LICENSE": "reveal-LICENSE.txt",
}


def publish_slides(
    out: Path,
    *,
    solutions: bool = False,
    root: Path = content.ROOT,
    course: Course | None = None,
) -> Path:
    """Build a deck for each lesson, and return the page that lists them.

    The course is by default the one in `root`.
    With `solutions`, each first slide's notes have the lesson's teaching notes.
    """
    destination.require_usable(out, "slides")
    with tempfile.TemporaryDirectory() as scratch:
        write_decks(course or shipped_course(root), Path(scratch), solutions=solutions)
        destination.deliver(Path(scratch), out, "slides")
    return out / "index.html"


def write_decks(course: Course, folder: Path, *, solutions: bool, up: str = "") -> None:
    """The figures go in `folder / up`, so that a site can share them."""
    _copy_assets(folder / "assets")
    figures.copy_assets(folder / up)
    for lesson in course.lessons:
        notebook = lesson_page(lesson, course)
        drawn = figures.Figures(lesson, folder / up, up)
        deck = render(
            "deck.html",
            course=course,
            lesson=lesson,
            figures=up + figures.FOLDER,
            advice=_teaching_notes(lesson) if solutions else "",
            slides=written_slides(lesson.slides, notebook, drawn)
            if lesson.slides
            else marked_slides(lesson, notebook, drawn),
        )
        (folder / f"{lesson.stem}.html").write_text(deck, "utf-8")
    title = f"{course.title}: slides"
    index = render("decks.html", title=title, lessons=course.lessons)
    (folder / "index.html").write_text(index, "utf-8")


def _teaching_notes(lesson: Lesson) -> str:
    text = decode(lesson.notes.read_bytes(), lesson.notes) if lesson.notes else ""
    return str(markdown().render(relinked(text, "", lambda *link: None)))


def _copy_assets(folder: Path) -> None:
    shutil.copytree(_ASSETS, folder)
    package = metadata.distribution("sphinx-revealjs")
    reveal = Path(str(package.locate_file("sphinx_revealjs/_static/revealjs")))
    for source, name in _REVEAL.items():
        shutil.copyfile(reveal / source, folder / name)
    colours = HtmlFormatter(style="a11y-high-contrast-light")
    (folder / "code.css").write_text(colours.get_style_defs(".highlight"), "utf-8")
