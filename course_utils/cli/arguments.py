"""Arguments that several commands share."""

import argparse
import math
import sys
from pathlib import Path

from course_utils.course.course_file import read_course
from course_utils.course.lessons import Course


def add_folder(parser: argparse.ArgumentParser) -> None:
    where = "where your work lives (default: faircourse-work in your home folder)"
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=where)


def add_course(parser: argparse.ArgumentParser, default: str = "default: ours") -> None:
    about = f"a lecturer's course file ({default})"
    parser.add_argument("--course", type=Path, metavar="FILE", help=about)


def chosen_course(file: Path | None) -> Course:
    """Read the course, and warn of lessons that build on one that it leaves out."""
    course = read_course(file)
    for sentence in course.unmet_needs():
        print(f"Note: {sentence}", file=sys.stderr)
    return course


def positive_number(text: str) -> float:
    try:
        if 0 < (number := float(text)) < math.inf:
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above zero")


def positive_integer(text: str) -> int:
    if text.isdecimal() and int(text) > 0:
        return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
