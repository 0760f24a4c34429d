"""Detecting a text file's encoding."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from course_utils.common.errors import InputError
from course_utils.common.options import option

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's mark, with which it begins
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}

# How other encodings look when read as Windows-1252: an undefined byte, a run of
# accented letters, or a capital or a symbol inside a word.
_GARBLED = re.compile(
    r"\ufffd|[^\x00-\x7f\xa0]{4}|[ÂÃ][\x80-¿]|[a-z][À-ÖØ-ÞŠŒŽŸ‚ƒ„†‡ˆ‰‹¤¦¨¬¯¸³¹][a-z]"
)


def detect_encoding(path: Path) -> str:
    """Return UTF-8, UTF-16, UTF-32 or Windows-1252, and refuse to guess at others."""
    start = next(_blocks(path), b"")
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    if start[1::2].count(0) > len(start) / 4:
        return "utf-16-le"
    if start[::2].count(0) > len(start) / 4:
        return "utf-16-be"
    if _is_utf8(path):
        return "utf-8"
    for block in _blocks(path):
        text = block.decode("cp1252", errors="replace")
        if not block.isascii() and (odd := _GARBLED.search(text)):
            sample = text[max(odd.start() - 10, 0) : odd.end() + 10]
            raise InputError(
                f"The text is in neither UTF-8 nor Windows-1252: part of it reads "
                f"{sample!r}. Save it as CSV UTF-8, or name its encoding, as in "
                f"{option('encoding', 'cp1251')}."
            )
    return "cp1252"


def _is_utf8(path: Path) -> bool:
    try:
        for _ in codecs.iterdecode(_blocks(path), "utf-8"):
            pass
    except UnicodeDecodeError:
        return False
    return True


def _blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while block := file.read(2**20):
            yield block
