"""Parsing numbers that are written with a decimal point or a decimal comma."""

import contextlib
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.tables.cells import NO_VALUE

_THOUSANDS = {".": "[, ']", ",": "[. ']"}  # by decimal mark


class Numbers:
    """Reads a numeric column in chunks. The whole column has one decimal mark.

    The column is read with each mark, until a cell rules that mark out.

    Parameters
    ----------
    decimal
        "." or ",", if it is known.
    doubt_points
        Whether 1.234 may mean 1234, as it can in a file that uses semicolons.
    advice
        What else to tell the user if a cell holds a word.
    """

    def __init__(
        self, name: str, *, decimal: str | None, doubt_points: bool, advice: str = ""
    ) -> None:
        self.name = name
        self._advice = advice
        self._doubt_points = doubt_points
        # A bytearray grows in place; joining arrays would take twice the memory.
        self._readings = {mark: bytearray() for mark in decimal or ".,"}
        self._doubt: str | None = None

    def add(self, cells: pd.Series) -> None:
        read = {mark: _parse(cells, mark) for mark in self._readings}
        fitting = {
            mark: each for mark, each in read.items() if not np.isinf(each).any()
        }
        if not fitting:
            # The mark that lasted longest is the one that the column was written in.
            mark = max(read, key=lambda mark: np.isinf(read[mark]).argmax())
            raise InputError(self._refusal(cells, np.isinf(read[mark]), mark))
        if len(fitting) == 2 and not self._doubt:
            self._doubt = self._first_doubt(cells, *fitting.values())
        self._readings = {mark: self._readings[mark] for mark in fitting}
        for mark, values in fitting.items():
            self._readings[mark].extend(values.data)

    def finish(self) -> pd.Series:
        if self._doubt and len(self._readings) == 2:
            raise InputError(
                f"{self._doubt}, where the mark could separate thousands or "
                f"decimals. Set {option('decimal', '.')} or {option('decimal', ',')}"
            )
        values, *_ = self._readings.values()
        return pd.Series(np.frombuffer(values), copy=False)

    def _refusal(self, cells: pd.Series, bad: NDArray[np.bool_], mark: str) -> str:
        fault = f"{self._quote(cells, bad)}, which is not a number"
        if not any(map(str.isdigit, cells.iloc[bad.argmax()])):
            return f"{fault}. Correct it or leave it blank. {self._advice}".rstrip()
        return (
            f"{fault} written like -12{mark}5. Correct it or leave it blank; if its "
            f"decimal mark is wrong, set {option('decimal')}."
        )

    def _first_doubt(
        self, cells: pd.Series, one: NDArray[np.float64], other: NDArray[np.float64]
    ) -> str | None:
        doubtful = np.abs(one - other) > 0
        if doubtful.any() and not self._doubt_points:
            doubtful &= cells.str.contains(",").to_numpy()
        return self._quote(cells, doubtful) if doubtful.any() else None

    def _quote(self, cells: pd.Series, among: NDArray[np.bool_]) -> str:
        row = cells.index[among.argmax()]
        return f"In row {row:,}, {self.name!r} holds {cells[row].strip()[:60]!r}"


def _parse(cells: pd.Series, decimal: str) -> NDArray[np.float64]:
    """Return NaN for a missing value, and infinity for what is not a number."""
    if decimal == "." or not cells.str.contains(".", regex=False).any():
        with contextlib.suppress(pa.ArrowInvalid):  # most columns need no more
            digits = cells if decimal == "." else cells.str.replace(",", ".")
            return _floats(digits)
    text = _plain(cells)
    fits = text.str.fullmatch(_pattern(decimal))
    digits = text.where(fits).str.replace(_THOUSANDS[decimal], "", regex=True)
    digits = digits.str.replace(",", ".").str.replace("%", "e-2")
    return np.where(fits | text.isin(NO_VALUE), _floats(digits), np.inf)


def _floats(digits: pd.Series) -> NDArray[np.float64]:
    text = pa.array(digits, pa.large_string())
    if pc.any(empty := pc.equal(pc.binary_length(text), 0)).as_py():
        text = pc.if_else(empty, None, text)
    return np.asarray(pc.cast(text, pa.float64()))


def _plain(cells: pd.Series) -> pd.Series:
    if not pc.all(pc.string_is_ascii(pa.array(cells, pa.large_string()))).as_py():
        # Full-width digits, no-break spaces and typographic signs.
        cells = cells.str.normalize("NFKC").str.replace("−", "-").str.replace("’", "'")
    return cells.str.strip().str.lower()


def _pattern(decimal: str) -> str:
    mark = re.escape(decimal)
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{_THOUSANDS[decimal]}[0-9]{{3}})+)"
    number = rf"(?:{whole}(?:{mark}[0-9]*)?|{mark}[0-9]+)"
    return rf"[+-]?{number}(?:e[+-]?[0-9]{{1,3}}| ?%)?"
