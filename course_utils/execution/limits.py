"""Limits on someone's code, and a timer that interrupts it in this process."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_REPEAT_SECONDS = 0.05


@dataclass(frozen=True)
class ResourceLimits:
    """Seconds for each cell and call, overriding their own; and memory, in bytes."""

    seconds: float | None = None
    memory: int | None = None


class OutOfTime(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` in the block once it has run for `seconds`.

    Python delivers signals only to the main thread; elsewhere there is no limit.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    finished = threading.Event()

    def expire(*_: object) -> None:
        if not finished.is_set():
            raise OutOfTime

    def watch() -> None:
        # Keep at it: a bare `except:` in a loop swallows the first attempt.
        pause = seconds
        while not finished.wait(pause):
            _interrupt()
            pause = _REPEAT_SECONDS

    previous = signal.signal(_SIGNAL, expire)
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
        signal.signal(_SIGNAL, previous)


if sys.platform == "win32":
    _SIGNAL = signal.SIGBREAK

    def _interrupt() -> None:
        _thread.interrupt_main(_SIGNAL)

else:
    _SIGNAL = signal.SIGALRM

    def _interrupt() -> None:
        # A real signal also wakes `time.sleep`, which interrupt_main does not.
        signal.pthread_kill(threading.main_thread().ident or 0, _SIGNAL)
