"""Rows from a text file whose cells are separated by commas, tabs or the like."""

import csv
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TextIO

from course_utils.common.errors import InputError
from course_utils.tables.layout import SEARCHED_ROWS, Row, names_found

_SEPARATORS = ",;\t|"
_SAMPLE_SIZE = 120_000  # characters; under the csv module's limit for one cell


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


def delimited_rows(file: TextIO, separator: str) -> Iterator[Row]:
    # Without `strict`, one unclosed quote would silently swallow the rows below it.
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
    numbers = itertools.count(1)
    try:
        for _, row in zip(numbers, reader, strict=False):
            yield row
    except csv.Error as error:
        raise InputError(
            f"Row {next(numbers) - 1:,} cannot be split into cells ({error}). Look "
            "there for a quote that is never closed, or text after a closing quote."
        ) from None
