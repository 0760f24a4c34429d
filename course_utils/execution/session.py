"""Running a learner's cells so that one bad cell costs only what depends on it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from course_utils.common.errors import InputError
from course_utils.execution.errors import KernelLost
from course_utils.execution.kernel import Kernel, spawn
from course_utils.execution.limits import ResourceLimits

CELL_SECONDS = 30.0
_STARTUP_SECONDS = 180
# Time for the worker to stop the code itself, which keeps its variables.
_GRACE_SECONDS = 3


class Session:
    """A worker that is replaced when lost, by replaying the cells that ran."""

    def __init__(
        self,
        launch: Callable[[], Kernel],
        limits: ResourceLimits,
        seed: int | None = None,
    ) -> None:
        self._launch = launch
        self._limits = limits
        self._seed = seed
        self._kernel: Kernel | None = None
        self._history: list[tuple[Any, ...]] = []

    @classmethod
    def in_folder(cls, folder: Path, seconds: float | None = None) -> Self:
        """A session for one's own work: in `folder`, with no sandbox."""
        return cls(lambda: spawn(folder), ResourceLimits(seconds))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def run(self, source: str) -> str | None:
        """Run a cell. Return what went wrong, worded to follow "The cell"."""
        command = ("run", source, self._limits.seconds or CELL_SECONDS)
        try:
            problem = self._ask(command)
        except KernelLost as lost:
            return str(lost)
        self._history.append(command)
        return None if problem is None else str(problem)[:1000]

    def call(self, function: Callable[..., Any], *args: Any, seconds: float) -> Any:
        """Return `function(namespace, *args, seconds)`, run among the cells' variables.

        The result travels as JSON, and the cells can forge it. Raises `KernelLost`
        if the worker dies or overruns.
        """
        return self._ask(("call", function, args, self._limits.seconds or seconds))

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
        kernel = self._kernel = self._launch()
        try:
            kernel.ask(
                ("start", self._seed, self._limits.memory), _STARTUP_SECONDS, None
            )
        except KernelLost:
            self._close()
            raise InputError(
                "Python could not be started to run the notebook. "
                "Run `faircourse doctor` to see what to repair."
            ) from None
        for command in list(self._history):
            try:
                self._ask(command)
            except KernelLost:
                self._history.remove(command)
                return self._restore()
        return kernel

    def _close(self) -> None:
        if self._kernel is not None:
            self._kernel.close()
            self._kernel = None
