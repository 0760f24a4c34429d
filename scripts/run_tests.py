"""The whole test suite: unit tests, doctests, nbval on the notebooks, and Chromium."""

import os
import shutil
import subprocess
import sys

from course_utils.course.lab import own_environment

CHROMIUMS = ("google-chrome", "chromium", "chromium-browser")


def system_chromium() -> str | None:
    return next(filter(None, map(shutil.which, CHROMIUMS)), None)


def succeeds(*module_and_arguments: str) -> bool:
    return subprocess.call([sys.executable, "-m", *module_and_arguments]) == 0


def out_of_reach() -> list[str]:
    """Get what the tests need beyond packages, and name what could not be had."""
    had = {
        "lesson 13's model": succeeds("course_utils", "data", "fetch", "bert"),
        "lesson 23's models": succeeds("course_utils", "data", "fetch", "language"),
        "a browser": system_chromium() or succeeds("playwright", "install", "chromium"),
    }
    return [name for name, there in had.items() if not there]


def main(arguments: list[str]) -> int:
    missing = " or ".join(out_of_reach())
    if missing and os.environ.get("CI"):
        print(f"Could not get {missing}, and CI may not skip tests.", file=sys.stderr)
        return 1
    # One thread each, because the tests already fill the cores.
    environment = own_environment() | {
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    workers = str(min(os.cpu_count() or 1, 4))
    pytest = [sys.executable, "-m", "pytest", "-q", "-rsfE", "--doctest-modules"]
    # A notebook's cells must stay together, in one kernel.
    nbval = ["--nbval-lax", "-n", workers, "--dist", "loadscope"]
    status = subprocess.call([*pytest, *nbval, *arguments], env=environment)
    if missing:
        print(f"Skipped: the tests that need {missing}.", file=sys.stderr)
    return status


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
