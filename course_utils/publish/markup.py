"""Markdown and TeX as HTML that needs no script, font or network."""

import functools
import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.quiz import markup

_MATHS_THEN_MARK = re.compile(
    r'(?:<span class="math inline">)?<math[^>]*"inline"[^>]*>'
    r"(?:(?!</math>).)*</math>(?:</span>)?[.,;:?)]+"
)


def mathml(tex: str, *, block: bool) -> str:
    """One odd formula, such as a macro that only MathJax knows, stops no build."""
    try:
        return markup.mathml(tex.strip(), block)
    except InputError as error:
        note(f"{error} Until then, it is shown as typed.")
        return f"<code>{escape(tex)}</code>"


def with_marks_attached(html: str) -> str:
    """Stop a browser from starting a line with the comma that follows a formula."""
    return _MATHS_THEN_MARK.sub(r'<span style="white-space: nowrap">\g<0></span>', html)


def python_code(source: str) -> str:
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return f'<pre class="highlight"><code>{coloured}</code></pre>'


@functools.cache
def markdown() -> MarkdownIt:
    """A parser for what JupyterLab shows in a Markdown cell."""

    def maths(tex: str, options: dict[str, Any]) -> str:
        return mathml(tex, block=options["display_mode"])

    def fenced(source: str, language: str, _: str) -> str:
        return python_code(source) if language == "python" else ""

    parser = MarkdownIt("commonmark", {"highlight": fenced}).enable("table")
    return parser.use(
        dollarmath_plugin, renderer=maths, allow_space=False, allow_labels=False
    )
