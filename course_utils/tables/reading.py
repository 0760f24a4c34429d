"""Opening a CSV, xlsx or Parquet file. The format is detected from the content."""

import functools
import io
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TextIO

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.common.notes import notes_about
from course_utils.common.options import option
from course_utils.common.text import encoding_of
from course_utils.tables.cells import tidy
from course_utils.tables.delimited import DelimitedFile
from course_utils.tables.layout import in_chunks, locate, split_header
from course_utils.tables.packed import open_unpacked
from course_utils.tables.parquet import ParquetFiles, is_parquet
from course_utils.tables.workbooks import is_zipped, workbook_rows

MOST_BYTES = 4 * 10**9
NO_ROWS = "There is a header, but no rows below it."

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"PAR1": "Parquet inside gzip",
    b"PK\x03\x04": "a workbook or a zip inside gzip",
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
    An `InputWarning` tells of a guessed encoding, and of any text that is skipped.

    Parameters
    ----------
    path
        A CSV, TSV, gzipped CSV, xlsx or Parquet file, or a folder of Parquet files.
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
    """Open a table. Any `InputError` or note while it is open gains the file's name."""
    path = Path(path)
    try:
        with notes_about(path), _open(path, wanted, sheet, encoding) as table:
            yield table
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@contextmanager
def _open(
    path: Path, wanted: Sequence[str], sheet: str | None, encoding: str | None
) -> Iterator[Table]:
    if not (path.is_file() or path.is_dir()):
        cause = "This is not a file" if path.exists() else "There is no such file"
        raise InputError(f"{cause}. Give the path of a CSV, xlsx or Parquet file.")
    _check_size([path])
    if path.is_dir() or is_parquet(path):
        parquet = ParquetFiles(path)
        _check_size(parquet.files)
        yield Table(parquet.header, parquet.chunks)
    elif is_zipped(path):
        with workbook_rows(path, wanted, sheet) as rows:
            header, body = split_header(rows, wanted)
            yield Table(header, functools.partial(in_chunks, body, len(header)))
    else:
        with open_unpacked(path, MOST_BYTES) as raw, _as_text(raw, encoding) as file:
            text = DelimitedFile(file, wanted)
            yield Table(text.header, text.chunks, text.separator == ";")


def _check_size(files: Sequence[Path]) -> None:
    if sum(file.stat().st_size for file in files) > MOST_BYTES:
        raise InputError(
            f"The table is larger than {MOST_BYTES / 1e9:g} GB, which is the limit. "
            "Keep only the columns that you need, or a random sample of the rows."
        )


@contextmanager
def _as_text(raw: IO[bytes], encoding: str | None) -> Iterator[TextIO]:
    start = raw.read(4)
    raw.seek(0)
    for signature, kind in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise InputError(f"This file is {kind}. Save the table as CSV or xlsx.")
    fix = f"save it as CSV UTF-8, or name its encoding with {option('encoding')}"
    encoding = encoding or encoding_of(raw, fix)
    try:
        file = io.TextIOWrapper(raw, encoding, newline="")
    except LookupError:
        raise InputError(f"No encoding is called {encoding!r}. Try utf-8.") from None
    try:
        with file:
            yield file
    except UnicodeError:
        raise InputError(f"The text is not valid {encoding}: {fix}.") from None
