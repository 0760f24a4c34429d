"""Add up the gradebooks of several assignments."""

import argparse
from pathlib import Path

from course_utils.common.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="each --out of `grade`")
    add("--out", required=True, type=Path, metavar="FILE", help="the CSV to write")
    add("--encoding", metavar="NAME", help="of gradebooks saved again, not as UTF-8")


def run(options: argparse.Namespace) -> int:
    from course_utils.classroom.marking.copies import GRADEBOOK
    from course_utils.classroom.returning.totals import totals
    from course_utils.common.files import write_atomically
    from course_utils.report.spreadsheets import spreadsheet_csv

    if options.out.name.lower() == GRADEBOOK or options.out.is_dir():
        raise InputError(
            f"--out must name a new CSV file, and {options.out} will not do."
        )
    table = totals(options.folders, options.encoding)
    write_atomically(options.out, spreadsheet_csv(table))
    print(f"Wrote {options.out}.")
    return 0
