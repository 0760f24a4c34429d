"""A process that pays for the imports once, then forks a worker for each student.

It never runs a student's code itself and never holds the key. Between students it
ends every process below it and empties the scratch folders.
"""

import ctypes
import gc
import importlib
import os
import shutil
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from course_utils.execution import worker
from course_utils.execution.kernel import CLEAN, DONE, FORK
from course_utils.execution.rehearsal import rehearse

_PR_SET_DUMPABLE, _PR_SET_CHILD_SUBREAPER = 4, 36


def main(descriptor: str, scratch: str, *modules: str) -> None:
    control = socket.socket(fileno=int(descriptor))
    folders = [Path(folder) for folder in scratch.split(os.pathsep)]
    _protect_self()
    for module in modules:
        with suppress(ImportError):
            importlib.import_module(module)
    rehearse()
    shell = worker.new_shell()
    shell.run_cell("pass")  # IPython does some of its importing on first use
    gc.freeze()
    try:
        control.sendall(DONE)
        while True:
            request, descriptors, *_ = socket.recv_fds(control, 1, 1)
            if request == FORK:
                _fork_worker(shell, control, descriptors[0], folders[0])
            elif request == CLEAN:
                _clean(folders)
            else:
                break
            control.sendall(DONE)
    except ConnectionError:
        pass  # the grader was killed
    finally:
        _clean(folders)
    os._exit(0)


def _protect_self() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        prctl = ctypes.CDLL(None).prctl
        prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)  # a worker cannot write to our memory
        prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # nor leave an orphan


def _fork_worker(
    shell: worker.HeadlessShell, control: socket.socket, line: int, home: Path
) -> None:
    if os.fork() != 0:
        os.close(line)
        return
    try:
        control.close()
        os.setsid()
        os.chdir(home)
        worker.silence_standard_streams()
        worker.serve(shell, os.fdopen(os.dup(line), "rb"), os.fdopen(line, "wb"))
    finally:
        os._exit(0)


def _clean(folders: list[Path]) -> None:
    while descendants := psutil.Process().children(recursive=True):
        for process in descendants:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            with suppress(psutil.Error):
                process.kill()
        with suppress(ChildProcessError):
            os.wait()
    for folder in folders:
        folder.chmod(0o700)
        for entry in folder.iterdir():
            # If this fails the server ends, and a new one starts clean.
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()


if __name__ == "__main__":
    main(*sys.argv[1:])
