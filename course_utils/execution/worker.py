"""The process that runs a learner's notebook. Nothing it says is trusted.

Commands arrive pickled, from a `Kernel`. Replies leave as lines of JSON.
"""

import json
import os
import pickle
import random
import site
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from course_utils.execution import installs
from course_utils.execution.errors import describe_error
from course_utils.execution.limits import OutOfTime, time_limit
from course_utils.execution.shell import HeadlessShell, new_shell


def serve(shell: HeadlessShell, commands: BinaryIO, replies: BinaryIO) -> None:
    """Answer commands until the other end closes."""
    while True:
        try:
            command = pickle.load(commands)
        except EOFError:
            return
        match command:
            case ("start", seed, memory, files, folder):
                _settle_in(files, folder)
                reply: Any = _start(seed, memory)
            case ("run", source, seconds):
                reply = [_run(shell, source, seconds), installs.skipped.copy()]
                installs.skipped.clear()
            case ("call", function, args, seconds):
                reply = function(shell.user_ns, *args, seconds)
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _settle_in(files: dict[str, bytes], folder: str) -> None:
    """Lay out the learner's files, and work in `folder` among them as a kernel does."""
    for name, content in files.items():
        with suppress(OSError, ValueError):  # a name that this system cannot hold
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
    with suppress(OSError, ValueError):
        Path(folder).mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
    # The learner's modules come after the standard library, and before packages.
    packages = (at for at, one in enumerate(sys.path) if one in site.getsitepackages())
    sys.path.insert(next(packages, len(sys.path)), "")
    sys.dont_write_bytecode = True  # it would hide a second edit within one second
    installs.intercept()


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
    # Cells follow each other too fast for Python to notice a module that one wrote.
    with suppress(OSError):
        sys.path_importer_cache.pop(str(Path.cwd()), None)
    try:
        with time_limit(seconds):
            result = shell.run_cell(source, store_history=False)
        error = result.error_before_exec or result.error_in_exec
    except OutOfTime as late:
        error = late
    if isinstance(error, OutOfTime):
        return f"was still running after {round(seconds, 1):g} seconds"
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
