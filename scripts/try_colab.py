"""Run the Colab notebooks in a stand-in that has Colab's versions of the libraries.

python scripts/try_colab.py               lesson 02, its exercises, and a homework
python scripts/try_colab.py 01 06         and these lessons, or `all` of the core ones
python scripts/try_colab.py --from git    from the last commit, and not from a wheel

It needs the package index, and Colab's Python: name it with --python.
"""

import argparse
import csv
import json
import os
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_utils.checks.sets import load_set
from course_utils.classroom import Options, grade, release
from course_utils.classroom.assignment import Assignment
from course_utils.common import content
from course_utils.course.cells import VERDICT
from course_utils.course.course_file import shipped_course
from course_utils.course.notebooks import read_notebook, write_notebook
from course_utils.publish.colab import publish_colab

VERSIONS = Path(__file__).with_name("colab_versions.txt")
HOMEWORK = content.ROOT / "docs/examples/hw1_loans.py"

# Colab's kernel has imported these before the first cell runs.
_RUN = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
early = "--IPKernelApp.exec_lines=import chardet, ipywidgets, matplotlib, pandas"
client = nbclient.NotebookClient(notebook, allow_errors=True, extra_arguments=[early])
nbformat.write(client.execute(), sys.argv[1])
"""


class Host:
    """An environment with Colab's versions, and without the course."""

    def __init__(self, folder: Path, python: str) -> None:
        self.folder, self.programs = folder, folder / "env/bin"
        subprocess.run([python, "-m", "venv", folder / "env"], check=True)
        self.python("-m", "pip", "install", "--no-deps", "--no-compile", "-r", VERSIONS)

    def python(self, *arguments: object) -> str:
        path = f"{self.programs}{os.pathsep}{os.environ['PATH']}"
        return subprocess.check_output(
            [self.programs / "python", *map(str, arguments)],
            cwd=self.folder,
            env=os.environ
            | {"PATH": path, "PYTHONPATH": "", "PYDEVD_DISABLE_FILE_VALIDATION": "1"},
            text=True,
        )

    def packages(self) -> set[str]:
        return set(self.python("-m", "pip", "list", "--format=freeze").split())

    def run(self, notebook: NotebookNode, name: str) -> NotebookNode:
        """Run it in a new kernel, with no other file of the course beside it."""
        started = time.monotonic()
        write_notebook(notebook, path := self.folder / name)
        self.python("-c", _RUN, path)
        print(f"{name}: {time.monotonic() - started:.0f} s", flush=True)
        return read_notebook(path)


def outputs(notebook: NotebookNode) -> list[NotebookNode]:
    return [one for cell in notebook.cells for one in cell.get("outputs", ())]


def errors(notebook: NotebookNode) -> list[str]:
    return [f"{one.ename}: {one.evalue}" for one in outputs(notebook) if "ename" in one]


def verdicts(notebook: NotebookNode) -> dict[str, dict[str, Any]]:
    found = (one.get("data", {}).get(VERDICT) for one in outputs(notebook))
    return {verdict["id"]: verdict for verdict in found if verdict}


def cell_with(notebook: NotebookNode, text: str) -> NotebookNode:
    return next(cell for cell in notebook.cells if text in cell.source)


