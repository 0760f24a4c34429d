"""Naming an option in a message, as a keyword or as the caller's own flag."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Spelling = Callable[[str, object], str]

_spelling: ContextVar[Spelling | None] = ContextVar("spelling", default=None)


def option(keyword: str, value: object = None) -> str:
    """Write an option, with a value if given, as whoever is reading would type it.

    >>> option("positive"), option("encoding", "cp1251")
    ('positive=', "encoding='cp1251'")
    """
    if spell := _spelling.get():
        return spell(keyword, value)
    return f"{keyword}={'' if value is None else repr(value)}"


@contextmanager
def spelled(spelling: Spelling) -> Iterator[None]:
    token = _spelling.set(spelling)
    try:
        yield
    finally:
        _spelling.reset(token)
