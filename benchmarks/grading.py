"""Grading throughput, beside nbgrader and Otter-Grader on the same submissions.

python benchmarks/grading.py --peers VENV [--students 200] [--sample 6]

VENV is an environment with nbgrader, otter-grader, ipykernel, pandas and fairlearn.
Without it, only faircourse is timed. Every tool runs two jobs at once. No submission
loops for ever: that would time the limits, not the graders.
"""

import argparse
import compileall
import os
import re
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from course_utils.checks import Exercise
from course_utils.checks.plain import decode, encode
from course_utils.classroom import release
from course_utils.classroom.assignment import Assignment
from course_utils.common import content
from course_utils.course.notebooks import new_notebook, read_notebook, write_notebook
from course_utils.execution.kernel import process_tree

NAME = "02_group_metrics.ipynb"
JOBS = 2
OTTER_HEADER = "from otter.test_files import test_case\nOK_FORMAT = False\n"
SPOILT = ("return 0.5", "return undefined_name", "return (", "print(args)")


def make_class(folder: Path, size: int) -> Assignment:
    """Each answer is the public solution, or one time in three wrong or broken."""
    folder.mkdir()
    roster = folder / "roster.csv"
    roster.write_text("id,name\n" + "".join(f"s{i},Student\n" for i in range(size)))
    release(["02"], roster=roster, out=folder)
    solved = read_notebook(content.SOLUTIONS / NAME).cells
    answers = {c.source.partition("(")[0]: c.source for c in solved}
    rng = np.random.default_rng(0)
    for path in sorted(folder.glob(f"students/*/{NAME}")):
        notebook = read_notebook(path)
        for cell in notebook.cells:
            head = cell.source.partition("(")[0]
            if head.startswith("def "):
                spoilt = f"{head}(*args):\n    {rng.choice(SPOILT)}"
                cell.source = spoilt if rng.random() < 1 / 3 else answers[head]
        write_notebook(notebook, path)
    return Assignment.load(folder)


def time_ours(
    assignment: Assignment, out: str, *flags: str
) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak MB, over all the command's processes."""
    folder = assignment.folder
    command = [
        "grade",
        str(folder),
        "--out",
        str(folder / out),
        f"--jobs={JOBS}",
        *flags,
    ]
    start, peak, cpu = time.perf_counter(), 0, 0.0
    grader = subprocess.Popen([sys.executable, "-m", "course_utils", *command])
    while True:
        try:
            if grader.wait(timeout=1):
                sys.exit("Grading failed.")
            return time.perf_counter() - start, cpu, peak / 1e6
        except subprocess.TimeoutExpired:
            with suppress(psutil.Error):
                tree = process_tree(grader.pid)
                peak = max(peak, sum(one.memory_info().rss for one in tree))
                # The first four times include those of children that have ended.
                cpu = max(cpu, sum(sum(one.cpu_times()[:4]) for one in tree))


def assertions(exercise: Exercise) -> str:
    """The same check as the peers need it: fixed inputs and expected values."""
    lines = ["import numpy as np, pandas as pd", "from numpy import array, nan"]
    for case in exercise.draw(0):
        inputs = ", ".join(f"array({one.tolist()})" for one in case.inputs.values())
        expected = decode(encode(exercise.solution(*case.inputs.values())))
        call = f"{exercise.name}({inputs})"
        if isinstance(expected, str):
            lines.append(f"assert {call} == {str(expected)!r}")
        elif isinstance(expected, dict):
            lines.append(
                f"assert np.allclose(list({call}.values()), {list(expected.values())})"
            )
        else:
            lines.append(f"assert np.allclose({call}, {expected}, equal_nan=True)")
    return "\n".join(lines)


