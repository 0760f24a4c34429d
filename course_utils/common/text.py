"""Bytes as text. chardet names the encoding, and the user is told of a guess."""

import codecs
import io
import re
from typing import IO

from course_utils.common.notes import note, notes_about

_CERTAIN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
# One code page only: among several, a few accents are too little to go on, and a
# Spanish Núñez comes out as a Polish Núńez.
_GUESSED = ("cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_BLOCK = 2**16
_ACCENTED = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")


def decode(raw: bytes, name: object) -> str:
    """Return the text of the file called `name`, or raise `UnicodeError`.

    >>> decode("Zoë".encode("utf-16"), "names.txt")
    'Zoë'
    """
    with notes_about(name):
        return raw.decode(encoding_of(io.BytesIO(raw)))


def encoding_of(file: IO[bytes], fix: str = "save it as UTF-8") -> str:
    """Name the encoding of a file of any size, and rewind it.

    A guess comes with an `InputWarning`, which offers `fix`.
    """
    sample = _telling_part(file)
    file.seek(0)
    encoding = _detected(sample)
    if encoding in _GUESSED:
        word = _ACCENTED.search(sample.decode(encoding, errors="replace"))
        note(
            f"The encoding was guessed to be {encoding}. If "
            f"{repr(word[0]) if word else 'its text'} looks wrong, {fix}."
        )
    return encoding


def _detected(sample: bytes) -> str:
    import chardet  # slow to import, and `doctor` must start without it

    if int(chardet.__version__.partition(".")[0]) >= 7:
        found = chardet.detect(
            sample, include_encodings=_CERTAIN + _GUESSED, compat_names=False
        )
        return found["encoding"] or "utf-8"  # it names none if control codes abound
    # Colab's older chardet takes no candidates, so it is asked only about wide text.
    if b"\0" in sample:
        named = (chardet.detect(sample)["encoding"] or "").lower()
        named = re.sub(r"(?<=\d)(?=[lb]e)", "-", named)
        return named if named.startswith(("utf-16", "utf-32")) else "utf-8"
    try:
        codecs.utf_8_decode(sample)  # which allows a last character cut in two
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig" if sample.startswith(codecs.BOM_UTF8) else "utf-8"


def _telling_part(file: IO[bytes]) -> bytes:
    """The bytes around the first that is not ASCII, however late it comes."""
    first = block = file.read(_BLOCK)
    while block and block.isascii():
        block = file.read(_BLOCK)
    return block + file.read(_BLOCK) or first
