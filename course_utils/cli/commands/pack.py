"""Make the folder that students get of your course. It holds none of your answers."""

import argparse
from pathlib import Path

from course_utils.cli.arguments import add_course, chosen_course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_course(parser, "default: course.toml here")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")


def run(options: argparse.Namespace) -> int:
    from course_utils.authoring.pack import pack

    course = chosen_course(options.course or Path())
    packed = pack(course, options.out.expanduser())
    print(f"Give students {packed.parent}, to keep. They run:")
    print(f'  faircourse start --course "{packed}"')
    if own := [
        one.number for one in course.lessons if one.exercises and not one.shipped
    ]:
        print(
            f"The checks of set {', '.join(own)} hold your solutions, so they stay "
            "with you. Students get their verdicts from `faircourse grade`."
        )
    return 0
