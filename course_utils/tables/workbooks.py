"""Rows from an Excel workbook, as the text that its cells show."""

import datetime
import itertools
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.common.wording import listing, unknown
from course_utils.tables.cells import match_key
from course_utils.tables.layout import SEARCHED_ROWS, Row, names_found

MOST_UNPACKED_BYTES = 500 * 10**6

_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, EOFError)


def is_zipped(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


@contextmanager
def workbook_rows(
    path: Path, wanted: Sequence[str], sheet: str | None
) -> Iterator[Iterator[Row]]:
    """Open the named sheet, or else the one sheet that holds the wanted columns."""
    import openpyxl  # slow to import, and most files are CSV

    try:
        _check_size(path)
        with path.open("rb") as file, warnings.catch_warnings():
            # It warns of styles and extensions that it would lose on saving.
            warnings.filterwarnings("ignore", module="openpyxl")
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            with closing(book):
                yield _rows(_choose_sheet(book.worksheets, wanted, sheet))
    except _DAMAGE:
        raise InputError(
            "This is a damaged workbook, or a zip file of another kind. Unzip it, "
            "or open it and save it as xlsx or CSV."
        ) from None


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > MOST_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than {MOST_UNPACKED_BYTES / 1e6:g} MB, "
            "which is the limit. Save the sheet as CSV."
        )


def _choose_sheet(sheets: list[Any], wanted: Sequence[str], name: str | None) -> Any:
    if name is not None:
        for sheet in sheets:
            if match_key(sheet.title) == match_key(name):
                return sheet
        raise InputError(unknown("sheet", name, (sheet.title for sheet in sheets)))

    def merit(sheet: Any) -> tuple[int, bool, bool]:
        first = list(itertools.islice(_rows(sheet), SEARCHED_ROWS))
        is_filled = any(map(any, first))
        return names_found(first, wanted), is_filled, sheet.sheet_state == "visible"

    merits = {sheet: merit(sheet) for sheet in sheets}
    best = [sheet for sheet in sheets if merits[sheet] == max(merits.values())]
    if len(best) > 1 and merits[best[0]][1]:
        titles = listing(sheet.title for sheet in best)
        raise InputError(
            f"The table could be on any of the sheets {titles}. Choose with "
            f"{option('sheet')}, or save that sheet alone."
        )
    return best[0]


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record the wrong size
    return ([_text(cell) for cell in row] for row in sheet.iter_rows())


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime.datetime):
        return value.isoformat(sep=" ").removesuffix(" 00:00:00")
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # an id shown as 00042
    return str(value)
