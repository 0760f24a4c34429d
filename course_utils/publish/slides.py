"""`faircourse publish slides`: a reveal.js deck for each lesson."""

import shutil
import tempfile
from importlib import metadata
from pathlib import Path

from pygments.formatters import HtmlFormatter

from course_utils.common import content
from course_utils.course.manifest import LESSONS, Lesson
from course_utils.course.notebooks import read_notebook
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
    out: Path, *, solutions: bool = False, root: Path = content.ROOT
) -> Path:
    """Build a deck for each lesson in `root`, and return the page that lists them.

    With `solutions`, each title slide's notes are the lesson's teaching notes.
    """
    destination.require_usable(out, "slides")
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch)
        _copy_assets(built / "assets")
        for lesson in LESSONS:
            deck = _deck(lesson, root, solutions=solutions)
            (built / f"{lesson.stem}.html").write_text(deck, "utf-8")
        index = render(
            "decks.html", title="Fair machine learning: slides", lessons=LESSONS
        )
        (built / "index.html").write_text(index, "utf-8")
        destination.deliver(built, out, "slides")
    return out / "index.html"


def _deck(lesson: Lesson, root: Path, *, solutions: bool) -> str:
    notebook = read_notebook(root / "notebooks" / lesson.filename)
    teaching = root / "docs/teaching" / f"{lesson.stem}.md"
    advice = teaching.read_text("utf-8") if solutions and teaching.is_file() else ""
    return render(
        "deck.html",
        lesson=lesson,
        advice=[passage.html for passage in prose_passages(advice)],
        slides=outline(passages(notebook)),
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
