"""Readers of categorical and id columns, which store a number for each row."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.wording import listing, natural_order
from course_utils.tables.cells import match_key, tidy
from course_utils.tables.groups import MOST_GROUPS

_POINT_ZERO = re.compile(r"^(-?[0-9]+)[.,]0{1,2}$")


class Categories:
    """Reads a categorical column in chunks, merging " north" and "North".

    Parameters
    ----------
    missing
        Values that mean "not recorded", besides an empty cell.
    advice
        What to tell the user if there are too many different values.
    """

    def __init__(self, name: str, *, missing: Collection[str], advice: str) -> None:
        self.name = name
        self._missing = {"", *map(match_key, missing)}
        self._advice = advice
        self._codes: dict[str, int] = {}
        self._spellings: list[Counter[str]] = []
        self._parts: list[NDArray[np.int16]] = []

    def add(self, cells: pd.Series) -> None:
        codes, distinct = pd.factorize(cells)
        renumber = list(map(self._code, distinct, np.bincount(codes)))
        self._parts.append(np.array(renumber, dtype=np.int16)[codes])

    def finish(self) -> pd.Series:
        """Return the column, each value under its commonest spelling."""
        names = [spellings.most_common(1)[0][0] for spellings in self._spellings]
        column = pd.Categorical.from_codes(np.concatenate(self._parts), names)
        return pd.Series(column.reorder_categories(sorted(names, key=natural_order)))

    def _code(self, cell: str, times: int) -> int:
        spelling = _POINT_ZERO.sub(r"\1", " ".join(tidy(cell).split()))
        key = match_key(spelling)
        if key in self._missing:
            return -1
        if key not in self._codes:
            if len(self._codes) == MOST_GROUPS:
                raise InputError(
                    f"{self.name!r} has more than {MOST_GROUPS} different values, such "
                    f"as {listing(list(self._codes)[:3])}. {self._advice}"
                )
            self._codes[key] = len(self._codes)
            self._spellings.append(Counter())
        self._spellings[self._codes[key]][spelling] += times
        return self._codes[key]


class Identifiers:
    """Reads a column of ids in chunks, as 64-bit hashes: there may be millions."""

    def __init__(self, name: str, *, missing: Collection[str]) -> None:
        self.name = name
        self._missing = {"", *map(match_key, missing)}
        self._parts: list[pd.Series] = []

    def add(self, cells: pd.Series) -> None:
        ids = cells.str.strip()
        hashes = pd.util.hash_pandas_object(ids, index=False).astype("UInt64")
        self._parts.append(hashes.mask(ids.str.lower().isin(self._missing)))

    def finish(self) -> pd.Series:
        return pd.concat(self._parts, ignore_index=True)
