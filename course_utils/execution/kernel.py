"""A handle on a worker process: it sends commands, and enforces time and memory."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import cloudpickle
import psutil

from course_utils.execution import WORKER_VARIABLES
from course_utils.execution.errors import KernelLost

# What a fork server is asked, and what it answers.
FORK, CLEAN, DONE = b"F", b"C", b"."
MAX_REPLY_BYTES = 16_000_000
_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Kernel:
    """A running worker. `pid` is the root of its process tree; `stop` ends the tree."""

    commands: IO[bytes]
    replies: IO[bytes]
    pid: int
    stop: Callable[[], None]

    def ask(self, command: tuple[Any, ...], seconds: float, memory: int | None) -> Any:
        """Send a command and wait for its reply."""
        payload = cloudpickle.dumps(command)
        lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # In a thread, because Windows pipes have no timeouts.
        threading.Thread(
            target=lambda: lines.put(self._exchange(payload)), daemon=True
        ).start()
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                return _parse(lines.get(timeout=_POLL_SECONDS))
            if memory is not None and self._memory_in_use() > memory:
                raise KernelLost(f"used more than {memory / 2**30:g} GB of memory")
        raise KernelLost("never finished, and had to be stopped")

    def close(self) -> None:
        self.stop()
        for stream in (self.commands, self.replies):
            with suppress(OSError):
                stream.close()

    def _exchange(self, payload: bytes) -> bytes:
        try:
            self.commands.write(payload)
            self.commands.flush()
            return self.replies.readline(MAX_REPLY_BYTES)
        except (OSError, ValueError):
            return b""

    def _memory_in_use(self) -> int:
        total = 0
        for process in process_tree(self.pid):
            with suppress(psutil.Error):
                usage = process.memory_info()
                total += usage.rss - getattr(usage, "shared", 0)
        return total


def _parse(line: bytes) -> Any:
    if len(line) >= MAX_REPLY_BYTES:
        raise KernelLost(f"returned more than {MAX_REPLY_BYTES // 10**6} MB")
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise KernelLost("ended Python: it crashed, or called exit") from None


def process_tree(pid: int) -> list[psutil.Process]:
    try:
        head = psutil.Process(pid)
        return [head, *head.children(recursive=True)]
    except psutil.Error:
        return []


def kill_tree(pid: int) -> None:
    """End a process that leads its own group, and everything it started."""
    for process in process_tree(pid):
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def spawn(folder: Path, environment: dict[str, str] | None = None) -> Kernel:
    """Start a worker in a new Python process, working in `folder`."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "course_utils.execution.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folder,
        env={**(environment or os.environ), **WORKER_VARIABLES},
        start_new_session=True,
    )
    assert process.stdin and process.stdout

    def stop() -> None:
        kill_tree(process.pid)
        process.wait()

    return Kernel(process.stdin, process.stdout, process.pid, stop)
