"""The learner's own copy of the course, which is never overwritten."""

import itertools
import json
from dataclasses import dataclass, field
from pathlib import Path

from course_utils import __version__
from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.course.notebooks import saved_fingerprint

RECORD = ".faircourse.json"
RECORD_FORMAT = 1


@dataclass
class Changes:
    """What a copy did. `beside` maps a changed notebook to its newer version."""

    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    beside: dict[Path, Path] = field(default_factory=dict)


def default_folder() -> Path:
    """The course folder that we are in, or else the usual one."""
    here = Path.cwd()
    inside = (folder for folder in (here, *here.parents) if (folder / RECORD).is_file())
    return next(inside, Path.home() / "faircourse-work")


def copy_course(folder: Path, source: Path = content.ROOT) -> Changes:
    """Bring a learner's folder up to date with the notebooks in `source`.

    A notebook is replaced only when its cells are exactly those of a version that
    was put there. Otherwise it stays, and a newer version goes beside it, once.
    """
    if folder.resolve() == source.resolve():
        raise InputError(
            f"{folder} holds the course's originals. Name another folder for your work."
        )
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for your work.")
    delivered = _read_record(folder)
    changes = Changes()
    for part in ("notebooks", "exercises"):
        for original in sorted((source / part).glob("*.ipynb")):
            name = f"{part}/{original.name}"
            versions = delivered.setdefault(name, [])
            _deliver(original, folder / name, versions, changes)
    record = {"format": RECORD_FORMAT, "delivered": delivered}
    write_atomically(folder / RECORD, json.dumps(record, indent=1))
    return changes


def _deliver(
    original: Path, target: Path, versions: list[str], changes: Changes
) -> None:
    newest = saved_fingerprint(original)
    if not target.exists():
        changes.added.append(target)
        write_atomically(target, original.read_bytes())
    elif (theirs := saved_fingerprint(target)) == newest:
        pass
    elif theirs in versions:
        changes.updated.append(target)
        write_atomically(target, original.read_bytes())
    elif newest not in versions and (spare := _spare_name(target, newest)):
        changes.beside[target] = spare
        write_atomically(spare, original.read_bytes())
    if newest is not None and newest not in versions:
        versions.append(newest)


def _spare_name(target: Path, newest: str | None) -> Path | None:
    """A free name beside `target`, or None if the newest version is there already."""
    for attempt in itertools.count(1):
        suffix = f"-{attempt}" if attempt > 1 else ""
        spare = target.with_stem(f"{target.stem}.v{__version__}{suffix}")
        if not spare.exists() or saved_fingerprint(spare) == newest:
            break
    return None if spare.exists() else spare


def _read_record(folder: Path) -> dict[str, list[str]]:
    """Without a readable record, every notebook that differs counts as changed."""
    try:
        delivered = json.loads((folder / RECORD).read_bytes())["delivered"]
        return {name: list(map(str, versions)) for name, versions in delivered.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def exercise_notebooks(folder: Path) -> list[Path]:
    """One notebook per exercise set: of several versions, the last one worked on."""
    folder = folder / "exercises" if (folder / "exercises").is_dir() else folder
    delivered = _read_record(folder.parent)
    by_set: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("*.ipynb")):
        name, _, version = path.stem.partition(".v")
        by_set.setdefault(name if version[:1].isdigit() else path.stem, []).append(path)

    def recency(name: str, path: Path) -> tuple[bool, float]:
        fresh = saved_fingerprint(path) in delivered.get(f"exercises/{name}.ipynb", ())
        return not fresh, path.stat().st_mtime

    return [
        max(paths, key=lambda path: recency(name, path))
        for name, paths in by_set.items()
    ]
