"""Audit a file of predictions by group, with an interval for every gap."""

import argparse
from pathlib import Path
from typing import Any

from course_utils.cli.arguments import positive_integer
from course_utils.cli.reading import FORMATS, add_reading, check_outputs
from course_utils.common.errors import InputError

TASKS = ("binary", "regression", "multiclass", "ranking")
# The flags that only some tasks take.
_ONLY_FOR = {
    "label": ("binary", "regression", "multiclass"),
    "threshold": ("binary",),
    "positive": ("binary",),
    "rule": ("binary",),
    "top": ("ranking",),
    "query": ("ranking",),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help=FORMATS)
    parser.add_argument(
        "--task", choices=TASKS, default="binary", help="default: binary"
    )

    add = parser.add_argument_group("columns").add_argument
    add("--label", metavar="COL", help="what really happened, if it is known")
    add("--prediction", metavar="COL", help="what the model decided or predicted")
    add("--score", metavar="COL", help="the model's score, in place of --prediction")
    add("--group", required=True, action="append", metavar="COL", help="repeatable")
    add("--weight", metavar="COL", help="sampling weights")
    add("--person", metavar="COL", help="an id, if a person can have several rows")
    add("--query", metavar="COL", help="which list a row is in, in a ranking")
    add("--against", metavar="COL", help="an old model's column, to compare with")
    add("--by", metavar="COL", help="also audit each month or site")

    add = parser.add_argument_group("the comparison").add_argument
    many: dict[str, Any] = {"action": "append", "default": []}
    add("--threshold", type=float, metavar="T", help="the lowest positive score")
    add("--positive", metavar="VALUE", help="the positive class, unless 1, yes or true")
    add("--top", type=positive_integer, metavar="K", help="a list's top; default: 10")
    add("--bins", metavar="COL=EDGE,EDGE", help="cut a group of numbers", **many)
    add("--intersect", action="store_true", help="also compare combinations of groups")
    about = "the group to compare with (default: the largest)"
    add("--reference", metavar="COL=VALUE", help=about, **many)
    add("--confidence", type=float, default=0.95, metavar="C", help="default: 0.95")
    about = (
        "the largest gap that would not matter (default: 0.05, except in regression)"
    )
    add("--tolerance", type=float, metavar="GAP", help=about)
    add("--rule", choices=["nyc-144"], help="the tables of New York's bias audit")
    about = "with --rule, leave categories under 2%% out of the ratios"
    add("--exclude-small", action="store_true", help=about)

    add_reading(parser)

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON in place of the tables")
    add("--html", type=Path, metavar="FILE", help="write a report with figures")
    add(
        "--csv", type=Path, metavar="FILE", help="write the main gaps of each attribute"
    )
    about = (
        "for the report: what a positive or high prediction brings, as 'a loan offer'"
    )
    add("--decision", metavar="WORDS", help=about)
    add("--effect", choices=["helps", "harms"], help="what that does to a person")
    about = "exit with 1 if a gap's whole interval is above SIZE; repeatable"
    add("--fail-above", metavar="GAP=SIZE", help=about, **many)


def run(options: argparse.Namespace) -> int:
    _check_flags(options)
    check_outputs(options.file, options.html, options.csv)
    from course_utils.cli.auditing import run_audit

    return run_audit(options)


def _check_flags(options: argparse.Namespace) -> None:
    task, rule = options.task, options.rule
    for flag, tasks in _ONLY_FOR.items():
        if vars(options)[flag] is not None and task not in tasks:
            raise InputError(
                f"--{flag} goes with --task {' or '.join(tasks)}, not {task}."
            )
    if bool(options.prediction) == bool(options.score):
        raise InputError("Give either --prediction, or --score with a --threshold.")
    if task == "ranking" and not options.score:
        raise InputError("A ranking needs --score: what is ranked by, highest first.")
    if task == "multiclass" and options.score:
        raise InputError("Name the column of predicted classes with --prediction.")
    if task == "binary" and options.score and options.threshold is None and not rule:
        raise InputError(
            "--score needs a --threshold: the lowest positive score. For amounts or "
            "lists, give --task regression or --task ranking."
        )
    if options.prediction and options.threshold is not None:
        raise InputError("--threshold applies to a --score, not to a --prediction.")
    if options.exclude_small and not rule:
        raise InputError("--exclude-small goes with --rule nyc-144.")
