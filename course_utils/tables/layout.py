"""Finding a table's header, columns and data rows among the rows of a file."""

import itertools
import re
import statistics
from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.common.wording import unknown
from course_utils.tables.cells import match_key, tidy

Row = Sequence[str]

SEARCHED_ROWS = 100
_CELLS_PER_CHUNK = 250_000
_TOTALS = {"total", "totals", "grand total", "sum", "average"}
_UNIT = re.compile(r"-+|%|\(\D*\)|\[\D*\]")
_BLANK_ROWS = ("", "```")  # a table copied from a web page can keep its code fence


def names_found(rows: Iterable[Row], wanted: Sequence[str]) -> int:
    """Return the largest number of wanted column names in any one row."""
    keys = {_name_key(name) for name in wanted}
    return max((len(keys.intersection(map(_name_key, row))) for row in rows), default=0)


def _name_key(name: str) -> str:
    return match_key(name.replace("_", " "))


def split_header(
    rows: Iterator[Row], wanted: Sequence[str]
) -> tuple[list[str], Iterator[tuple[int, Row]]]:
    """Return the column names, and the rows below them with their numbers."""
    first = list(itertools.islice(rows, SEARCHED_ROWS))
    if not any(map(_width, first)):
        raise InputError("The file is empty.")
    position = _header_position(first, wanted)
    header = [tidy(cell) for cell in first[position]]
    if any(_is_units(row) for row in first[position + 1 : position + 2]):
        position += 1
    body = itertools.chain(first[position + 1 :], rows)
    return header, enumerate(body, start=position + 2)


def _is_units(row: Row) -> bool:
    """Whether a row only rules off the header, or gives units such as "(years)"."""
    filled = [cell for cell in map(tidy, row) if cell]
    return len(filled) > 1 and all(map(_UNIT.fullmatch, filled))


def _header_position(rows: list[Row], wanted: Sequence[str]) -> int:
    """Return the row with the most wanted names, or else the first full-width one."""
    usual = min(statistics.multimode(width for row in rows if (width := _width(row))))

    def merit(position: int) -> tuple[int, bool]:
        row = rows[position]
        filled = sum(bool(cell.strip()) for cell in row)
        return names_found([row], wanted), _width(row) >= usual and 2 * filled > usual

    return max(range(len(rows)), key=merit)


def _width(row: Row) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)


def locate(header: Sequence[str], name: str) -> int:
    """Find a column, ignoring case, spaces and "_" unless they tell two apart."""
    alike = [i for i, each in enumerate(header) if match_key(each) == match_key(name)]
    loosely = [i for i, each in enumerate(header) if _name_key(each) == _name_key(name)]
    found = [i for i in alike if header[i] == name] or alike or loosely
    if not found:
        raise InputError(unknown("column", name, filter(None, header)))
    if len(found) > 1:
        raise InputError(f"More than one column is called {name!r}. Rename one.")
    return found[0]


def in_chunks(
    body: Iterator[tuple[int, Row]], width: int, positions: Sequence[int]
) -> Iterator[pd.DataFrame]:
    """Yield the columns at `positions` as text, indexed by row number."""
    records = _records(body, width)
    size = max(_CELLS_PER_CHUNK // width, 1)
    chunk = dict(itertools.islice(records, size))
    while chunk:
        following = dict(itertools.islice(records, size))
        if not following:
            _check_no_totals(chunk)
        columns = {i: [row[i] for row in chunk.values()] for i in positions}
        yield pd.DataFrame(columns, index=pd.Index(list(chunk)), dtype="str")
        chunk = following


def _records(body: Iterator[tuple[int, Row]], width: int) -> Iterator[tuple[int, Row]]:
    """Skip blank rows, and bring the others to the header's width."""
    for number, row in body:
        if "".join(row).strip() in _BLANK_ROWS:
            continue
        if len(row) != width:
            if _width(row) > width:
                raise InputError(
                    f"Row {number:,} has {_width(row)} cells, but the header has "
                    f"{width}. Put quotes around any value that holds the separator, "
                    "such as a decimal comma, or give the extra column a name."
                )
            row = [*row, *[""] * (width - len(row))]
        # A tuple of text, unlike a list, costs the garbage collector nothing.
        yield number, tuple(row)


def _check_no_totals(chunk: dict[int, Row]) -> None:
    *others, (number, last) = chunk.items()
    for i, cell in enumerate(last):
        is_caption = match_key(cell).rstrip(":") in _TOTALS
        if is_caption and all(row[i] != cell for _, row in others):
            raise InputError(
                f"The last row, {number:,}, says {tidy(cell)!r}, so it looks like a "
                "row of totals, not a person. Delete it from a copy of the file."
            )
