"""Grading one notebook, and mapping that over a pool of processes or a cluster."""

import ast
import atexit
import functools
import itertools
import multiprocessing
import os
import platform
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_utils import __version__
from course_utils.checks.marking import mark_notebook
from course_utils.checks.session import Limits, Session
from course_utils.checks.sets import set_from_source
from course_utils.classroom.launcher import Launcher
from course_utils.classroom.sandbox import why_unconfined
from course_utils.common import stores
from course_utils.common.errors import InputError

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
    limits: Limits
    confine: bool
    hidden: tuple[Path, ...]
    modules: tuple[str, ...]


def run_job(job: Job) -> dict[str, Any]:
    """Return the verdicts, and what is needed to reproduce them."""
    exercises = set_from_source(Path(job.set_name), job.set_source).in_variants(
        job.variants
    )
    if job.confine and (reason := why_unconfined()):
        raise InputError(f"A grading machine cannot confine submissions: {reason}.")

    def seed_for(exercise_id: str) -> list[int]:
        return [job.seed, *exercise_id.encode()]

    # The worker's seed is a one-way step from the seed of the cases.
    worker_seed = int(stores.digest(job.seed)[:8], 16)
    with _one_at_a_time:
        launcher = _launcher(job.confine, job.hidden, job.modules)
        with Session(launcher, job.limits, worker_seed) as session:
            verdicts = mark_notebook(job.notebook, exercises, session, seed_for)
    return {
        "verdicts": [asdict(verdict) for verdict in verdicts],
        "seed": str(job.seed),
        "variants": job.variants,
        "limits": asdict(job.limits),
        "confined": job.confine,
        "versions": _versions(),
    }


@functools.cache
def _launcher(
    confine: bool, hidden: tuple[Path, ...], modules: tuple[str, ...]
) -> Launcher:
    launcher = Launcher(confine=confine, hidden=hidden, modules=modules)
    atexit.register(launcher.close)
    return launcher


@functools.cache
def _versions() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in _LIBRARIES}
    return {"faircourse": __version__, "python": platform.python_version(), **libraries}


def imported_by(sources: Iterable[str]) -> set[str]:
    """The modules that a handout imports, which are worth loading before the fork."""
    modules = set()
    for source in sources:
        with suppress(SyntaxError):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Import):
                    modules |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and node.module:
                    modules.add(node.module)
    return modules


@contextmanager
def executor(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """Yield somewhere to run jobs, and how many it can run at once."""
    if scheduler is None:
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(jobs, context, initializer=_end_with_parent)
        try:
            yield pool, jobs
        finally:
            pool.shutdown(cancel_futures=True)
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask: pip install "dask[distributed]".'
        ) from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"No Dask scheduler answers at {scheduler}. Start one, or omit the flag."
        ) from None
    with client:
        yield client.get_executor(pure=False), max(jobs, len(client.nthreads()))


def _end_with_parent() -> None:
    """A grader that is killed must leave nothing running."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def as_finished(
    pool: Executor, width: int, jobs: Iterable[tuple[Any, Job]]
) -> Iterator[tuple[Any, Future[dict[str, Any]]]]:
    """Run labelled jobs, holding only a few in memory however many there are."""
    running: dict[Future[dict[str, Any]], Any] = {}
    waiting = iter(jobs)
    while True:
        for label, job in itertools.islice(waiting, 2 * width - len(running)):
            running[pool.submit(run_job, job)] = label
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future
