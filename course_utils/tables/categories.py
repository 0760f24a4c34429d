"""Readers of categorical and id columns, which store a number for each row."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.wording import listing, natural_order
from course_utils.tables.cells import grouped, match_key, tidy, without_point_zero
from course_utils.tables.groups import MOST_GROUPS

_MOST_SPELLINGS = 30_000  # their numbers fit in 16 bits


class Categories:
    """Reads a categorical column in chunks, merging " north" and "North".

    Case is ignored unless it is all that tells the values apart, as with A and a.

    Parameters
    ----------
    missing
        Values that mean "not recorded", besides an empty cell.
    advice
        What to tell the user if there are too many different values.
    """

    def __init__(self, name: str, *, missing: Collection[str], advice: str) -> None:
        self.name = name
        self._missing = {"", *map(_caseless, missing)}
        self._advice = advice
        self._codes: dict[str, int] = {}
        self._keys: dict[str, None] = {}
        self._parts: list[NDArray[np.int16]] = []

    def add(self, cells: pd.Series) -> None:
        codes, distinct = _factorize(cells)
        renumber = list(map(self._code, distinct))
        self._parts.append(np.array(renumber, dtype=np.int16).take(codes))

    def finish(self) -> pd.Series:
        """Return the column, each value under its commonest spelling."""
        renumber = np.full(len(self._codes) + 1, -1, dtype=np.int16)
        key = _caseless if len(self._keys) > 1 else _spelling
        merged = {self._name(cells): cells for cells in grouped(self._codes, key)}
        names = sorted(merged, key=natural_order)
        for number, name in enumerate(names):
            renumber[[self._codes[cell] for cell in merged[name]]] = number
        if said := [cells for cells in merged.values() if len(cells) > 1]:
            examples = "; ".join(listing(cells, most=4) for cells in said[:5])
            more = f"; and {len(said) - 5} more" if len(said) > 5 else ""
            note(f"In {self.name!r}, spellings were merged: {examples}{more}.")
        codes = np.concatenate([renumber.take(part) for part in self._parts])
        self._parts = []
        return pd.Series(pd.Categorical.from_codes(codes, names), copy=False)

    def _code(self, cell: str) -> int:
        cell = cell.lstrip(" ")  # a space after the separator is part of the separator
        if cell not in self._codes:
            if (key := _caseless(cell)) in self._missing:
                return -1
            self._keys[key] = None
            self._codes[cell] = len(self._codes)
            if len(self._keys) > MOST_GROUPS or len(self._codes) > _MOST_SPELLINGS:
                raise InputError(
                    f"{self.name!r} has more than {MOST_GROUPS} different values, such "
                    f"as {listing(list(self._keys)[:3])}. {self._advice}"
                )
        return self._codes[cell]

    def _name(self, cells: list[str]) -> str:
        if len(cells) == 1:
            return _spelling(cells[0])
        times: Counter[str] = Counter()
        for cell in cells:
            times[_spelling(cell)] += self._times[self._codes[cell]]
        return times.most_common(1)[0][0]

    @cached_property
    def _times(self) -> NDArray[np.intp]:
        size = len(self._codes)
        times = [np.bincount(part[part >= 0], minlength=size) for part in self._parts]
        return np.sum(times, axis=0)


def _factorize(cells: pd.Series) -> tuple[pa.Array, list[str]]:
    text = pa.table([cells], ["cells"]).combine_chunks()[0].chunk(0)
    try:
        # Most labels are one byte long, and a byte needs no hashing.
        encoded = text.cast(pa.binary(1)).view(pa.uint8()).dictionary_encode()
    except pa.ArrowInvalid:
        encoded = text.dictionary_encode()
        return encoded.indices, encoded.dictionary.to_pylist()
    return encoded.indices, list(map(chr, encoded.dictionary.to_pylist()))


def _spelling(cell: str) -> str:
    return without_point_zero(" ".join(tidy(cell).split()))


def _caseless(cell: str) -> str:
    return match_key(_spelling(cell))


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


class Texts:
    """Reads a column in chunks as trimmed text, storing each distinct value once."""

    def __init__(self, name: str, *, missing: Collection[str]) -> None:
        self.name = name
        self._missing = {"", *map(match_key, missing)}
        self._parts: list[pa.Array] = []

    def add(self, cells: pd.Series) -> None:
        text = cells.str.strip()
        known = pa.table([text.mask(text.str.lower().isin(self._missing))], ["cells"])
        self._parts += known[0].dictionary_encode().chunks

    def finish(self) -> pd.Series:
        return pa.chunked_array(self._parts).to_pandas()
