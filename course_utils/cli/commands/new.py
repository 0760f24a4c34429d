"""Start a lesson of your own, with its exercises, and add it to your course file."""

import argparse
from pathlib import Path

from course_utils.cli.arguments import add_course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NN_name", help="such as 30_case_study")
    add_course(parser, "default: course.toml here; it is made if missing")
    parser.add_argument("--title", help="default: the name, in words")
    parser.add_argument("--no-exercises", action="store_true", help="the lesson alone")


def run(options: argparse.Namespace) -> int:
    from course_utils.authoring.scaffold import scaffold
    from course_utils.course.course_file import COURSE_FILE, file_in

    file = file_in(options.course or Path(COURSE_FILE))
    exercises = not options.no_exercises
    for path in scaffold(options.name, file, title=options.title, exercises=exercises):
        print(f"Wrote {path}")
    print(f"The lesson is listed last in {file}. Edit it, then run:")
    print(f'  faircourse build --course "{file}"')
    return 0
