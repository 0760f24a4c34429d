"""Columns from a Parquet file, or from a folder of them, as text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.wording import listing
from course_utils.tables.cells import tidy

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


class ParquetFiles:
    """A file, or all those in a folder. A subfolder `site=north` adds a column."""

    def __init__(self, path: Path) -> None:
        self._root = path
        self.files = _files_in(path) if path.is_dir() else [path]
        names: dict[str, None] = {}
        for file in self.files:
            with self._open(file) as parquet:
                names |= dict.fromkeys(parquet.schema_arrow.names)
            names |= dict.fromkeys(self._partition(file))
        self._names = list(names)
        self.header = list(map(tidy, names))

    def chunks(self, positions: Sequence[int]) -> Iterator[pd.DataFrame]:
        """Yield the columns at `positions`, indexed by row number."""
        names = [self._names[i] for i in positions]
        start = 1
        for file in self.files:
            for chunk in self._read(file, names):
                chunk.index = pd.RangeIndex(start, start := start + len(chunk))
                yield chunk[names].set_axis(positions, axis=1)

    def _read(self, file: Path, names: list[str]) -> Iterator[pd.DataFrame]:
        partition = self._partition(file)
        with self._open(file) as parquet:
            stored = parquet.schema_arrow.names
            for name in names:
                if stored.count(name) > 1:
                    raise InputError(f"More than one column is called {name!r}.")
                if name not in stored and name not in partition:
                    raise InputError(
                        f"{file} has no column {name!r}, but other files have. "
                        "Move out any file that is not part of the table."
                    )
            own = [name for name in names if name in stored]
            for batch in parquet.iter_batches(columns=own):
                cells = partition | {name: _text(batch[name]) for name in own}
                yield pd.DataFrame(cells, index=range(len(batch)), dtype="str")

    def _partition(self, file: Path) -> dict[str, str]:
        # Arrow's own discovery would infer types, and read site=007 as 7.
        folders = file.relative_to(self._root).parts[:-1]
        pairs = (folder.split("=", 1) for folder in folders if "=" in folder)
        return {
            unquote(name): "" if value == _NULL_PARTITION else unquote(value)
            for name, value in pairs
        }

    @contextmanager
    def _open(self, file: Path) -> Iterator[pq.ParquetFile]:
        try:
            with pq.ParquetFile(file) as parquet:
                yield parquet
        except (pa.ArrowException, OSError) as error:
            which = "This" if file == self._root else f"{file}: This"
            raise InputError(f"{which} Parquet file cannot be read: {error}") from None


def is_parquet(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(4) == b"PAR1"


def _files_in(folder: Path) -> list[Path]:
    if (folder / "_delta_log").exists() or any(folder.glob("metadata/*.metadata.json")):
        raise InputError(
            "This is a Delta or Iceberg table, whose files can hold deleted rows. "
            "Export it as plain Parquet."
        )
    # By the convention of Spark and Arrow, _SUCCESS and .crc files hold no data.
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and not any(
            part[0] in "._" and "=" not in part
            for part in file.relative_to(folder).parts
        )
    ]
    parts = [file for file in files if file.suffix == ".parquet" or is_parquet(file)]
    if not parts:
        raise InputError(
            "This folder holds no Parquet files. Give the path of a CSV, xlsx or "
            "Parquet file."
        )
    if others := sorted(file.name for file in set(files) - set(parts)):
        note(f"Skipped what is not Parquet: {listing(others)}.")
    return parts


def _text(column: pa.Array) -> pd.Series:
    blank = pc.is_null(column, nan_is_null=True)
    return pd.Series(pc.if_else(blank, "", column.cast(pa.string())), dtype="str")
