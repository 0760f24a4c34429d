"""What the site adds to Sphinx: maths without MathJax, search, and accessibility."""

import json
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from course_utils.common.notes import notes_to
from course_utils.publish import glossary, search
from course_utils.publish.figures import FOLDER
from course_utils.publish.markup import mathml, with_marks_attached

_MAY_SCROLL = "pre, .table-wrapper, .output.text_html:has(table), .maths"


def setup(app: Sphinx) -> dict[str, bool]:
    pages: dict[str, dict[str, Any]] = {}

    def finish_page(
        app: Sphinx, name: str, template: str, context: dict[str, Any], tree: object
    ) -> None:
        _level_the_menu(context)
        if "body" in context:
            body = BeautifulSoup(context["body"], "html.parser")
            if name == glossary.PAGE:
                glossary.as_lists(body)
            # What can scroll must take the focus, or a keyboard cannot scroll it.
            for element in body.select(_MAY_SCROLL):
                element["tabindex"] = "0"
            title = BeautifulSoup(context["title"], "html.parser").get_text()
            pages[name] = {"title": title, "passages": list(search.passages(body))}
            context["body"] = with_marks_attached(str(body))

    def write_passages(app: Sphinx, error: Exception | None) -> None:
        script = f"startSearch({json.dumps(pages, separators=(',', ':'))});"
        Path(app.outdir, "passages.js").write_text(script, "utf-8")

    app.add_html_math_renderer("mathml", (_inline_maths, None), (_block_maths, None))
    # These paths start from _static.
    app.add_css_file(f"../{FOLDER}/figure.css")
    app.add_js_file(f"../{FOLDER}/widget.js")
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("html-page-context", finish_page, priority=600)  # after Furo's
    app.connect("build-finished", write_passages)
    return {"parallel_read_safe": True, "parallel_write_safe": False}


def _inline_maths(page: HTML5Translator, node: nodes.math) -> None:
    with notes_to(print):
        page.body.append(mathml(node.astext(), block=False))
    raise nodes.SkipNode


def _block_maths(page: HTML5Translator, node: nodes.math_block) -> None:
    with notes_to(print):
        formula = mathml(node.astext(), block=True)
    page.body.append(f'<div class="maths">{formula}</div>')
    raise nodes.SkipNode


def _level_the_menu(context: dict[str, Any]) -> None:
    """Sphinx gives the menu's captions a heading's role, but no level."""
    if menu := context.get("furo_navigation_tree"):
        levelled = menu.replace('role="heading"', 'role="heading" aria-level="2"')
        context["furo_navigation_tree"] = levelled
