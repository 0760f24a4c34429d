"""Telling the user what was guessed, merged or skipped, without stopping."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from course_utils.common.errors import InputError

__all__ = ["InputWarning"]

_subject = ContextVar("subject", default="")


class InputWarning(UserWarning):
    """The input was used, but not quite as it was written. The message says how."""


def note(sentence: str) -> None:
    warnings.warn(_subject.get() + sentence, InputWarning, stacklevel=2)


@contextmanager
def notes_about(file: object) -> Iterator[None]:
    """Start each note with the name of the file that is being read."""
    token = _subject.set(f"{file}: ")
    try:
        yield
    finally:
        _subject.reset(token)


@contextmanager
def notes_to(receive: Callable[[str], object]) -> Iterator[None]:
    """Pass each different note to `receive`. Other warnings are shown as usual."""
    seen: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *rest: Any) -> None:
        if not issubclass(category, InputWarning):
            show_other(message, category, *rest)
        elif str(message) not in seen:
            seen.add(str(message))
            receive(str(message))

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


@contextmanager
def notes_kept() -> Iterator[list[str]]:
    """Keep notes for a result to carry. If the input is refused, show them instead."""
    notes: list[str] = []
    try:
        with notes_to(notes.append):
            yield notes
    except InputError:
        for sentence in notes:  # a wrong guess may be the cause
            note(sentence)
        raise
