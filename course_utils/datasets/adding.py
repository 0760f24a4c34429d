"""Adding a data set's original file, from the user's disk or by download."""

import hashlib
import http.client
import tempfile
import urllib.request
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from tqdm import tqdm

from course_utils.common.certificates import certificate_advice
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.datasets.entry import Entry, Original

MOST_BYTES = 200_000_000
TIMEOUT_SECONDS = 30
_BLOCK = 1 << 16


def add(entry: Entry, path: Path, **reading_options: str | None) -> int:
    """Check and store a file, or the one in a zip or folder. Return its row count.

    An earlier copy is replaced only once the new one has been read in full.
    """
    original = _original_of(entry)
    with _unpacked(path, original) as file:
        try:
            table = original.read(file, **reading_options)
        except InputError as error:
            cause = str(error).replace(str(file), str(path))
            raise InputError(
                f"{cause} (The {entry.name} file is {original.where}.)"
            ) from None
    write_atomically(entry.added_path, table.to_parquet())
    return len(table)


def fetch(entry: Entry, url: str | None = None) -> int:
    """Download an original, or its copy at `url`, and add it if its checksum holds."""
    original = _original_of(entry)
    by_hand = f"run `faircourse data add {entry.name} PATH`"
    if original.url is None:
        raise InputError(
            f"The {entry.name} file has no address that the course may download from. "
            f"Get {original.where}, then {by_hand}."
        )
    url = url or original.url
    if not url.lower().startswith(("https://", "http://")):
        raise InputError(f"{url} is not a web address. For a file on disk, {by_hand}.")
    with tempfile.TemporaryDirectory() as folder:
        if original.parts:
            for name, sha256 in original.parts.items():
                part_url, part = f"{url.rstrip('/')}/{name}", Path(folder, name)
                _download(part_url, part, by_hand)
                _verify(part, name, sha256, part_url, by_hand)
            return add(entry, Path(folder))
        download = Path(folder, "the download")
        _download(url, download, by_hand)
        with _unpacked(download, original) as file:
            _verify(file, original.file_name, original.sha256, url, by_hand)
            return add(entry, file)


def _download(url: str, target: Path, by_hand: str) -> None:
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            _copy(response, target, expected=response.length)
    except (OSError, ValueError, http.client.HTTPException) as error:
        if getattr(error, "filename", None) == str(target):
            raise  # the disk failed, not the download
        fix = certificate_advice(error) or "Try again"
        raise InputError(
            f"Could not download {url} ({getattr(error, 'reason', error)}). "
            f"{fix}, or save it with a browser and {by_hand}."
        ) from None


def _verify(file: Path, name: str, sha256: str | None, url: str, by_hand: str) -> None:
    if hashlib.sha256(file.read_bytes()).hexdigest() != sha256:
        raise InputError(
            f"What came from {url} does not match the checksum of {name}, so nothing "
            f"was kept. Try again; to use a changed file that you trust, {by_hand}."
        )


def _original_of(entry: Entry) -> Original:
    if entry.original is None:
        raise InputError(
            f"The real {entry.name} data ships with the course, so there is nothing "
            f"to add. Load it with `load({entry.name!r})` from course_utils.datasets."
        )
    return entry.original


@contextmanager
def _unpacked(path: Path, original: Original) -> Iterator[Path]:
    """Yield the data file that `path` is, or that it holds."""
    file_name = original.file_name
    if original.parts:
        with tempfile.TemporaryDirectory() as folder:
            for name in original.parts:
                _gather(path, name, Path(folder, name), original)
            yield Path(folder)
    elif path.is_dir():
        near = [*path.glob("*.*"), *path.glob("*/*.*")]
        yield Path(_pick([file.as_posix() for file in near], file_name, within=path))
    elif not zipfile.is_zipfile(path):
        yield path
    else:
        with tempfile.TemporaryDirectory() as folder:
            for companion in original.companions:
                _extract(path, companion, Path(folder, companion))
            yield _extract(path, file_name, Path(folder, file_name))


def _gather(path: Path, name: str, target: Path, original: Original) -> None:
    """Copy one of an original's parts from anywhere within a folder or a zip."""
    if path.is_dir():
        names = [file.as_posix() for file in path.rglob(name)]
        with Path(_pick(names, name, within=path)).open("rb") as file:
            _copy(file, target)
    elif not zipfile.is_zipfile(path) or _extract(path, name, target) == path:
        raise InputError(f"{path} is not a folder or a zip. Give {original.where}.")


def _extract(path: Path, file_name: str, target: Path) -> Path:
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            if {"[Content_Types].xml", "mimetype"} & set(names):
                return path  # a workbook is a zip too
            with archive.open(_pick(names, file_name, within=path)) as member:
                _copy(member, target)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise InputError(
            f"{path.name} is a damaged or locked zip. Download it again, or unpack "
            f"it yourself and add {file_name}."
        ) from None
    return target


def _pick(names: list[str], file_name: str, *, within: Path) -> str:
    """Choose the file with the published name, or else the only CSV file."""
    files = {name: PurePosixPath(name.lower()).name for name in names}
    named = [n for n in names if PurePosixPath(n.lower()).match(file_name.lower())]
    is_part = "/" in file_name
    # macOS adds a hidden ._twin for each file that it zips.
    tables = [
        n for n, last in files.items() if last.endswith(".csv") and last[0] != "."
    ]
    match named if named or is_part else tables:
        case [only]:
            return only
    raise InputError(
        f"{within.name or within} does not hold exactly one {file_name}. "
        f"Give the path of the data {'folder' if is_part else 'file'} itself."
    )


def _copy(source: IO[bytes], target: Path, *, expected: int | None = None) -> None:
    bar = tqdm(total=expected, unit="B", unit_scale=True, delay=1, disable=None)
    content = bytearray()
    with bar:
        while block := source.read(_BLOCK):
            content += block
            bar.update(len(block))
            if len(content) > MOST_BYTES:
                raise InputError(
                    f"It is over {MOST_BYTES / 1e6:g} MB, larger than any of the "
                    "course's data sets. Check that it is the right file"
                )
    write_atomically(target, bytes(content))
