"""Finding out why an installation does not work. Needs only the standard library."""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.course.course_file import read_course
from course_utils.course.lab import own_environment

if TYPE_CHECKING:
    from packaging.requirements import Requirement

_REINSTALL = (
    "In a checkout, run `python run.py --repair`; "
    "otherwise reinstall the course with `pip install --force-reinstall`."
)
_IMPORTS = (
    "numpy",
    "pandas",
    "sklearn",
    "matplotlib",
    "fairlearn",
    "aif360",
    "jupyterlab",
)
_DECIDE_RESULTS = ("numpy", "scipy", "pandas", "scikit-learn", "fairlearn", "aif360")

_ASK_KERNEL = """
from jupyter_client.manager import start_new_kernel
manager, client = start_new_kernel(kernel_name="python3")
def show(message):
    print(message["content"].get("text", ""), end="")
client.execute_interactive("import sys; print(sys.prefix)", output_hook=show)
manager.shutdown_kernel(now=True)
"""


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "broken"]
    text: str
    fix: str = ""


def examine(course_file: Path | None = None) -> Iterator[Finding]:
    """Check each thing that a lesson relies on, cheapest first."""
    yield Finding("ok", f"Python {sys.version.split()[0]} at {sys.executable}")
    yield from _packages()
    yield from _course(course_file)
    yield _imports()
    yield _kernel()


def _packages() -> Iterator[Finding]:
    try:
        from packaging.requirements import Requirement

        needs = _needs("")
    except ImportError as error:
        yield Finding("broken", f"The installation is incomplete: {error}", _REINSTALL)
        return
    wrong = []
    for need in needs:
        version = _installed(need.name)
        if version is None:
            wrong.append(f"{need.name} is missing")
        elif not need.specifier.contains(version, prereleases=True):
            wrong.append(f"{need.name} is {version}, and {need.specifier} is needed")
    if wrong:
        yield Finding("broken", "; ".join(wrong), _REINSTALL)
    else:
        yield Finding("ok", "Every required package is installed")

    lines = content.PINS.read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    drifted = [
        f"{pin.name} {version} (tested: {str(pin.specifier).lstrip('=')})"
        for pin in pins
        if pin.name in _DECIDE_RESULTS and (not pin.marker or pin.marker.evaluate())
        if (version := _installed(pin.name)) and version not in pin.specifier
    ]
    if drifted:
        yield Finding(
            "note",
            f"Last digits may differ from the lessons' text: {', '.join(drifted)}",
            f'For identical results: pip install -c "{content.PINS}" '
            + " ".join(_DECIDE_RESULTS),
        )


def _installed(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _course(file: Path | None) -> Iterator[Finding]:
    restore = "If the file is ours, `git restore` it or reinstall the course."
    try:
        course = read_course(file)
    except InputError as error:
        yield Finding("broken", str(error), restore)
        return
    ours = [lesson for lesson in course.lessons if lesson.shipped]
    if lacking := [lesson.number for lesson in ours if not lesson.checks]:
        yield Finding("broken", f"Exercise set {lacking[0]} is missing", restore)
    elif not content.DATA.is_dir():
        yield Finding("broken", f"{content.DATA} is missing", restore)
    else:
        yield Finding(
            "ok", f"All {len(course.lessons)} lessons of {course.file} are there"
        )
    yield from (Finding("note", sentence) for sentence in course.unmet_needs())
    for lesson in course.lessons:
        needs = _needs(lesson.extra) if lesson.extra and _installed("packaging") else ()
        if not all(_installed(need.name) for need in needs):
            lack = f"Lesson {lesson.number} needs the `{lesson.extra}` extra"
            yield Finding("note", lack, "docs/setup.md says how to install it.")


def _needs(extra: str) -> list["Requirement"]:
    """What the course requires with an extra; with "", what it always requires."""
    from packaging.requirements import Requirement

    needs = map(Requirement, metadata.requires("faircourse") or ())
    return [
        one for one in needs if not one.marker or one.marker.evaluate({"extra": extra})
    ]


def _imports() -> Finding:
    _, error = _python("\n".join(f"import {name}" for name in _IMPORTS))
    if error is None:
        return Finding("ok", "The libraries import")
    shadows = [path.name for path in Path().glob("*.py") if path.stem in _IMPORTS]
    fix = f"Rename {shadows[0]}: it hides the library." if shadows else _REINSTALL
    return Finding("broken", f"A library does not import: {error}", fix)


def _kernel() -> Finding:
    prefix, error = _python(_ASK_KERNEL)
    if error is None and Path(prefix).resolve() == Path(sys.prefix).resolve():
        return Finding("ok", "The python3 kernel starts, in this environment")
    problem = f"does not start: {error}" if error else f"belongs to {prefix}"
    fix = f'Run: "{sys.executable}" -m ipykernel install --sys-prefix'
    return Finding("broken", f"The python3 kernel {problem}", fix)


def _python(code: str) -> tuple[str, str | None]:
    """Run code apart, where a crash cannot end the doctor: (output, error)."""
    try:
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-c", code],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=own_environment(),
            timeout=180,
        )
    except subprocess.TimeoutExpired:
        return "", "no answer in three minutes"
    last_words = done.stderr.strip().rpartition("\n")[2] or "Python crashed"
    return done.stdout.strip(), last_words if done.returncode else None
