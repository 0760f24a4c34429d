"""The site's passages, for search.js, which leads a reader to the very paragraph.

Sphinx's own search ranks whole pages, and cannot quote them when read from a disk.
"""

import copy
import itertools
import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, Tag

_HEADINGS = ("h1", "h2", "h3", "h4")
_PASSAGES = ".fc-terms > div, h1, h2, h3, h4, p, tbody tr, .cell_input"
_SKIPPED = ".cell_output, .fc-cards, .fc-buttons, summary"
_ABBREVIATION = re.compile(r" \([A-Z]\w+\)")


def passages(body: BeautifulSoup) -> Iterator[dict[str, Any]]:
    """Give each passage an anchor, and yield it with the terms that it defines."""
    heading, numbers = "", itertools.count(1)
    skipped = {id(inner) for one in body.select(_SKIPPED) for inner in one.find_all()}
    for tag in body.select(_PASSAGES):
        if id(tag) in skipped or not (text := _text_of(tag)):
            continue
        skipped |= set(map(id, tag.find_all()))
        if tag.name in _HEADINGS:
            kind, heading, names = "heading", text, [text]
        elif tag.dt:
            kind, names = "term", [_text_of(tag.dt)]
        elif "cell_input" in tag.get_attribute_list("class"):
            kind, names = "code", []
        else:
            kind, names = "text", list(map(_term_in, tag.select("strong")))
        anchor = tag.attrs.setdefault("id", f"p{next(numbers)}")
        yield {"at": anchor, "kind": kind, "in": heading, "names": names, "text": text}


def _term_in(bold: Tag) -> str:
    """A bold term, with the abbreviation that may follow it in brackets."""
    short = _ABBREVIATION.match(str(bold.next_sibling))
    return _text_of(bold) + (short[0] if short else "")


def _text_of(tag: Tag) -> str:
    plain = copy.copy(tag)
    for mark in plain.select(".headerlink"):
        mark.decompose()
    for part in plain.select("dt, dd, td"):
        part.append(" · " if part.find_next_sibling() else "")
    return " ".join(plain.get_text().split())
