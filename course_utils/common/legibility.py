"""Text from someone else's file, made fit to store and show."""

import re

_UNFIT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def legible(text: str) -> str:
    r"""Replace control characters and lone surrogates, which files cannot all hold.

    >>> legible("\x1b[31mred\x00\ud83d")
    'red??'
    """
    return _UNFIT.sub("?", _COLOURS.sub("", text))
