"""Mapping a function over local processes, or over a Dask cluster."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from course_utils.common.errors import InputError
from course_utils.common.options import option

Tag = TypeVar("Tag")


def map_unordered(
    function: Callable[[Any], Any],
    labelled: Iterable[tuple[Tag, Any]],
    jobs: int | None,
    scheduler: str | None,
) -> Generator[tuple[Tag, Future[Any]], None, None]:
    """Yield each argument's label and future as it finishes, holding few in memory."""
    running: dict[Future[Any], Tag] = {}
    waiting = iter(labelled)
    with executor(jobs or min(os.cpu_count() or 1, 8), scheduler) as (pool, width):
        while True:
            for label, argument in itertools.islice(waiting, 2 * width - len(running)):
                running[pool.submit(function, argument)] = label
            if not running:
                return
            future = next(futures.as_completed(running))
            yield running.pop(future), future


@contextmanager
def executor(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """Yield a process pool or a Dask executor, and how many calls it runs at once."""
    if scheduler is None:
        context = multiprocessing.get_context("spawn")
        pool = futures.ProcessPoolExecutor(jobs, context, initializer=_end_with_parent)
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
    """End this process when its parent does, even if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
