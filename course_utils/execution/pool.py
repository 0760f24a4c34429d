"""Mapping a function over local processes, or over a Dask cluster."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from typing import Any, TypeVar

from course_utils.common.errors import InputError
from course_utils.common.options import option

Label = TypeVar("Label")


def map_unordered(
    function: Callable[[Any], Any],
    labelled: Iterable[tuple[Label, Any]],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[tuple[Label, Future[Any]]]:
    """Yield each argument's label and future as it finishes, holding few in memory."""
    running: dict[Future[Any], Label] = {}
    waiting = iter(labelled)
    with executor(jobs or min(os.cpu_count() or 1, 8), scheduler) as (pool, width):
        while True:
            for label, argument in itertools.islice(waiting, 2 * width - len(running)):
                running[pool.submit(function, argument)] = label
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future


@contextmanager
def executor(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """Yield a process pool or a Dask executor, and how many calls it runs at once."""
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
            f'{option("scheduler")} needs Dask: pip install "dask[distributed]".'
        ) from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"No Dask scheduler answers at {scheduler}. "
            f"Start one, or omit {option('scheduler')}."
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
