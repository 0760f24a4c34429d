"""Reading a user's copy of a published table, and restoring its spellings."""

import contextlib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.common.wording import listing
from course_utils.tables import read_table
from course_utils.tables.cells import NO_VALUE, match_key
from course_utils.tables.numbers import Numbers

_SAME_MEANING = [{"y", "yes", "true", "1"}, {"n", "no", "false", "0"}]


@dataclass(frozen=True)
class Column:
    """A column of numbers, of the listed `values`, or else of any text.

    `aliases` maps what some copies hold to the published value.
    """

    values: tuple[str, ...] = ()
    numeric: bool = False
    required: bool = False
    aliases: Mapping[str, str] = field(default_factory=dict)


TEXT, NUMBER = Column(), Column(numeric=True)


def one_of(*values: str, required: bool = False) -> Column:
    return Column(values, required=required)


def read_columns(
    path: Path,
    columns: Mapping[str, Column],
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Read the wanted columns, whatever their order, case and spacing."""
    cells = read_table(path, columns=list(columns), sheet=sheet, encoding=encoding)
    try:
        table = {name: _read(cells[name], columns[name], decimal) for name in columns}
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return pd.DataFrame(table).reset_index(drop=True)


def _read(cells: pd.Series, column: Column, decimal: str | None) -> pd.Series:
    if column.numeric:
        values = _numbers(cells, decimal)
    else:
        values = cells.mask(cells.str.lower().isin(NO_VALUE))
    if column.values:
        values = _published_spellings(values, column)
    if column.required and values.isna().any():
        raise InputError(
            f"In row {values.isna().idxmax():,}, {cells.name!r} is empty. "
            "Fill it in, or delete the row."
        )
    return values


def _numbers(cells: pd.Series, decimal: str | None) -> pd.Series:
    numbers = Numbers(str(cells.name), decimal=decimal, doubt_points=True)
    numbers.add(cells)
    values = numbers.finish().set_axis(cells.index)
    return values.astype(int) if (values % 1 == 0).all() else values


def _published_spellings(cells: pd.Series, column: Column) -> pd.Series:
    values = column.values
    known = {match_key(value): value for value in values} | dict(column.aliases)
    if len(values) == 2:
        for words in _SAME_MEANING:
            for key in words & set(known):
                known |= dict.fromkeys(words, known[key])
    spellings = {}
    for cell in cells.dropna().unique():
        key = match_key(unicodedata.normalize("NFKC", cell)).removesuffix(".")
        with contextlib.suppress(ValueError):  # a spreadsheet may write 2 as 2.0
            key = f"{float(key.replace(',', '.')):g}"
        if key not in known:
            raise InputError(
                f"In row {(cells == cell).idxmax():,}, {cells.name!r} holds "
                f"{cell[:60]!r}. Change it to one of {listing(values, most=10)}."
            )
        spellings[cell] = known[key]
    return cells.map(spellings).astype("str")
