"""Add up the gradebooks of several assignments."""

import argparse
from pathlib import Path

from course_utils.common.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="each --out of `grade`")
    add("--out", required=True, type=Path, metavar="FILE", help="the CSV to write")


def run(options: argparse.Namespace) -> int:
    from course_utils.classroom.marking.by_hand import GRADEBOOK
    from course_utils.classroom.returning.totals import totals
    from course_utils.common.files import write_atomically
    from course_utils.report.spreadsheets import spreadsheet_csv

    if options.out.name == GRADEBOOK or options.out.is_dir():
        raise InputError(
            f"--out must name a new CSV file, and {options.out} will not do."
        )
    write_atomically(options.out, spreadsheet_csv(totals(options.folders)))
    print(f"Wrote {options.out}.")
    return 0
