"""The options of `grade`, and those that it remembers from one run to the next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from course_utils.classroom.assignment import Assignment
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.options import option


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to grade. docs/classroom.md describes each, and says which are remembered."""

    submissions: Path | None = None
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


def remember(assignment: Assignment, out: Path, options: Options) -> Options:
    """Fill in options from the last run, so that forgetting one changes no mark."""
    path = out / "records" / "settings.json"
    last = stores.load(path)
    if last.get("release", assignment.id) != assignment.id:
        raise InputError(
            f"{out} holds the grades of another release. Give a new {option('out')}."
        )
    source = options.submissions or last.get("submissions")
    inside = Path(source or assignment.folder / "students").resolve()
    if out.resolve().is_relative_to(inside) or not inside.exists():
        problem = f"holds {out}" if inside.exists() else "does not exist"
        raise InputError(
            f"{inside} {problem}. Check {option('submissions')} and {option('out')}."
        )
    if odd := [name for name in options.markers if not re.fullmatch(r"[\w-]+", name)]:
        raise InputError(f"The marker {odd[0]!r} names a file: use letters and digits.")
    settings: dict[str, Any] = {
        "timeout": options.timeout or last.get("timeout"),
        "memory": options.memory or last.get("memory"),
        "markers": list(options.markers) or last.get("markers", ["sheet"]),
    }
    kept = {"release": assignment.id, "submissions": source and str(inside)}
    stores.save(path, kept | settings)
    return replace(options, submissions=source and inside, **settings)
