"""Adding the libraries that a hosted kernel lacks, and changing none that it has."""

import importlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from course_utils.common import content
from course_utils.common.errors import InputError

# They serve, run or test notebooks from outside. A host has its own way to do that.
LOCAL_ONLY = frozenset({"ipykernel", "jupyterlab", "nbclient", "nbval", "pytest"})


def needs(extra: str = "") -> list[Requirement]:
    """What the course requires inside a kernel."""
    return [
        one
        for one in map(Requirement, metadata.requires("faircourse") or ())
        if canonicalize_name(one.name) not in LOCAL_ONLY
        if not one.marker or one.marker.evaluate({"extra": extra})
    ]


def version_of(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def untested(wanted: Sequence[Requirement]) -> Iterator[str]:
    """Name each library that is here in a version which the course does not allow."""
    for one in wanted:
        version = version_of(one.name)
        if version and not one.specifier.contains(version, prereleases=True):
            yield f"{one.name} is {version}, and the course asks for {one.specifier}"


def add(missing: Sequence[Requirement]) -> None:
    """Install at the tested versions or, where those do not fit, at any that do."""
    held = _installed_pins()
    lines = content.PINS.read_text("utf-8").splitlines()
    tested = {line.partition("==")[0]: line for line in lines if "==" in line}
    wanted = [f"{one.name}{one.specifier}" for one in missing]
    for pins in (tested | held, held):
        done = _pip_install(wanted, list(pins.values()))
        if done.returncode == 0:
            importlib.invalidate_caches()
            return
    said = "\n".join(done.stderr.strip().splitlines()[-3:])
    raise InputError(
        f"Could not add {', '.join(one.name for one in missing)}. Run this cell again; "
        f"if that fails too, show your lecturer what pip said:\n{said}"
    )


def _installed_pins() -> dict[str, str]:
    """Hold pip to what is here: the kernel has imported some of it already."""
    pins: dict[str, str] = {}
    for one in metadata.distributions():  # in the order in which imports find them
        try:
            name = canonicalize_name(one.name)
            pins.setdefault(name, str(Requirement(f"{name}=={one.version}")))
        except (InvalidRequirement, AttributeError, KeyError, TypeError, OSError):
            continue  # a system's package may have an odd version, or no metadata
    pins.pop("faircourse", None)
    return pins


def _pip_install(
    wanted: Sequence[str], pins: Sequence[str]
) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "pins.txt")
        file.write_text("\n".join(pins), "utf-8")
        options = ["--prefer-binary", "--no-warn-conflicts", f"--constraint={file}"]
        return subprocess.run(
            [sys.executable, "-m", "pip", "install", *options, *wanted],
            capture_output=True,
            text=True,
            errors="replace",
        )
