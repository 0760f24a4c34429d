"""Parsing numbers that are written with a decimal point or a decimal comma."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.tables.cells import NO_VALUE

_THOUSANDS = {".": "[, ']", ",": "[. ']"}  # by decimal mark


class Numbers:
    """Reads a numeric column in chunks. The whole column has one decimal mark.

    Parameters
    ----------
    decimal
        "." or ",". By default, the first value that can be read only one way decides.
    doubt_points
        Whether 1.234 may mean 1234, as it can in a file that uses semicolons.
    """

    def __init__(self, name: str, *, decimal: str | None, doubt_points: bool) -> None:
        self.name = name
        self._decimal = decimal
        self._doubt_points = doubt_points
        self._parts: list[NDArray[np.float64]] = []

    def add(self, cells: pd.Series) -> None:
        text = _plain(cells)
        filled = ~text.isin(NO_VALUE)
        text = text[filled]
        self._decimal = self._decimal or self._decide(text)
        decimal = self._decimal or "."
        readable = _fits(text, decimal)
        if not readable.all():
            row = readable.idxmin()
            raise InputError(
                f"In row {row:,}, {self.name!r} holds {cells[row][:60]!r}, which is "
                f"not a number written like -12{decimal}5. Correct it or leave it "
                f"blank; if its decimal mark is wrong, set {option('decimal')}."
            )
        digits = text.str.replace(_THOUSANDS[decimal], "", regex=True)
        digits = digits.str.replace(",", ".").str.replace("%", "e-2")
        values = np.full(len(cells), np.nan)
        values[filled] = digits.astype("float64[pyarrow]")
        self._parts.append(values)

    def finish(self) -> pd.Series:
        values, self._parts = np.concatenate(self._parts), []
        return pd.Series(values, copy=False)

    def _decide(self, text: pd.Series) -> str | None:
        marked = text[text.str.contains("[.,]")]
        point, comma = _fits(marked, "."), _fits(marked, ",")
        if (telling := point != comma).any():
            return "." if point[telling.idxmax()] else ","
        doubtful = marked[point & (self._doubt_points | marked.str.contains(","))]
        if not doubtful.empty:
            raise InputError(
                f"In row {doubtful.index[0]:,}, {self.name!r} holds "
                f"{doubtful.iloc[0]!r}, where the mark could separate thousands or "
                f"decimals. Set {option('decimal', '.')} or {option('decimal', ',')}"
            )
        return "." if point.any() else None


def _plain(cells: pd.Series) -> pd.Series:
    if not cells.str.isascii().all():
        # Full-width digits, no-break spaces and typographic signs.
        cells = cells.str.normalize("NFKC").str.replace("−", "-").str.replace("’", "'")
    return cells.str.strip().str.lower()


def _fits(text: pd.Series, decimal: str) -> pd.Series:
    mark = re.escape(decimal)
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{_THOUSANDS[decimal]}[0-9]{{3}})+)"
    number = rf"(?:{whole}(?:{mark}[0-9]*)?|{mark}[0-9]+)"
    exponent = r"e(?:-[0-9]{1,3}|\+?[0-9]{1,2})"  # never large enough to overflow
    return text.str.fullmatch(rf"[+-]?{number}(?:{exponent}| ?%)?")
