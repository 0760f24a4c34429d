"""The files in a folder or zip of submissions, and whose each one is."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode

from course_utils.classroom.assignment import Student
from course_utils.common.errors import InputError
from course_utils.course.notebooks import parse_work
from course_utils.lms import UploadName, canvas, moodle

MOST_BYTES = 50_000_000

_LITTER = re.compile(r"(^|/)(\.[^./]|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)")
_UNREADABLE = (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError)


@dataclass(frozen=True)
class File:
    """`raw` is None when it cannot be read. `saved` is when it was last changed."""

    name: str
    raw: bytes | None
    saved: datetime

    @cached_property
    def notebook(self) -> NotebookNode | None:
        try:
            return parse_work(self.raw or b"", self.name)
        except InputError:
            return None

    @property
    def claimed_id(self) -> object:
        """The student that the notebook's own metadata names, if any."""
        return self.notebook and self.notebook.metadata.faircourse.get("student")

    @property
    def upload(self) -> UploadName | None:
        """The outermost name that a platform gave: the student chose the rest."""
        for part in PurePosixPath(self.name).parts:
            if upload := canvas.upload_named(part) or moodle.upload_named(part):
                return upload
        return None


def files_in(source: Path) -> Iterator[File]:
    """Yield one file at a time. Nothing is unpacked to disk; links are not followed."""
    if source.is_dir():
        files = _walk(source)
    elif source.is_file() and zipfile.is_zipfile(source):
        files = _unzip(source, "")
    else:
        raise InputError(
            f"{source} is not a folder or a whole zip file. Check the path, "
            "or download the submissions again."
        )
    for file in files:
        inner = io.BytesIO(file.raw or b"")
        if file.name.lower().endswith(".zip") and zipfile.is_zipfile(inner):
            yield from _unzip(inner, f"{file.name}/")
        else:
            yield file


def _walk(folder: Path) -> Iterator[File]:
    for parent, _, names in sorted(os.walk(folder)):
        for path in (Path(parent, name) for name in sorted(names)):
            name, status = path.relative_to(folder).as_posix(), path.lstat()
            if not _LITTER.search(name):
                plain = path.is_file() and not path.is_symlink()
                small = status.st_size <= MOST_BYTES
                readable = plain and small and os.access(path, os.R_OK)
                saved = datetime.fromtimestamp(status.st_mtime)
                yield File(name, path.read_bytes() if readable else None, saved)


def _unzip(source: Path | io.BytesIO, prefix: str) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(source)
    except _UNREADABLE:
        yield File(prefix.rstrip("/") or str(source), None, datetime.min)
        return
    with archive:
        for member in archive.infolist():
            name = member.filename.replace("\\", "/")
            if member.is_dir() or _LITTER.search(name):
                continue
            try:
                raw = archive.read(member) if member.file_size <= MOST_BYTES else None
                saved = datetime(*member.date_time)
            except (*_UNREADABLE, ValueError):
                raw, saved = None, datetime.min
            yield File(prefix + name, raw, saved)


class Owners:
    """Finds a file's student: by its folder or name, before the id in its metadata."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._index: dict[tuple[str, str], list[Student]] = {}
        for student in students:
            words = plain_letters(student.name)
            # A file name may run the words together, with the surname first.
            runs = {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}
            keys = {"folder": student.folder, "lms": student.lms_id, "id": student.id}
            for key in [*keys.items(), *(("name", run) for run in runs)]:
                self._index.setdefault(key, []).append(student)

    def __call__(self, file: File, claimed_id: object) -> Student | None:
        parts = PurePosixPath(file.name).parts
        clues = [("folder", part) for part in parts[:-1]]
        claim = ("id", str(claimed_id))
        if upload := file.upload:
            name, user = "".join(plain_letters(upload.name)), upload.lms_id
            clues += [("lms", user), ("name", name), claim, ("id", user)]
        else:
            clues += [claim, ("folder", re.split(r"[_.]", parts[-1])[0])]
        for clue in clues:
            found = self._index.get(clue, [])
            if len(found) > 1:  # namesakes
                found = [student for student in found if student.id == claimed_id]
            if len(found) == 1:
                return found[0]
        return None


def plain_letters(name: str) -> list[str]:
    """A name's words without accents or case, as file names tend to have them.

    >>> plain_letters("Müller, Zoë")
    ['muller', 'zoe']
    """
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(c for c in decomposed if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare)
