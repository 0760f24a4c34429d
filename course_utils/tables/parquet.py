"""Columns from a Parquet file, as text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from course_utils.common.errors import InputError


@contextmanager
def open_parquet(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with pq.ParquetFile(path) as file:
            yield file
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"This Parquet file cannot be read: {error}") from None


def parquet_chunks(
    file: pq.ParquetFile, positions: Sequence[int]
) -> Iterator[pd.DataFrame]:
    """Yield the columns at `positions`, indexed by row number."""
    names = {i: file.schema_arrow.names[i] for i in positions}
    start = 1
    for batch in file.iter_batches(columns=list(names.values())):
        chunk = pd.DataFrame({i: _text(batch[name]) for i, name in names.items()})
        yield chunk.set_axis(range(start, start + len(chunk)))
        start += len(chunk)


def _text(column: pa.Array) -> pd.Series:
    blank = pc.is_null(column, nan_is_null=True)
    return pd.Series(pc.if_else(blank, "", column.cast(pa.string())), dtype="str")
