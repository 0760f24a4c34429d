"""Reading a user's copy of a published table, and restoring its spellings."""

import contextlib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.common.notes import note, notes_about
from course_utils.common.wording import listing
from course_utils.tables import read_table
from course_utils.tables.cells import NEVER_A_VALUE, NO_VALUE, match_key
from course_utils.tables.numbers import Numbers
from course_utils.tables.text import as_text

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
    with notes_about(path):
        _tell_changes(cells, table)
    return pd.DataFrame(table).reset_index(drop=True)


def _tell_changes(cells: pd.DataFrame, table: dict[str, pd.Series]) -> None:
    """Say which words were read as missing, or as other words, and where."""
    changes: dict[tuple[str, str], list[str]] = {}
    for name, values in table.items():
        firsts = cells[name].drop_duplicates()
        for cell, value in zip(firsts, values[firsts.index], strict=True):
            if cell and pd.isna(value):
                changes.setdefault((cell, "missing"), []).append(name)
            elif isinstance(value, str) and cell != value:
                changes.setdefault((cell, repr(value)), []).append(name)
    for (cell, meaning), names in changes.items():
        note(f"Read {cell!r} as {meaning} in {listing(names)}.")


def _read(cells: pd.Series, column: Column, decimal: str | None) -> pd.Series:
    if column.numeric:
        values = _numbers(cells, decimal)
    else:
        values = cells.mask(cells.str.lower().isin(NO_VALUE))
    if column.values:
        values = _published_spellings(values, column)
    if len(column.values) == 2 and values.nunique() == 1:
        _check_no_class_is_lost(cells, column)
    if column.required and values.isna().any():
        raise InputError(
            f"In row {values.isna().idxmax():,}, {cells.name!r} is empty. "
            "Fill it in, or delete the row."
        )
    return values


def _check_no_class_is_lost(cells: pd.Series, column: Column) -> None:
    """Refuse to make one value of two, such as N and 0, or Yes and -."""
    found = {match_key(cell): cell for cell in cells.unique()}
    written = [cell for key, cell in found.items() if key not in NEVER_A_VALUE]
    if len(written) > 1:
        raise InputError(
            f"{cells.name!r} holds {listing(written)}, and it is unclear what each "
            f"stands for. Write them as {listing(column.values)}, or leave them blank."
        )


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
            key = f"{float(key.replace(',', '.')):.17g}"
        if key not in known:
            raise InputError(
                f"In row {(cells == cell).idxmax():,}, {cells.name!r} holds "
                f"{cell[:60]!r}. Change it to one of {listing(values, most=10)}."
            )
        spellings[cell] = known[key]
    return as_text(cells.map(spellings))
