"""Install the course as a user would, outside the checkout, and use all of it.

python scripts/try_install.py wheel   from a wheel of the working tree
python scripts/try_install.py git     from this repository's last commit, by its URL
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from course_utils.common import content
from course_utils.course.course_file import shipped_course


def address(source: str, folder: Path) -> str:
    if source == "git":
        # Older versions of pip want a host.
        return content.ROOT.as_uri().replace("file://", "git+file://localhost", 1)
    build = [sys.executable, "-m", "build", "--outdir", str(folder), str(content.ROOT)]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    return next(folder.glob("*.whl")).as_uri()


class Installation:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        venv.create(folder / "env", with_pip=True)

    def run(self, program: str, *arguments: object) -> None:
        print("$", program, *arguments, flush=True)
        path = f"{self.programs}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(
            [self.programs / program, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | {"PATH": path},
            check=True,
        )


def teach_a_class(course: Installation) -> None:
    """One student hands in the public solutions, and one the untouched notebooks."""
    (course.folder / "roster.csv").write_text("id,name\nkeen,A\nidle,B\n")
    numbers = [lesson.number for lesson in shipped_course().lessons]
    course.run("faircourse", "release", *numbers, "--roster=roster.csv", "--out=term")
    for lesson in shipped_course().lessons:
        handed_in = course.folder / "term/students/keen"
        shutil.copy(content.SOLUTIONS / lesson.filename, handed_in)
    course.run("faircourse", "grade", "term", "--out=grades")
    with (course.folder / "grades/gradebook.csv").open(encoding="utf-8-sig") as file:
        book = {row["id"]: row for row in csv.DictReader(file)}
    for number in numbers:
        keen, idle = (
            sum(float(row[c] or 0) for c in row if c.startswith(f"ex_{number}."))
            for row in (book["keen"], book["idle"])
        )
        if idle or not keen:
            raise SystemExit(f"Set {number}: solutions got {keen}, and stubs {idle}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["wheel", "git"])
    source = parser.parse_args().source
    with tempfile.TemporaryDirectory() as scratch:
        course = Installation(Path(scratch))
        url = address(source, course.folder)
        install = ["install", "--quiet", "--constraint", content.PINS]
        lessons = ["-q", "--nbval-lax", "work/notebooks"]

        course.run("pip", *install, f"faircourse @ {url}")
        course.run("faircourse", "start", "work", "--no-launch")
        course.run("pytest", *lessons, "--ignore-glob=*[12]3_*")
        teach_a_class(course)

        course.run("pip", *install, f"faircourse[deep,teach] @ {url}")
        course.run("faircourse", "data", "fetch", "bert")
        course.run("faircourse", "data", "fetch", "language")
        course.run("pytest", *lessons, "-k", "13_ or 23_")
        for what in ("site", "slides"):
            course.run("faircourse", "publish", what, "--solutions", f"--out={what}")
    print("Everything ran.")


if __name__ == "__main__":
    main()
