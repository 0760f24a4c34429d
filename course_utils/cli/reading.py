"""What the commands that read a table of predictions share."""

import argparse
from pathlib import Path
from typing import Any

from course_utils.common.errors import InputError

FORMATS = "a CSV, TSV, csv.gz, xlsx or Parquet file, or a folder of Parquet files"


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("when the file leaves doubt").add_argument
    about = "a value that means 'not recorded'; repeatable"
    add("--missing", action="append", default=[], metavar="VALUE", help=about)
    add("--decimal", choices=[".", ","], metavar="MARK", help="'.' or ','")
    add("--encoding", metavar="NAME", help="such as cp1251 or shift_jis")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")


def reading(options: argparse.Namespace) -> dict[str, Any]:
    """Those flags, as the keywords of a reader."""
    return {
        key: vars(options)[key] for key in ("missing", "decimal", "encoding", "sheet")
    }


def check_outputs(file: Path, *outputs: Path | None) -> None:
    taken = [file]
    for path in filter(None, outputs):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file to write.")
        if any(_same_file(path, other) for other in taken):
            raise InputError(
                f"{path} is already the input or another output, and would be "
                "overwritten. Choose another name."
            )
        taken.append(path)


def _same_file(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return first.resolve() == second.resolve()
