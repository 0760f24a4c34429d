"""Judging one notebook, in a process of the pool or on another machine."""

import functools
import platform
import threading
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_utils import __version__
from course_utils.checks.exercise import Exercise
from course_utils.checks.marking import mark_notebook
from course_utils.checks.sets import set_from_source
from course_utils.classroom.marking.likeness import shared_results
from course_utils.common import stores
from course_utils.execution.launcher import Launcher
from course_utils.execution.limits import ResourceLimits
from course_utils.execution.session import Session

_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "fairlearn", "aif360")
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Job:
    """All that grading one notebook needs, so that another machine can do it."""

    notebook: NotebookNode
    set_name: str
    set_source: bytes
    variants: dict[str, int]
    seed: int
    limits: ResourceLimits
    launcher: Launcher
    files: dict[str, bytes]
    folder: str
    stubs: dict[str, str] = field(default_factory=dict)
    shared_seed: int = 0


def run_job(job: Job) -> dict[str, Any]:
    """Return the verdicts, and what is needed to reproduce them."""
    exercise_set = set_from_source(Path(job.set_name), job.set_source)
    exercises = exercise_set.in_variants(job.variants)

    def seed_for(exercise_id: str) -> list[int]:
        return [job.seed, *exercise_id.encode()]

    # Hashed, so that a student's code cannot work back to the seed of the cases.
    worker_seed = int(stores.digest(job.seed)[:8], 16)
    session = Session(job.launcher, job.limits, worker_seed, job.files, job.folder)
    results = {}

    def compare(exercise: Exercise) -> None:
        if found := shared_results(session, exercise, job.shared_seed):
            results[exercise.id] = found._asdict()

    with _one_at_a_time, session:
        verdicts = mark_notebook(
            job.notebook, exercises, session, seed_for, job.stubs, compare
        )
    return {
        "verdicts": [asdict(verdict) for verdict in verdicts],
        "shared_results": results,
        "notes": session.notes,
        "seed": str(job.seed),
        "variants": job.variants,
        "limits": asdict(job.limits),
        "confined": job.launcher.confine,
        "versions": versions(),
    }


@functools.cache
def versions() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in _LIBRARIES}
    return {"faircourse": __version__, "python": platform.python_version(), **libraries}
