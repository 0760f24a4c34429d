"""The options of `grade`, and those that it remembers from one run to the next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from course_utils.classroom.assignment import Assignment
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.options import option

_SETTINGS = Path("records", "settings.json")
_REMEMBERED = ("timeout", "memory", "markers", "encoding")


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to grade. docs/classroom.md describes each, and says which are remembered."""

    submissions: Path | None = None
    replace: bool = False
    encoding: str | None = None
    jobs: int | None = None
    scheduler: str | None = None
    timeout: float | None = None
    memory: float | None = None
    unconfined: bool = False
    force: bool = False
    markers: Sequence[str] = ()
    deadline: str | None = None
    late_penalty: float | None = None
    extensions: Path | None = None
    times: Path | None = None
    id_column: str | None = None
    time_column: str | None = None


def recall(assignment: Assignment, out: Path, options: Options) -> Options:
    """Fill in options from the last run, so that forgetting one changes no mark."""
    last = stores.load(out / _SETTINGS)
    if last.get("release", assignment.id) != assignment.id:
        raise InputError(
            f"{out} holds the grades of another release. Give a new {option('out')}."
        )
    source = options.submissions or last.get("submissions")
    inside = Path(source or assignment.folder / "students").resolve()
    needed = options.submissions or options.replace or not last
    if not (inside.exists() or needed):
        note(f"{inside} is gone. Grading the copies that {out} has of its files.")
    elif out.resolve().is_relative_to(inside) or not inside.exists():
        problem = f"holds {out}" if inside.exists() else "does not exist"
        raise InputError(
            f"{inside} {problem}. Check {option('submissions')} and {option('out')}."
        )
    if odd := [name for name in options.markers if not re.fullmatch(r"[\w-]+", name)]:
        raise InputError(f"The marker {odd[0]!r} names a file: use letters and digits.")
    settings: dict[str, Any] = {
        name: getattr(options, name) or last.get(name) for name in _REMEMBERED
    }
    settings["markers"] = list(settings["markers"] or ["sheet"])
    return replace(options, submissions=source and inside, **settings)


def remember(assignment: Assignment, out: Path, options: Options) -> None:
    source = options.submissions and str(options.submissions)
    settings = {name: getattr(options, name) for name in _REMEMBERED}
    kept = {"release": assignment.id, "submissions": source}
    stores.save(out / _SETTINGS, kept | settings)


def last_source(assignment: Assignment, out: Path) -> Path:
    source = stores.load(out / _SETTINGS).get("submissions")
    return Path(source or assignment.folder / "students").resolve()
