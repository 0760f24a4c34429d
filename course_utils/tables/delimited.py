"""A text file whose cells are separated by commas, tabs or the like.

The csv module defines how a file is split. Arrow is many times faster, but has no
short rows and forgives a broken quote, so it is given each block of the file on
which the two must agree.
"""

import csv
import io
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.tables.layout import (
    FENCE,
    SEARCHED_ROWS,
    Row,
    in_chunks,
    names_found,
    split_header,
)

LONGEST_ROW = 10_000_000  # characters

_SEPARATORS = ",;\t|"
_SAMPLE_SIZE = 120_000
_BLOCK_SIZE = 2**22
_MOST_LINES_IN_QUOTES = 1000


class DelimitedFile:
    """An open text file, whose header has been found."""

    def __init__(self, file: TextIO, wanted: Sequence[str]) -> None:
        self._file = file
        self.separator = detect_separator(file, wanted)
        rows = delimited_rows(_lines(file), self.separator)
        head = list(itertools.islice(rows, SEARCHED_ROWS))
        self.header, self._first_rows = split_header(iter(head), wanted)
        self._next_row = len(head) + 1

    def chunks(self, positions: Sequence[int]) -> Iterator[pd.DataFrame]:
        """Yield the columns at `positions` as text, indexed by row number."""
        width = len(self.header)
        yield from in_chunks(self._first_rows, width, positions)
        while block := _next_block(self._file):
            chunk = self._split_with_arrow(block, positions)
            if chunk is None:
                yield from in_chunks(self._split_with_csv(block), width, positions)
            elif len(chunk):
                yield chunk

    def _split_with_csv(self, block: str) -> Iterator[tuple[int, Row]]:
        """Yield the rows that start in a block. The last may end further on."""
        text = io.StringIO(block, newline="")
        lines = itertools.chain(text, _lines(self._file))
        rows = delimited_rows(lines, self.separator, self._next_row)
        while text.tell() < len(block):
            yield self._next_row, next(rows)
            self._next_row += 1

    def _split_with_arrow(
        self, block: str, positions: Sequence[int]
    ) -> pd.DataFrame | None:
        """Return a block's rows, or None unless they are all regular."""
        raw = block.encode()
        if not _is_plain(raw, self.separator):
            return None
        try:
            table = self._parse(raw, positions)
        except pa.ArrowInvalid:
            return None
        start, self._next_row = self._next_row, self._next_row + len(table)
        chunk = table.to_pandas().set_axis(positions, axis=1)
        chunk.index = pd.RangeIndex(start, self._next_row)
        if _blank_rows(table).any():  # the other columns may hold something
            return chunk[~_blank_rows(self._parse(raw, range(len(self.header))))]
        return chunk

    def _parse(self, raw: bytes, positions: Sequence[int]) -> pa.Table:
        names = [str(i) for i in range(len(self.header))]
        kept = [names[i] for i in positions]
        return pyarrow.csv.read_csv(
            pa.BufferReader(raw),
            pyarrow.csv.ReadOptions(
                column_names=names, block_size=len(raw) + 1, use_threads=False
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                include_columns=kept,
                column_types=dict.fromkeys(kept, pa.large_string()),
            ),
        )


def detect_separator(file: TextIO, wanted: Sequence[str]) -> str:
    """Choose the separator that shows the wanted names, then the most regular rows."""
    lines = file.read(_SAMPLE_SIZE).splitlines()[:SEARCHED_ROWS]
    file.seek(0)

    def merit(separator: str) -> tuple[int, int, int]:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, times = widths.most_common(1)[0] if widths else (0, 0)
        return names_found(rows, wanted), times, width

    return max(_SEPARATORS, key=merit)


def delimited_rows(
    file: Iterator[str], separator: str, start: int = 1
) -> Iterator[Row]:
    """Split lines into rows. An error counts them from `start`."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    # Without `strict`, one unclosed quote would silently swallow the rows below it.
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
    numbers = itertools.count(start)
    try:
        for _, row in zip(numbers, reader, strict=False):
            yield row
    except csv.Error as error:
        raise InputError(
            f"Row {next(numbers) - 1:,} cannot be split into cells ({error}). Look "
            "there for a quote that is never closed, or text after a closing quote."
        ) from None


def _lines(file: TextIO) -> Iterator[str]:
    while line := file.readline(LONGEST_ROW):
        if len(line) == LONGEST_ROW:
            raise InputError(
                f"A line runs on for over {LONGEST_ROW:,} characters, which is the "
                "limit. Save the table with each row on a line of its own."
            )
        yield line


def _next_block(file: TextIO) -> str:
    """Read on to the end of a line, and if possible to one that is not in quotes."""
    parts, quotes = [file.read(_BLOCK_SIZE)], 0
    if '"' in parts[0]:  # far quicker than counting none
        quotes = parts[0].count('"')
    for line in itertools.islice(_lines(file), _MOST_LINES_IN_QUOTES):
        parts.append(line)
        quotes += line.count('"')
        if quotes % 2 == 0:
            break
    return "".join(parts)


def _is_plain(raw: bytes, separator: str) -> bool:
    """Whether every quote opens a cell, closes it, or is doubled within it."""
    if b"\0" in raw or (b"`" in raw and FENCE.encode() in raw):
        return False
    if b'"' not in raw:
        return True
    text = np.frombuffer(b"\n" + raw + b"\n", dtype=np.uint8)
    quotes = np.flatnonzero(text == ord('"'))
    outside = text[quotes[::2] - 1].tobytes() + text[quotes[1::2] + 1].tobytes()
    strays = outside.translate(None, delete=f'"\r\n{separator}'.encode())
    return len(quotes) % 2 == 0 and not strays


def _blank_rows(table: pa.Table) -> NDArray[np.bool_]:
    blank = np.ones(len(table), dtype=bool)
    for cells in table.itercolumns():
        empty = pc.binary_length(cells).to_numpy() == 0
        blank &= empty | pc.utf8_is_space(cells).to_numpy()
        if not blank.any():
            break
    return blank
