"""The process that runs a learner's notebook. Nothing it says is trusted.

Commands arrive pickled, from a `Kernel`. Replies leave as lines of JSON.
"""

import json
import os
import pickle
import random
import sys
from typing import Any, BinaryIO, NoReturn

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_utils.execution.errors import describe_error
from course_utils.execution.limits import OutOfTime, time_limit


class HeadlessShell(InteractiveShell):
    """IPython, for its magics and shell escapes, with no display."""

    def enable_gui(self, gui: str | None = None) -> None:
        """Let `%matplotlib inline` succeed."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Skip the slow formatting of a traceback that nobody would read."""

    def ask_exit(self) -> NoReturn:
        raise SystemExit


def new_shell() -> HeadlessShell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell: HeadlessShell = HeadlessShell.instance(config=config)
    shell.display_formatter.active_types = ["text/plain"]
    return shell


def serve(shell: HeadlessShell, commands: BinaryIO, replies: BinaryIO) -> None:
    """Answer commands until the other end closes."""
    while True:
        try:
            command = pickle.load(commands)
        except EOFError:
            return
        match command:
            case ("start", seed, memory):
                reply: Any = _start(seed, memory)
            case ("run", source, seconds):
                reply = _run(shell, source, seconds)
            case ("call", function, args, seconds):
                reply = function(shell.user_ns, *args, seconds)
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _start(seed: int | None, memory: int | None) -> str:
    # Forked workers would otherwise all inherit one random state.
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    if seed is not None:
        _seed_new_generators(seed)
    if memory is not None and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_FSIZE, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    return "ready"


def _seed_new_generators(seed: int) -> None:
    """Make an unseeded `default_rng()` repeatable, so that a regrade is too."""
    make, seeds = np.random.default_rng, np.random.SeedSequence(seed)

    def default_rng(seed: Any = None) -> np.random.Generator:
        return make(seeds.spawn(1)[0] if seed is None else seed)

    np.random.default_rng = default_rng


def _run(shell: HeadlessShell, source: str, seconds: float) -> str | None:
    """Run a cell and return what went wrong in it, if anything."""
    try:
        with time_limit(seconds):
            result = shell.run_cell(source, store_history=False)
        error = result.error_before_exec or result.error_in_exec
    except OutOfTime as late:
        error = late
    if isinstance(error, OutOfTime):
        return f"was still running after {seconds:g} seconds"
    return None if error is None else f"raised {describe_error(error)}"


def silence_standard_streams() -> None:
    """Discard all output, at any volume, and give `input()` an end of file."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)


def main() -> None:
    commands, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    silence_standard_streams()
    serve(new_shell(), commands, replies)


if __name__ == "__main__":
    main()
