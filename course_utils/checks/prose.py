"""Checks that hold a lesson's text to what its code computes."""

import math
import os
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, SupportsFloat

from course_utils.checks.soft_failure import fail_or_tell
from course_utils.course.lessons import number_in

__all__ = ["checking_text", "claim", "stated"]

FIGURE = re.compile(r"([-−]?\d+(?:,\d{3})*(?:\.(\d+))?)(%| (?:percentage )?points?)?")
_CONFIDENCE = re.compile(r"95% interval")
_differences: ContextVar[list[str]] = ContextVar("differences")


@contextmanager
def checking_text() -> Iterator[None]:
    """Report what the checks in a block find as one note, and never as a traceback.

    A learner's experiment may remove a row or column that a check looks up. That is
    one more way for the run to differ from the text, so nbval fails on it too.
    """
    found: list[str] = []
    token, cause = _differences.set(found), None
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        found.append("The text describes something that this run does not have.")
        cause = error
    finally:
        _differences.reset(token)
    _report(found, cause)


def stated(
    figures: Mapping[str, SupportsFloat | tuple[SupportsFloat, ...]],
    *,
    slack: float = 0.0,
) -> None:
    """Fail the cell unless each figure in the text is its computed value, rounded.

    Parameters
    ----------
    figures
        Phrases exactly as the text has them, each with the value behind its first
        number, or a tuple with one for every number. "45%" and "4.5 points" are read
        as hundredths, and so are the ends of a range beside them.
    slack
        Further drift to allow, in the values' own units, for results that vary
        between machines.

    Examples
    --------
    >>> stated({"45%": 805 / 1795, "1,795 defendants": 1795, "−0.25": -0.251})
    >>> stated({"8 points (95% interval 3 to 14)": (0.084, 0.031, 0.138)})
    """
    _report(
        [
            f"“{phrase}” is “{_rewritten(phrase, values)}” in this run."
            for phrase, values in figures.items()
            if not _rounds_to(phrase, values, slack)
        ]
    )


def claim(statement: str, holds: object) -> None:
    """Fail the cell unless a statement that the text makes in words is true."""
    _report([] if holds else [f"The text says that {statement}; this run disagrees."])


def _report(differences: list[str], cause: Exception | None = None) -> None:
    if (gathering := _differences.get(None)) is not None:
        gathering += differences
    elif differences:
        heading = "Your run differs from the text above."
        fail_or_tell(heading, differences, _advice(), cause=cause)


def _advice() -> str:
    if "google.colab" in sys.modules:  # there is no folder to reset
        return (
            "If you changed the code or the data, that is to be expected: trust your "
            "run. If you changed nothing, Colab's libraries may be the cause."
        )
    # JupyterLab tells a kernel the path of its notebook.
    number = number_in(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
    return (
        "If you changed the code or the data, that is to be expected: trust your run. "
        "To get the original lesson back, save, then run `faircourse reset "
        f"{number if number.isdecimal() else 'NN'}` in a terminal; yours is kept "
        "beside it. If you changed nothing, `faircourse doctor` checks your libraries."
    )


class _Figure(NamedTuple):
    """A number in a phrase, in the phrase's own units, beside this run's value."""

    span: tuple[int, int]
    written: str
    unit: float
    value: float

    @property
    def decimals(self) -> int:
        return len(self.written.partition(".")[2])

    def holds(self, slack: float) -> bool:
        number = float(self.written.replace(",", "").replace("−", "-"))
        half_step = 0.5 * 10.0**-self.decimals * self.unit
        return abs(self.value - number * self.unit) <= half_step + slack + 1e-12

    def rewritten(self) -> str:
        if math.isnan(self.value):
            return "(undefined)"
        return f"{self.value / self.unit:z,.{self.decimals}f}".replace("-", "−")


def _figures(
    phrase: str, values: SupportsFloat | tuple[SupportsFloat, ...]
) -> list[_Figure]:
    found = list(FIGURE.finditer(phrase))
    if not found:
        raise ValueError(f"{phrase!r} holds no number. Use claim() for words.")
    if not isinstance(values, tuple):
        found, values = found[:1], (values,)
    else:
        found = [one for one in found if not _CONFIDENCE.match(phrase, one.start())]
    if len(found) != len(values):
        raise ValueError(f"{phrase!r} has {len(found)} numbers, not {len(values)}.")

    def unit(figure: re.Match[str]) -> float:
        before, after = phrase[: figure.start()], phrase[figure.end() :]
        in_range = before.endswith(" to ") or after.startswith(" to ")
        return 0.01 if any(one[3] for one in (found if in_range else [figure])) else 1

    return [
        _Figure(figure.span(1), figure[1], unit(figure), float(value))
        for figure, value in zip(found, values, strict=True)
    ]


def _rounds_to(
    phrase: str, value: SupportsFloat | tuple[SupportsFloat, ...], slack: float
) -> bool:
    return all(figure.holds(slack) for figure in _figures(phrase, value))


def _rewritten(phrase: str, values: SupportsFloat | tuple[SupportsFloat, ...]) -> str:
    for figure in reversed(_figures(phrase, values)):
        start, end = figure.span
        phrase = phrase[:start] + figure.rewritten() + phrase[end:]
    return phrase
