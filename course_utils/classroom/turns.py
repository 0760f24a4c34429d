"""Making two commands on one folder take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from course_utils.common.notes import note


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Hold the system's lock on a folder. It ends with the process, even if killed."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        note(f"Another run is using {folder}. Waiting for it to finish.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
