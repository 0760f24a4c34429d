"""Time and memory of each lesson, the cost of each check, and the start of the command.

python benchmarks/lessons.py [NN...]
"""

import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress

import psutil
from nbclient import NotebookClient

from course_utils.checks import Exercise
from course_utils.checks.judge import judge
from course_utils.checks.probe import probe_answer
from course_utils.checks.sets import find_set
from course_utils.common import content
from course_utils.course.course_file import shipped_course
from course_utils.course.lessons import Lesson
from course_utils.course.notebooks import read_notebook


def run_lesson(lesson: Lesson) -> tuple[float, float]:
    """Wall seconds, kernel start included, and the peak MB of all its processes."""
    finished, peak = threading.Event(), [0]

    def watch() -> None:
        while not finished.wait(0.2):
            with suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                peak.append(sum(child.memory_info().rss for child in children))

    threading.Thread(target=watch, daemon=True).start()
    notebook = read_notebook(content.NOTEBOOKS / lesson.filename)
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook).execute(cwd=folder, stderr=subprocess.DEVNULL)
    finished.set()
    return time.perf_counter() - start, max(peak) / 1e6


def check_overhead(exercise: Exercise) -> float:
    """Seconds to draw cases and judge: the most over the right and wrong answers."""
    costs = []
    for answer in (exercise.solution, *(one.answer for one in exercise.mistakes)):
        start = time.perf_counter()
        cases = exercise.draw(0)
        drawing = time.perf_counter() - start
        outcomes = probe_answer(answer, exercise.probe, [c.inputs for c in cases], 60)
        start = time.perf_counter()
        judge(exercise, cases, outcomes)
        costs.append(drawing + time.perf_counter() - start)
    return max(costs)


def help_seconds() -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "course_utils", "--help"], capture_output=True
        )
        times.append(time.perf_counter() - start)
    return sorted(times)[2]


def main(numbers: list[str]) -> None:
    print(f"faircourse --help: {help_seconds():.2f} s\n")
    print("| Lesson | Seconds | Peak MB | Slowest check (s) |\n|---|--:|--:|--:|")
    for lesson in shipped_course().lessons:
        if not numbers or lesson.number in numbers:
            seconds, megabytes = run_lesson(lesson)
            exercises = find_set(lesson.number).exercises.values()
            slowest = max(
                check_overhead(e) for e in exercises if isinstance(e, Exercise)
            )
            print(
                f"| {lesson.stem} | {seconds:.0f} | {megabytes:.0f} | {slowest:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
