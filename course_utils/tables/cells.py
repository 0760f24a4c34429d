"""A column's distinct values, and their text without stray spaces, accents or case."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_EXCEL_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}

NEVER_A_VALUE = {"", "nan", "<na>"} | _EXCEL_ERRORS
# Missing among numbers, or beside two classes. In a column of groups, "NA" is a group.
NO_VALUE = {"?", "-", "na", "n/a", "null"} | NEVER_A_VALUE

_HALF_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_POINT_ZERO = re.compile(r"^(-?[0-9]+)[.,]0{1,2}$")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00\u200b\u200e\u200f\ufeff]")


def tidy(cell: str) -> str:
    """Trim a cell, drop invisible characters, and store accents in one way."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).strip()


def match_key(cell: str) -> str:
    """Return the same text for spellings that differ only in case, width or spacing.

    >>> match_key(" New  York") == match_key("new york")
    True
    """
    return " ".join(tidy(cell).translate(_HALF_WIDTH).split()).casefold()


def without_point_zero(cell: str) -> str:
    """Restore a whole number that has passed through a column of floats.

    >>> without_point_zero("2.0"), without_point_zero("2.000")
    ('2', '2.000')
    """
    return _POINT_ZERO.sub(r"\1", cell)


def grouped(cells: Iterable[str], key: Callable[[str], str]) -> list[list[str]]:
    """Gather the cells that have the same key, in order of first appearance.

    >>> grouped(["a", "b", "A"], match_key)
    [['a', 'A'], ['b']]
    """
    alike: dict[str, list[str]] = {}
    for cell in cells:
        alike.setdefault(key(cell), []).append(cell)
    return list(alike.values())


def encode(column: pd.Series) -> tuple[NDArray[Any], pd.Index]:
    """Return a code for each row, or -1 if missing, and the values that they index.

    This is `pd.factorize`, except that a categorical keeps its order and its small
    codes, which spares hashing millions of rows again.
    """
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return pd.factorize(column)
    used = np.zeros(len(column.cat.categories) + 1, dtype=bool)
    used[column.array.codes] = True
    if not used[:-1].all():
        column = column.cat.set_categories(column.cat.categories[used[:-1]])
    return column.array.codes, column.cat.categories
