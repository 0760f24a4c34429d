"""Checks that hold a lesson's text to what its code computes."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import SupportsFloat

from course_utils.checks.soft_failure import fail_softly
from course_utils.course.lessons import number_in

__all__ = ["claim", "stated"]

FIGURE = re.compile(r"([-−]?\d+(?:,\d{3})*(?:\.(\d+))?)(%| (?:percentage )?points?)?")


def stated(figures: Mapping[str, SupportsFloat], *, slack: float = 0.0) -> None:
    """Fail the cell unless each figure in the text is its computed value, rounded.

    Parameters
    ----------
    figures
        Phrases exactly as the text has them, each with the value behind its first
        number. "45%" and "4.5 points" are read as hundredths.
    slack
        Further drift to allow, in the values' own units, for results that vary
        between machines.

    Examples
    --------
    >>> stated({"45%": 805 / 1795, "1,795 defendants": 1795, "−0.25": -0.251})
    """
    drifted = [
        f'The text says "{phrase}", and this run gives {float(value):.6g}.'
        for phrase, value in figures.items()
        if not _rounds_to(phrase, float(value), slack)
    ]
    if drifted:
        fail_softly("\n".join([*drifted, _advice()]))


def claim(statement: str, holds: object) -> None:
    """Fail the cell unless a statement that the text makes in words is true."""
    if not holds:
        fail_softly(f"The text says that {statement}; this run disagrees.\n{_advice()}")


def _advice() -> str:
    # JupyterLab tells a kernel the path of its notebook.
    number = number_in(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
    return (
        "If you changed the code or the data, that is to be expected: trust your run. "
        "To get the original lesson back, save, then run `faircourse reset "
        f"{number if number.isdecimal() else 'NN'}` in a terminal; yours is kept "
        "beside it. If you changed nothing, `faircourse doctor` checks your libraries."
    )


def _rounds_to(phrase: str, value: float, slack: float) -> bool:
    figure = FIGURE.search(phrase)
    if figure is None:
        raise ValueError(f"{phrase!r} holds no number. Use claim() for words.")
    digits, decimals, hundredths = figure.groups()
    unit = 0.01 if hundredths else 1.0
    number = float(digits.replace(",", "").replace("−", "-")) * unit
    half_step = 0.5 * 10.0 ** -len(decimals or "") * unit
    return abs(value - number) <= half_step + slack + 1e-12
