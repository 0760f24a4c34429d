"""Run `faircourse build` on the shipped course, and write all that derives from it.

python scripts/build_notebooks.py                 everything
python scripts/build_notebooks.py 02              one lesson, its exercises and its lab
python scripts/build_notebooks.py 02 --no-run     the same, with the stored outputs
python scripts/build_notebooks.py 02 --sets-only  only its exercises
python scripts/build_notebooks.py lab02           only its lab
python scripts/build_notebooks.py 00              the opening, from its solutions
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from course_utils.authoring.build import build, build_exercises, build_practice
from course_utils.checks.sets import find_set
from course_utils.course import delivery, pages
from course_utils.course.cells import label_of
from course_utils.course.course_file import shipped_course
from course_utils.course.lessons import CONTENTS, OPENING, Course, number_in
from course_utils.course.notebooks import write_notebook

LIST = re.compile(r"(?<=<!-- from course.toml -->\n).*?(?=<!-- end -->)", re.DOTALL)


def format_code(*paths: Path | None) -> None:
    for action in (["check", "--select=I", "--fix"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *action, "-q"]
        subprocess.run([*ruff, *filter(None, paths)], check=True)


def build_opening(course: Course) -> None:
    """It ships unsolved among the lessons, so nbval must let its checks fail."""
    path = course.root / "notebooks" / OPENING
    opening = build_exercises(find_set(number_in(OPENING)))
    for cell in opening.cells:
        if (label := label_of(cell)) and label.role == "check":
            cell.metadata["tags"] = ["raises-exception"]
    write_notebook(opening, path)
    write_notebook(delivery.notebooks_of(course)[f"notebooks/{OPENING}"], path)


def lists_of_lessons(course: Course) -> dict[Path, str]:
    """The pages that list the lessons, each as it should read."""
    table = ["| | Lesson | Question |", "|---|---|---|"]
    for part in course.parts:
        table.append(f"| | **{part.heading}** | |")
        table += [
            f"| {one.number} | [{one.title}](notebooks/{one.filename}) "
            f"| {one.question} |"
            for one in part.lessons
        ]
    notes = [f"[{one.number}]({one.stem}.md)" for one in course.lessons if one.notes]
    lists = {
        "README.md": "\n".join(table),
        "docs/teaching/README.md": ",\n".join(notes),
    }
    return {
        (path := course.root / name): LIST.sub(f"\n{text}\n\n", path.read_text("utf-8"))
        for name, text in lists.items()
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", metavar="NN")
    parser.add_argument("--no-run", action="store_true")
    parser.add_argument("--sets-only", action="store_true")
    options, course = parser.parse_args(), shipped_course()
    write_notebook(pages.contents_page(), course.root / "notebooks" / CONTENTS)
    for path, text in lists_of_lessons(course).items():
        path.write_text(text, "utf-8", newline="\n")
    labs = {p.key: p for one in course.lessons for p in one.practice if p.kind == "lab"}
    faults = []
    for number in options.numbers or ["00", *(one.number for one in course.lessons)]:
        if number == number_in(OPENING):
            build_opening(course)
            continue
        if options.sets_only or number in labs:
            practice = labs.get(number) or course.lesson(number).practice[0]
            format_code(practice.notebook)
            faults += build_practice(practice, course)
            continue
        lesson = course.lesson(number)
        format_code(lesson.notebook, lesson.exercises, lesson.lab)
        found = build(lesson, course, run=not options.no_run)
        faults += [f"{lesson.stem}: {fault}" for fault in found]
    # A new lesson changes the "Next" link of the one before it.
    for lesson in course.lessons:
        write_notebook(delivery.lesson_page(lesson, course), lesson.notebook)
    print("\n".join(faults) or "Built.")
    return 1 if faults else 0


if __name__ == "__main__":
    raise SystemExit(main())