def peer_notebook(path: Path, tests: dict[str, str]) -> NotebookNode:
    """A submission with our check cells swapped for the peer's, and nbgrader's tags."""
    cells = []
    for number, cell in enumerate(read_notebook(path).cells):
        source = re.sub(r"from course_utils.*", "", cell.source)
        check = re.match(r'check\("(.*?)"', source)
        if cell.cell_type != "code" or (check and check[1] not in tests):
            continue
        tags = {
            "schema_version": 3,
            "grade_id": f"cell{number}",
            "grade": bool(check),
            "locked": bool(check),
            "solution": not check,
            **({"points": 1} if check else {}),
        }
        source = tests[check[1]] if check else source
        cells.append(new_code_cell(source, metadata={"nbgrader": tags}))
    return new_notebook(cells)


def time_peers(venv: Path, assignment: Assignment, sample: int) -> dict[str, float]:
    """Seconds a submission, by peer."""
    home = assignment.folder / "peers"
    students = [student.id for student in assignment.students[:sample]]
    checked = {
        id: e for id, e in assignment.exercises.items() if isinstance(e, Exercise)
    }
    tests = {id: assertions(exercise) for id, exercise in checked.items()}
    environment = os.environ | {
        "PATH": f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}"
    }

    def run(folder: Path, *command: str) -> None:
        subprocess.run(
            command, cwd=folder, env=environment, check=True, capture_output=True
        )

    def timed(tasks: Sequence[tuple[Path, Sequence[str]]]) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(JOBS) as pool:
            list(pool.map(lambda task: run(task[0], *task[1]), tasks))
        return (time.perf_counter() - start) / sample

    def handed_in(student: str) -> Path:
        return assignment.folder / "students" / student / NAME

    # nbgrader has one database a course, so each job gets a course of its own.
    courses = [home / f"course{job}" for job in range(JOBS)]
    for job, course in enumerate(courses):
        write_notebook(
            peer_notebook(handed_in("s0"), tests), course / "source/hw" / NAME
        )
        run(course, "nbgrader", "generate_assignment", "hw")
        for student in students[job::JOBS]:
            notebook = peer_notebook(handed_in(student), tests)
            write_notebook(notebook, course / "submitted" / student / "hw" / NAME)

    otter = home / "otter"
    (otter / "tests").mkdir(parents=True)
    for id, exercise in checked.items():
        head = f"{OTTER_HEADER}name = 'q{id[-1]}'"
        body = textwrap.indent(tests[id], "    ")
        test = f"{head}\n@test_case(points=1)\ndef test({exercise.name}):\n{body}\n"
        (otter / "tests" / f"q{id[-1]}.py").write_text(test)
    run(otter, "otter", "generate")
    for student in students:
        write_notebook(peer_notebook(handed_in(student), {}), otter / student / NAME)
    grade_one = ["otter", "run", "-a", "../autograder.zip", NAME]
    return {
        "nbgrader": timed(
            [(course, ["nbgrader", "autograde", "hw"]) for course in courses]
        ),
        "Otter-Grader": timed([(otter / student, grade_one) for student in students]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, metavar="VENV")
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--sample", type=int, default=6)
    options = parser.parse_args()
    # With no bytecode, each notebook would compile pandas, and take twice as long.
    compileall.compile_dir(content.PACKAGE, quiet=2)
    if options.peers:
        python, libraries = options.peers / "bin/python", options.peers / "lib"
        subprocess.run([python, "-m", "compileall", "-qq", libraries], check=False)
    with tempfile.TemporaryDirectory() as scratch:
        assignment = make_class(Path(scratch, "class"), options.students)
        seconds, cpu, megabytes = time_ours(assignment, "grades")
        each = seconds / options.students
        print(f"faircourse: {each:.3f} s each; {cpu:.0f} s of CPU; {megabytes:.0f} MB")
        if options.peers:
            _, bare, _ = time_ours(assignment, "bare", "--unconfined")
            print(f"unconfined: {bare:.0f} s of CPU; sandbox: {1 - bare / cpu:.0%}")
            for peer, theirs in time_peers(
                options.peers, assignment, options.sample
            ).items():
                print(f"{peer}: {theirs:.2f} s each, {theirs / each:.1f} times ours")


if __name__ == "__main__":
    main()
