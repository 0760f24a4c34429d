"""Confining submissions with bubblewrap, where Linux allows it."""

import functools
import os
import shutil
import site
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from course_utils.common import content
from course_utils.common.content import PACKAGE

SCRATCH = ("/scratch", "/dev/shm")

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_SCRATCH_BYTES = 500_000_000
_UBUNTU_SETTING = "kernel.apparmor_restrict_unprivileged_userns"


def confined(command: Sequence[str], hidden: Sequence[Path] = ()) -> list[str]:
    """Wrap a command so that it sees Python and the course's data, read-only.

    It has no network, its own process numbers, and scratch space in memory.
    `hidden` folders are covered even if they lie inside Python's own.
    """
    python = [sys.prefix, sys.base_prefix, site.getusersitepackages()]
    python.append(str(Path(sys.executable).resolve().parents[1]))
    visible = [*_SYSTEM, *python, str(PACKAGE), str(content.DATA)]
    wrapper = ["bwrap", "--unshare-all", "--as-pid-1", "--die-with-parent"]
    wrapper += ["--new-session", "--cap-drop", "ALL"]
    wrapper += ["--proc", "/proc", "--dev", "/dev"]
    for path in dict.fromkeys(visible):
        if path != "/":
            wrapper += ["--ro-bind-try", path, path]
    for secret in (content.SOLUTIONS, *hidden):
        place = str(secret.resolve())
        if secret.exists() and any(Path(place).is_relative_to(one) for one in visible):
            cover = ["--tmpfs", place, "--remount-ro", place]
            wrapper += cover if secret.is_dir() else ["--ro-bind", os.devnull, place]
    for folder in SCRATCH:
        wrapper += ["--size", str(_SCRATCH_BYTES), "--tmpfs", folder]
    for folder in ("/proc", "/dev", "/"):
        wrapper += ["--remount-ro", folder]
    return [*wrapper, "--chdir", "/", *command]


@functools.cache
def why_unconfined() -> str | None:
    """None where bubblewrap works; otherwise the reason."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    if shutil.which("bwrap") is None:
        return "bubblewrap is not installed"
    command = confined([sys.executable, "-c", ""])
    trial = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if trial.returncode == 0:
        return None
    return f"bubblewrap does not work here ({trial.stderr.strip()[-200:]})"


def remedy() -> str:
    """How to get the sandbox on this machine, or else to do without it."""
    if sys.platform != "linux":
        return "Use a spare account or a virtual machine."
    allow = f"`sudo sysctl {_UBUNTU_SETTING}=0`"
    if shutil.which("bwrap") is None:
        return f"Install bubblewrap; on Ubuntu 23.10 or later, also run {allow}."
    return f"On Ubuntu 23.10 or later, allow it with {allow}."


def bare_environment(home: str) -> dict[str, str]:
    """None of the lecturer's variables, and nothing that varies between runs."""
    kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
    threads = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT")
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **dict.fromkeys(threads, "1"),
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), home),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": str(PACKAGE.parent),
        "PYTHONUSERBASE": site.getuserbase(),
        # Arrow's own allocator reserves a gigabyte, which counts against the limit.
        "ARROW_DEFAULT_MEMORY_POOL": "system",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
    }
