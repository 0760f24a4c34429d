"""Opening a CSV, xlsx or Parquet file. The format is detected from the content."""

import functools
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.tables.cells import tidy
from course_utils.tables.delimited import delimited_rows, detect_separator
from course_utils.tables.encodings import detect_encoding
from course_utils.tables.layout import Row, in_chunks, locate, split_header
from course_utils.tables.parquet import open_parquet, parquet_chunks
from course_utils.tables.workbooks import workbook_rows

MOST_BYTES = 4 * 10**9
NO_ROWS = "There is a header, but no rows below it."

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"{": "JSON",
    b"[{": "JSON",
}


@dataclass(frozen=True)
class Table:
    """An open table. `chunks(positions)` reads those columns as text, once."""

    header: list[str]
    chunks: Callable[[Sequence[int]], Iterator[pd.DataFrame]]
    uses_semicolons: bool = False


def read_table(
    path: str | os.PathLike[str],
    *,
    columns: Sequence[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Return every cell of a small table as trimmed text; an empty one is "".

    Leading zeros and accents are kept. Titles above the header, blank rows and
    columns with no name are left out. The index is each row's number in the file.

    Parameters
    ----------
    path
        A CSV, TSV, xlsx or Parquet file.
    columns
        Columns that must be there. They mark the header, are matched without
        regard to case or spaces, and come back spelled as given here.
    sheet, encoding
        Needed only when the file leaves them in doubt.
    """
    with open_table(path, columns, sheet=sheet, encoding=encoding) as table:
        names = {i: name for i, name in enumerate(table.header) if name}
        names |= {locate(table.header, name): name for name in columns}
        chunks = list(table.chunks(list(names)))
        if not chunks:
            raise InputError(NO_ROWS)
    return pd.concat(chunks).map(tidy).rename(columns=names).rename_axis("row")


@contextmanager
def open_table(
    path: str | os.PathLike[str],
    wanted: Sequence[str],
    *,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Iterator[Table]:
    """Open a table. Any `InputError` while it is open gains the file's name."""
    path = Path(path)
    try:
        start = _first_bytes(path)
        if start.startswith(b"PAR1"):
            with open_parquet(path) as file:
                header = [tidy(name) for name in file.schema_arrow.names]
                yield Table(header, functools.partial(parquet_chunks, file))
        elif start.startswith(b"PK\x03\x04"):
            with workbook_rows(path, wanted, sheet) as rows:
                yield _table_in(rows, wanted)
        else:
            with _open_text(path, wanted, encoding or detect_encoding(path)) as table:
                yield table
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _first_bytes(path: Path) -> bytes:
    if not path.is_file():
        cause = "This is not a file" if path.exists() else "There is no such file"
        raise InputError(f"{cause}. Give the path of a CSV, xlsx or Parquet file.")
    if path.stat().st_size > MOST_BYTES:
        raise InputError(
            f"The file is larger than {MOST_BYTES / 1e9:g} GB, which is the limit. "
            "Keep only the columns that you need, or a random sample of the rows."
        )
    with path.open("rb") as file:
        start = file.read(4)
    for signature, kind in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise InputError(f"This file is {kind}. Save the table as CSV or xlsx.")
    return start


@contextmanager
def _open_text(path: Path, wanted: Sequence[str], encoding: str) -> Iterator[Table]:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"No encoding is called {encoding!r}. Try utf-8.") from None
    try:
        with path.open(encoding=encoding, newline="") as file:
            separator = detect_separator(file, wanted)
            rows = delimited_rows(file, separator)
            yield _table_in(rows, wanted, uses_semicolons=separator == ";")
    except UnicodeError:
        raise InputError(
            f"The text is not valid {encoding}. Save it as CSV UTF-8, or name "
            f"another encoding with {option('encoding')}."
        ) from None


def _table_in(
    rows: Iterator[Row], wanted: Sequence[str], *, uses_semicolons: bool = False
) -> Table:
    header, body = split_header(rows, wanted)
    chunks = functools.partial(in_chunks, body, len(header))
    return Table(header, chunks, uses_semicolons)
