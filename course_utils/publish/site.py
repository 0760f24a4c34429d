"""`faircourse publish site`: Sphinx and myst-nb, on the notebooks' stored outputs."""

import html
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.course.course_file import shipped_course
from course_utils.course.lessons import Course
from course_utils.publish import destination, sources
from course_utils.publish.slides import write_decks

_PROJECT = Path(__file__).with_name("sphinx_project")


def publish_site(
    out: Path,
    *,
    solutions: bool = False,
    root: Path = content.ROOT,
    course: Course | None = None,
) -> Path:
    """Build a course's site, by default that in `root`, and return its first page."""
    course = course or shipped_course(root)
    destination.require_usable(out, "site")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch).resolve()
        sources.stage(root, work / "source", solutions=solutions, course=course)
        built = (work / "source" / sources.AS_IS).rename(work / "html")
        write_decks(course, built / "slides", solutions=solutions, up="../")
        _run_sphinx(work, course.title)
        # GitHub Pages would otherwise hide the folders that start with "_".
        (built / ".nojekyll").touch()
        destination.deliver(built, out, "site")
    return out / "index.html"


def _run_sphinx(work: Path, title: str) -> None:
    sphinx = [sys.executable, "-X", "utf8", "-m", "sphinx", "--quiet", "--no-color"]
    options = ["--fail-on-warning", f"--conf-dir={_PROJECT}", "--doctree-dir=trees"]
    options += [
        f"--define={key}={html.escape(title)}" for key in ("project", "html_title")
    ]
    done = subprocess.run(
        [*sphinx, *options, "source", "html"],
        cwd=work,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        faults = done.stderr.replace(f"{work / 'source'}{os.sep}", "").strip()
        raise InputError(f"Nothing was published. Mend these and run again:\n{faults}")
    for line in done.stdout.splitlines():  # Sphinx is quiet, so these are our notes
        note(line)
