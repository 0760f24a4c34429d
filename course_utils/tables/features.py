"""Columns whose kind is not given: each is read as numbers or as categories."""

import os
from collections.abc import Collection, Sequence

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.options import option
from course_utils.common.wording import listing
from course_utils.tables.categories import Categories
from course_utils.tables.cells import NO_VALUE, match_key
from course_utils.tables.layout import locate
from course_utils.tables.numbers import Numbers
from course_utils.tables.reading import open_table

FEW_NUMBERS = 10  # a column with no more different numbers than this keeps its values

_NUMERAL = r"\s*[+\-−]?[.,]?\d[\d.,'’\s]*([eE][+-]?\d+|%)?"
_TOO_MANY = (
    "It looks like an id, a date or free text. Leave it out, or sort its values into "
    "a few kinds."
)


def read_features(
    path: str | os.PathLike[str],
    names: Sequence[str],
    *,
    missing: Collection[str] = (),
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read each column as numbers if all of it is numbers, and else as categories."""
    with open_table(path, names, sheet=sheet, encoding=encoding) as table:
        doubt = table.uses_semicolons
        columns = {
            locate(table.header, name): _Feature(name, missing, decimal, doubt)
            for name in names
        }
        for chunk in table.chunks(list(columns)):
            for position, column in columns.items():
                column.add(chunk[position])
    return pd.DataFrame({c.name: c.finish() for c in columns.values()}, copy=False)


class _Feature:
    """Reads a column both ways, until a cell rules one of them out."""

    def __init__(
        self, name: str, missing: Collection[str], decimal: str | None, doubt: bool
    ) -> None:
        self.name = name
        self._missing = list(map(match_key, missing))
        self._numbers = Numbers(name, decimal=decimal, doubt_points=doubt)
        self._categories = Categories(name, missing=missing, advice=_TOO_MANY)
        self._not_numbers: InputError | None = None
        self._too_many: InputError | None = None

    def add(self, cells: pd.Series) -> None:
        if self._missing:
            cells = cells.mask(cells.str.strip().str.lower().isin(self._missing), "")
        self._not_numbers = self._not_numbers or _refusal(self._numbers, cells)
        self._too_many = self._too_many or _refusal(self._categories, cells)
        if self._not_numbers and self._too_many:
            is_numeric = cells[cells != ""].str.fullmatch(_NUMERAL).mean() > 0.5
            raise self._not_numbers if is_numeric else self._too_many

    def finish(self) -> pd.Series:
        if self._too_many:
            return self._numbers.finish()
        categories = self._categories.finish()
        values = pd.Series(categories.cat.categories, dtype="str")
        values = values[~values.str.lower().isin(NO_VALUE)]
        # A leading zero marks a code, such as a postcode.
        if len(values) <= FEW_NUMBERS or values.str.fullmatch(r"0\d{2,}").any():
            return categories
        if not self._not_numbers:
            return self._numbers.finish()
        if 0 < len(words := values[~values.str.fullmatch(_NUMERAL)]) < len(values) / 5:
            note(
                f"{self.name!r} holds {listing(words, most=3)} among its numbers, so "
                "it is not cut into ranges. If that means 'not recorded', use "
                f"{option('missing')}."
            )
        return categories


def _refusal(reader: Numbers | Categories, cells: pd.Series) -> InputError | None:
    try:
        reader.add(cells)
    except InputError as error:
        return error
    return None
