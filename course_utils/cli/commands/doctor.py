"""Explain what is wrong with this installation, and how to mend it."""

import argparse

from course_utils.cli.arguments import add_course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_course(parser)


def run(options: argparse.Namespace) -> int:
    from course_utils.course.doctor import examine

    broken = False
    for finding in examine(options.course):
        print(f"{finding.level:<7}{finding.text}", flush=True)
        if finding.fix:
            print(f"{'':<7}{finding.fix}")
        broken |= finding.level == "broken"
    return int(broken)
