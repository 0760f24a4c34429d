"""The folder that is published to, where only our own earlier files are replaced."""

import shutil
from pathlib import Path

from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.options import option

RECORD = ".faircourse-published.json"


def require_usable(out: Path, kind: str) -> None:
    """Refuse before the slow build, when the refusal is certain."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder with {option('out')}.")
    _published_before(out, kind)


def deliver(built: Path, out: Path, kind: str) -> None:
    """Move a finished build into `out`, and remove what an earlier one left.

    Otherwise solutions that were published once would stay up for ever.
    """
    before = _published_before(out, kind)
    files = {_name(path, built) for path in built.rglob("*") if path.is_file()}
    if theirs := sorted(name for name in files - before if (out / name).exists()):
        raise InputError(
            f"{out / theirs[0]} is not from an earlier {kind}, and would be "
            f"overwritten. Move it, or name another folder with {option('out')}."
        )
    # Recorded first, so that an interrupted delivery can be run again.
    _record(out, kind, files | before)
    shutil.copytree(built, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for path in sorted(out.rglob("*"), reverse=True):
        if _name(path, out) in before - files:
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
    _record(out, kind, files)


def _name(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()


def _record(out: Path, kind: str, files: set[str]) -> None:
    stores.save(out / RECORD, {"kind": kind, "files": sorted(files)})


def _published_before(out: Path, kind: str) -> set[str]:
    record = stores.load(out / RECORD, expendable=True)
    holds, files = record.get("kind", kind), record.get("files")
    if holds != kind:
        raise InputError(
            f"{out} holds the {holds}. Name another folder, such as {out / kind}."
        )
    return set(map(str, files)) if isinstance(files, list) else set()
