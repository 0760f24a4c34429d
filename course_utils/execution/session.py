"""Running a learner's cells so that one bad cell costs only what depends on it."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

from course_utils.common.errors import InputError
from course_utils.common.legibility import legible
from course_utils.common.wording import listing
from course_utils.execution.errors import KernelLost
from course_utils.execution.kernel import Kernel, spawn
from course_utils.execution.limits import ResourceLimits

CELL_SECONDS = 30.0
CELLS_WORTH = 10  # all of a notebook's cells get the time of this many
_LEAST_SECONDS = 0.1
_STARTUP_SECONDS = 180
# Time for the worker to stop the code itself, which keeps its variables.
_GRACE_SECONDS = 3


class Session:
    """A worker that is replaced when lost, by replaying the cells that ran.

    It starts with `files`, by relative path, and works in the `folder` among them.
    """

    def __init__(
        self,
        launch: Callable[[], Kernel],
        limits: ResourceLimits,
        seed: int | None = None,
        files: Mapping[str, bytes] | None = None,
        folder: str = ".",
    ) -> None:
        self._launch = launch
        self._limits = limits
        self._start = ("start", seed, limits.memory, dict(files or {}), folder)
        self._kernel: Kernel | None = None
        self._history: list[str] = []
        self._cell_seconds = limits.seconds or CELL_SECONDS
        self._seconds_left = CELLS_WORTH * self._cell_seconds
        self._cut_short = False
        self._skipped: list[str] = []

    @classmethod
    def in_folder(cls, folder: Path, seconds: float | None = None) -> Self:
        """A session for one's own work: in `folder`, with no sandbox."""
        return cls(lambda: spawn(folder), ResourceLimits(seconds))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    @property
    def notes(self) -> list[str]:
        """What was left undone, in sentences for the learner."""
        notes = []
        if self._skipped:
            commands = listing(dict.fromkeys(self._skipped), most=3)
            notes.append(f"Install commands were skipped: {commands}.")
        if self._cut_short:
            seconds = CELLS_WORTH * self._cell_seconds
            notes.append(
                f"The cells reached their limit of {seconds:g} seconds in all, "
                "so later ones were cut short or not run."
            )
        return notes

    def run(self, source: str) -> str | None:
        """Run a cell. Return what went wrong, worded to follow "The cell"."""
        if self._kernel is None and self._cell_limit():
            self._restore()
        try:
            problem = self._run(source)
        except KernelLost as lost:
            return str(lost)
        self._history.append(source)
        return problem

    def call(self, function: Callable[..., Any], *args: Any, seconds: float) -> Any:
        """Return `function(namespace, *args, seconds)`, run among the cells' variables.

        The result travels as JSON, and the cells can forge it. Raises `KernelLost`
        if the worker dies or overruns.
        """
        return self._ask(("call", function, args, self._limits.seconds or seconds))

    def _cell_limit(self) -> float:
        """At most half of the time left, so that quick cells outlast slow ones."""
        seconds = min(self._cell_seconds, self._seconds_left / 2)
        return seconds if seconds >= min(_LEAST_SECONDS, self._cell_seconds) else 0

    def _run(self, source: str) -> str | None:
        seconds, began = self._cell_limit(), time.monotonic()
        try:
            if not seconds:
                return "was not run: the notebook had used up its time"
            match self._ask(("run", source, seconds)):
                case [str() | None as problem, list(skipped)]:
                    self._skipped += [legible(str(one)) for one in skipped[:10]]
                    return problem and legible(problem[:1000])
            return "interfered with the checker"
        finally:
            spent = time.monotonic() - began
            self._seconds_left -= spent
            self._cut_short |= seconds < self._cell_seconds and spent >= seconds

    def _ask(self, command: tuple[Any, ...]) -> Any:
        kernel = self._kernel or self._restore()
        try:
            return kernel.ask(
                command, command[-1] + _GRACE_SECONDS, self._limits.memory
            )
        except KernelLost:
            self._close()
            raise

    def _restore(self) -> Kernel:
        while self._kernel is None:
            self._kernel = self._new_kernel()
            for position, source in enumerate(self._history):
                try:
                    self._run(source)
                except KernelLost:
                    del self._history[position]
                    break
        return self._kernel

    def _new_kernel(self) -> Kernel:
        kernel, began = self._launch(), time.monotonic()
        try:
            kernel.ask(self._start, _STARTUP_SECONDS, None)
        except KernelLost:
            kernel.close()
            raise InputError(
                "Python could not be started to run the notebook. "
                "Run `faircourse doctor` to see what to repair."
            ) from None
        if self._history:  # a restart is the notebook's doing
            self._seconds_left -= time.monotonic() - began
        return kernel

    def _close(self) -> None:
        if self._kernel is not None:
            self._kernel.close()
            self._kernel = None
