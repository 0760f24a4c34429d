"""Starting a clean worker for each submission, as fast as the system allows."""

import atexit
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from course_utils.common.errors import InputError
from course_utils.execution import WORKER_VARIABLES, sandbox
from course_utils.execution.kernel import CLEAN, FORK, Kernel, kill_tree, spawn

_PATIENCE_SECONDS = 180
_servers: dict["Launcher", "_Server"] = {}


class LaunchFailed(Exception):
    """The fork server did not start."""


@dataclass(frozen=True, kw_only=True)
class Launcher:
    """Call it for a `Kernel`; close that before calling again.

    Workers fork from a server that has imported `modules`, in the sandbox if
    `confine`. Equal launchers share a server, so one can be sent with every job.
    """

    confine: bool
    hidden: tuple[Path, ...]
    modules: tuple[str, ...]

    def __call__(self) -> Kernel:
        if self.confine and (reason := sandbox.why_unconfined()):
            raise InputError(f"A grading machine cannot confine submissions: {reason}.")
        if not hasattr(os, "fork"):
            return _spawn_in_scratch()
        if self not in _servers or not _servers[self].alive:
            _servers[self] = _Server(self)
        return _servers[self].fork()


def _spawn_in_scratch() -> Kernel:
    """Windows cannot fork, so there each submission pays for its own imports."""
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    kernel = spawn(Path(scratch.name), sandbox.bare_environment(scratch.name))

    def stop() -> None:
        kernel.stop()
        scratch.cleanup()

    return replace(kernel, stop=stop)


class _Server:
    """Our end of a fork server."""

    def __init__(self, launcher: Launcher) -> None:
        self._own = None
        if not launcher.confine:
            self._own = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        scratch = (self._own.name,) if self._own else sandbox.SCRATCH
        self._control, theirs = socket.socketpair()
        self._control.settimeout(_PATIENCE_SECONDS)
        command = [sys.executable, "-P", "-m", "course_utils.execution.forkserver"]
        command += [str(theirs.fileno()), os.pathsep.join(scratch), *launcher.modules]
        if launcher.confine:
            command = sandbox.confined(command, launcher.hidden)
        with theirs:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=sandbox.bare_environment(scratch[0]) | WORKER_VARIABLES,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self.alive = True
        atexit.register(self.close)
        if not self._acknowledged():
            raise LaunchFailed

    def fork(self) -> Kernel:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._request(FORK, [theirs.fileno()])
            commands, replies = ours.makefile("wb"), ours.makefile("rb")

        def stop() -> None:
            # Wake a thread that is still waiting on this worker.
            with suppress(OSError):
                ours.shutdown(socket.SHUT_RDWR)
            self._request(CLEAN, [])

        return Kernel(commands, replies, self._process.pid, stop)

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self._control.close()
            kill_tree(self._process.pid)
            self._process.wait()
            if self._own:
                self._own.cleanup()

    def _request(self, request: bytes, descriptors: list[int]) -> None:
        with suppress(OSError):
            socket.send_fds(self._control, [request], descriptors)
        self._acknowledged()

    def _acknowledged(self) -> bool:
        with suppress(OSError):
            if self._control.recv(1):
                return True
        self.close()
        return False
