"""A question's Markdown as HTML. Tags in it stay text, and each use sets its maths."""

import functools
import html
import itertools
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_utils.common.errors import InputError

Maths = Callable[[str, bool], str]

_ORDINARY, _SIGNS, _CLOSING = {"|", "/"}, {"−", "+", "±"}, {")", "]", "}", "|", "!"}


def mathml(tex: str, block: bool) -> str:
    try:
        formula = convert_to_element(tex, display="block" if block else "inline")
    except Exception as error:  # the converter's errors share no base class
        cause = type(error).__name__
        raise InputError(
            f"The formula ${tex}$ is not TeX ({cause}). Mend it."
        ) from None
    for element in formula.iter():
        element.text = element.text and html.unescape(element.text)
        if element.tag == "mi" and (element.text or "").startswith("\\"):
            raise InputError(f"The formula ${tex}$ has an unknown command. Mend it.")
    for row in formula.iter():
        _space_as_tex_does(row)
    return ElementTree.tostring(formula, encoding="unicode")


def _space_as_tex_does(row: ElementTree.Element) -> None:
    """A browser would pad the bars of |x| and the sign of (−2) as binary operators."""
    for bar in (one for one in row.findall("mo") if one.text == "|"):
        bar.attrib.setdefault("stretchy", "false")  # only \left and \right stretch
    for before, part in itertools.pairwise(row):
        follows_operator = before.tag == "mo" and before.text not in _CLOSING
        is_sign = part.text in _SIGNS and follows_operator
        if part.tag == "mo" and (is_sign or part.text in _ORDINARY):
            part.attrib.update(lspace="0", rspace="0")


def delimited(tex: str, block: bool) -> str:
    r"""Leave TeX for the reader's MathJax.

    >>> print(delimited("a < b", False))
    \(a &lt; b\)
    """
    return rf"\[{html.escape(tex)}\]" if block else rf"\({html.escape(tex)}\)"


def as_html(text: str, maths: Maths = mathml) -> str:
    return _parser(maths).render(text).strip()


def as_inline_html(text: str, maths: Maths = mathml) -> str:
    return _parser(maths).renderInline(text)


@functools.cache
def _parser(maths: Maths) -> MarkdownIt:
    def formula(tex: str, options: dict[str, Any]) -> str:
        return maths(tex.strip(), options["display_mode"])

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return parser.use(
        dollarmath_plugin,
        renderer=formula,
        allow_space=False,  # "$5 or $6" is money
        allow_labels=False,
    )
