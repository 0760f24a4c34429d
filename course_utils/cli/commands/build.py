"""Run your own lessons, complete their exercises, and test the checks."""

import argparse
import textwrap
from pathlib import Path

from course_utils.cli.arguments import add_course, chosen_course
from course_utils.common.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lessons", nargs="*", metavar="NN", help="default: all of yours"
    )
    add_course(parser, "default: course.toml here")
    parser.add_argument("--no-run", action="store_true", help="keep the stored outputs")


def run(options: argparse.Namespace) -> int:
    from course_utils.authoring.build import build

    course = chosen_course(options.course or Path())
    yours = [one for one in course.lessons if course.shipped or not one.shipped]
    lessons = [course.lesson(name) for name in options.lessons] or yours
    if ours := [lesson.number for lesson in lessons if lesson not in yours]:
        raise InputError(f"Lesson {ours[0]} comes built. Name a lesson of your own.")
    if not lessons:
        print(
            "There is nothing to build: `faircourse new` starts a lesson of your own."
        )
    failed = False
    for lesson in lessons:
        faults = build(lesson, course, run=not options.no_run)
        print(f"{lesson.stem}: {'not ready' if faults else 'ready'}", flush=True)
        for fault in faults:
            print(textwrap.indent(fault, "  "))
        failed |= bool(faults)
    return int(failed)