def as_colab_saves(notebook: NotebookNode) -> str:
    """At its worst: format 4.0, ids of its own, and none of our metadata."""
    cells = [
        {key: cell[key] for key in cell if key != "id"}
        | {"metadata": {"id": secrets.token_urlsafe(9)}}
        for cell in notebook.cells
    ]
    saved = {"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {}}}
    return json.dumps(saved | {"cells": cells})


def lesson_faults(host: Host, published: Path, number: str) -> Iterator[str]:
    name = shipped_course().lesson(number).filename
    ran = host.run(read_notebook(published / "notebooks" / name), name)
    yield from (f"Lesson {number}: {error}" for error in errors(ran)[:3])


def exercise_faults(host: Host, published: Path) -> Iterator[str]:
    """Every worked answer passes, and a known mistake is named."""
    name = shipped_course().lesson("02").filename
    checked = load_set((content.SOLUTIONS / name).with_suffix(".py")).checked
    got = verdicts(host.run(read_notebook(published / "solutions" / name), name))
    for one in checked:
        if got.get(one.id, {}).get("status") != "passed":
            yield f"The worked answer to {one.id} got {got.get(one.id)}."

    wrong = next(one for one in checked if one.mistakes)
    notebook = read_notebook(published / "exercises" / name)
    cell_with(notebook, f"def {wrong.name}(").source = (
        "from course_utils.checks.sets import find_exercise\n"
        f"{wrong.name} = find_exercise({wrong.id!r}).mistakes[0].answer"
    )
    verdict = verdicts(host.run(notebook, name)).get(wrong.id)
    if not verdict or verdict.get("misconception") != wrong.mistakes[0].id:
        yield f"A known mistake in {wrong.id} got {verdict}."


def homework_faults(host: Host, source: str, folder: Path) -> Iterator[str]:
    """A private set, as one file: done on the host, and graded here."""
    (roster := folder / "roster.csv").write_text("id,name\ns1,Ada\n")
    week = folder / "week"
    release([str(HOMEWORK)], roster=roster, out=week, one_file=True, source=source)
    assignment = Assignment.load(week)
    task = assignment.sets["hw1"].in_variants(assignment.variants["s1"])[0]
    cost = getattr(task, "brief", "").split("**")[1]
    notebook = read_notebook(next(week.glob("handout/*")))
    sign_in = cell_with(notebook, "STUDENT_ID =")
    sign_in.source = sign_in.source.replace('""', '"s1"', 1)
    answer = f"def total_cost(y, p):\n    return {cost} * (p > y).sum() + (p < y).sum()"
    cell_with(notebook, "def total_cost(").source = answer
    notebook = host.run(notebook, "hw1_loans.ipynb")
    if verdicts(notebook).get("hw1.1", {}).get("status") != "passed":
        yield f"The homework did not pass in its notebook: {errors(notebook)}"

    (handed_in := folder / "handed-in").mkdir()
    (handed_in / "Copy of hw1_loans.ipynb").write_text(as_colab_saves(notebook))
    grade(week, out=folder / "grades", options=Options(submissions=handed_in, jobs=1))
    with (folder / "grades/gradebook.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    if (row["status"], row["ex_hw1.1"]) != ("graded", str(task.points)):
        yield f"The homework was graded as {row}."


@contextmanager
def address(kind: str, folder: Path) -> Iterator[str]:
    if kind == "git":
        yield content.ROOT.as_uri().replace("file://", "git+file://localhost", 1)
        return
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(list(map(str, build)), cwd=content.ROOT, check=True)
    files = partial(SimpleHTTPRequestHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{next(folder.glob('*.whl')).name}"
        server.shutdown()


def faults(folder: Path, python: str, kind: str, lessons: list[str]) -> Iterator[str]:
    host, published = Host(folder / "host", python), folder / "published"
    before = host.packages()
    with address(kind, folder / "wheel") as source:
        publish_colab(published, source=source, solutions=True)
        yield from homework_faults(host, source, folder)
    # The wheel is no longer served, so these also show that nothing is fetched twice.
    yield from exercise_faults(host, published)
    for number in dict.fromkeys(["02", *lessons]):
        yield from lesson_faults(host, published, number)
    after = host.packages()
    print("Added:", *sorted(after - before))
    if changed := before - after:
        yield f"The host no longer has {', '.join(sorted(changed))}."


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("lessons", nargs="*", metavar="NN")
    parser.add_argument(
        "--from", dest="kind", choices=["wheel", "git"], default="wheel"
    )
    parser.add_argument("--python", default="python3.13")
    options = parser.parse_args()
    lessons = options.lessons
    if lessons == ["all"]:
        lessons = [one.number for one in shipped_course().lessons if not one.extra]
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        for fault in faults(Path(scratch), options.python, options.kind, lessons):
            print(fault, flush=True)
            failed = True
    if failed:
        raise SystemExit(1)
    print("Everything ran.")


if __name__ == "__main__":
    main()
