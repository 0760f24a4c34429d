"""Reading a file that may be compressed with gzip."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from course_utils.common.errors import InputError


@contextmanager
def open_unpacked(path: Path, most_bytes: int) -> Iterator[IO[bytes]]:
    """Open a file's content. If compressed, it may unpack to `most_bytes`."""
    with path.open("rb") as file:
        if not file.peek().startswith(b"\x1f\x8b"):
            yield file
            return
        try:
            with _LimitedGzip(file, most_bytes) as content:
                yield cast(IO[bytes], content)
        except (gzip.BadGzipFile, zlib.error, EOFError):
            raise InputError(
                "This gzip file is damaged or cut short. Copy or download it again."
            ) from None


class _LimitedGzip(gzip.GzipFile):
    """Counts what it unpacks, since the size that a gzip file states can be wrong."""

    def __init__(self, file: IO[bytes], most_bytes: int) -> None:
        super().__init__(fileobj=file)
        self._most_bytes = most_bytes

    def read(self, size: int | None = -1) -> bytes:
        return self._counted(super().read(size))

    def read1(self, size: int = -1) -> bytes:
        return self._counted(super().read1(size))

    def _counted(self, block: bytes) -> bytes:
        if self.tell() > self._most_bytes:
            raise InputError(
                f"The file unpacks to more than {self._most_bytes / 1e9:g} GB, which "
                "is the limit. Keep only the columns or rows that you need."
            )
        return block
