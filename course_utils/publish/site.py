"""`faircourse publish site`: Sphinx and myst-nb, on the notebooks' stored outputs."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.publish import destination, sources

_PROJECT = Path(__file__).with_name("sphinx_project")


def publish_site(
    out: Path, *, solutions: bool = False, root: Path = content.ROOT
) -> Path:
    """Build the site from the course in `root`, and return its first page."""
    destination.require_usable(out, "site")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch).resolve()
        sources.stage(root, work / "source", solutions=solutions)
        _run_sphinx(work)
        # GitHub Pages would otherwise hide the folders that start with "_".
        (work / "html/.nojekyll").touch()
        destination.deliver(work / "html", out, "site")
    return out / "index.html"


def _run_sphinx(work: Path) -> None:
    sphinx = [sys.executable, "-X", "utf8", "-m", "sphinx", "--quiet", "--no-color"]
    options = [
        "--fail-on-warning",
        "--conf-dir",
        str(_PROJECT),
        "--doctree-dir",
        "trees",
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
