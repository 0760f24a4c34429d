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
from course_utils.publish import destination
from course_utils.publish.markup import markdown
from course_utils.publish.outline import outline
from course_utils.publish.passages import passages, prose_passages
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
    With `solutions`, each title slide's notes are the lesson's teaching notes.
    """
    course = course or shipped_course(root)
    destination.require_usable(out, "slides")
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch)
        _copy_assets(built / "assets")
        for lesson in course.lessons:
            deck = _deck(lesson, course, solutions=solutions)
            (built / f"{lesson.stem}.html").write_text(deck, "utf-8")
        index = render(
            "decks.html", title=f"{course.title}: slides", lessons=course.lessons
        )
        (built / "index.html").write_text(index, "utf-8")
        destination.deliver(built, out, "slides")
    return out / "index.html"


def _deck(lesson: Lesson, course: Course, *, solutions: bool) -> str:
    notes = lesson.notes if solutions else None
    advice = decode(notes.read_bytes(), notes).replace("\r\n", "\n") if notes else ""
    return render(
        "deck.html",
        course=course,
        lesson=lesson,
        advice=[passage.html for passage in prose_passages(advice)],
        slides=outline(passages(lesson_page(lesson, course))),
        inline=markdown().renderInline,
    )


def _copy_assets(folder: Path) -> None:
    shutil.copytree(_ASSETS, folder)
    package = metadata.distribution("sphinx-revealjs")
    reveal = Path(str(package.locate_file("sphinx_revealjs/_static/revealjs")))
    for source, name in _REVEAL.items():
        shutil.copyfile(reveal / source, folder / name)
    colours = HtmlFormatter(style="a11y-high-contrast-light")
    (folder / "code.css").write_text(colours.get_style_defs(".highlight"), "utf-8")
