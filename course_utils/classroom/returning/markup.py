"""Markdown that anyone may have typed, as HTML that runs and fetches nothing."""

import re
from xml.etree import ElementTree

from markupsafe import Markup, escape

from course_utils.common.errors import InputError
from course_utils.quiz.markup import as_html, mathml

_LONGEST_FORMULA = 2_000
_NOT_MATHS = ("href", "style", "class", "id", "src")  # TeX has a command for each


def rendered(text: str) -> Markup:
    """Tags stay text, and so does a formula that is not TeX.

    >>> print(rendered("<b>*not*</b> bold"))
    <p>&lt;b&gt;<em>not</em>&lt;/b&gt; bold</p>
    """
    return Markup(as_html(text, _formula))


def with_code(sentence: str) -> Markup:
    """A check's sentence, in which only backticks mean anything.

    >>> print(with_code("`a < b` is *not* enough"))
    <code>a &lt; b</code> is *not* enough
    """
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(sentence))))


def _formula(tex: str, block: bool) -> str:
    as_typed = f"<code>${escape(tex)}$</code>"
    if len(tex) > _LONGEST_FORMULA:
        return as_typed
    try:
        formula = ElementTree.fromstring(mathml(tex, block))
    except (InputError, ElementTree.ParseError):
        return as_typed
    for element in formula.iter():
        element.tag = element.tag.rpartition("}")[2]
        for name in _NOT_MATHS:
            element.attrib.pop(name, None)
    return ElementTree.tostring(formula, encoding="unicode", method="html")
