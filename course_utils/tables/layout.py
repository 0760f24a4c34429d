"""Finding a table's header, columns and data rows among the rows of a file."""

import itertools
import re
import statistics
from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.wording import listing, unknown
from course_utils.tables.cells import match_key, tidy

Row = Sequence[str]

SEARCHED_ROWS = 100
MOST_COLUMNS = 100_000
FENCE = "```"  # a table copied from a web page can keep its code fence

_CELLS_PER_CHUNK = 250_000
_UNIT = re.compile(r"-+|[%$€£¥]|\(\D*\)|\[\D*\]")


def names_found(rows: Iterable[Row], wanted: Sequence[str]) -> int:
    """Return the largest number of wanted column names in any one row."""
    keys = {_name_key(name) for name in wanted}
    return max((len(keys.intersection(map(_name_key, row))) for row in rows), default=0)


def _name_key(name: str) -> str:
    return match_key(name).replace("_", "").replace(" ", "")


def split_header(
    rows: Iterator[Row], wanted: Sequence[str]
) -> tuple[list[str], Iterator[tuple[int, Row]]]:
    """Return the column names, and the rows below them with their numbers."""
    first = list(itertools.islice(rows, SEARCHED_ROWS))
    if not any(map(_width, first)):
        raise InputError("The file is empty.")
    if max(map(len, first)) > MOST_COLUMNS:
        raise InputError(
            f"A row has more than {MOST_COLUMNS:,} cells, which is the limit. Save the "
            "table with each row on a line of its own."
        )
    position = _header_position(first, wanted)
    header, above, below = first[position], first[:position], first[position + 1 :]
    if titles := [cells[0] for cells in map(_filled, above) if cells]:
        note(f"Skipped {listing(titles)}, above the header in row {position + 1}.")
    if below and _is_units(below[0], below[1:]):
        units = listing(_filled(below[0]))
        note(f"Skipped row {position + 2}, which looks like units, not data: {units}.")
        below[0] = ()
    body = enumerate(itertools.chain(below, rows), start=position + 2)
    return list(map(tidy, header)), body


def _filled(row: Row) -> list[str]:
    return [cell for cell in map(tidy, row) if cell]


def _is_units(row: Row, below: list[Row]) -> bool:
    """Whether a row only rules off the header, or gives units such as "(years)".

    One that shares a value with the rows below, as "-" may, is data.
    """
    pairs = (pair for other in below for pair in zip(row, other, strict=False))
    return (
        len(filled := _filled(row)) > 1
        and all(map(_UNIT.fullmatch, filled))
        and not any(tidy(own) == tidy(other) != "" for own, other in pairs)
    )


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
    while chunk := dict(itertools.islice(records, size)):
        columns = {i: [row[i] for row in chunk.values()] for i in positions}
        yield pd.DataFrame(columns, index=pd.Index(list(chunk)), dtype="str")


def _records(body: Iterator[tuple[int, Row]], width: int) -> Iterator[tuple[int, Row]]:
    """Skip blank rows, and bring the others to the header's width."""
    for number, row in body:
        text = "".join(row).strip()
        if not text:
            continue
        if text == FENCE:
            note(f"Skipped row {number:,}, which holds only a code fence.")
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
