"""Audit a file of predictions by group, with an interval for every gap."""

import argparse
import dataclasses
import json
from pathlib import Path
from typing import TYPE_CHECKING

from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.common.notes import note, notes_to

if TYPE_CHECKING:
    import pandas as pd

    from course_utils.audit import Audit, ScoreAudit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = "a CSV, TSV, csv.gz, xlsx or Parquet file, or a folder of Parquet files"
    parser.add_argument("file", type=Path, help=formats)

    add = parser.add_argument_group("columns").add_argument
    add("--label", required=True, metavar="COL", help="what really happened")
    add("--prediction", metavar="COL", help="what the model decided")
    add("--score", metavar="COL", help="the model's score, in place of --prediction")
    add("--group", required=True, action="append", metavar="COL", help="repeatable")
    add("--weight", metavar="COL", help="sampling weights")
    add("--person", metavar="COL", help="an id, if a person can have several rows")

    add = parser.add_argument_group("the comparison").add_argument
    add("--threshold", type=float, metavar="T", help="the lowest positive score")
    add("--positive", metavar="VALUE", help="the positive class, unless 1, yes or true")
    add("--intersect", action="store_true", help="also compare combinations of groups")
    add(
        "--reference",
        action="append",
        default=[],
        metavar="COL=VALUE",
        help="the group to compare with (default: the largest)",
    )
    add("--confidence", type=float, default=0.95, metavar="C", help="default: 0.95")
    add(
        "--tolerance",
        type=float,
        default=0.05,
        metavar="GAP",
        help="the largest gap that would not matter (default: 0.05)",
    )

    add = parser.add_argument_group("when the file leaves doubt").add_argument
    add(
        "--missing",
        action="append",
        default=[],
        metavar="VALUE",
        help="a value that means 'not recorded'; repeatable",
    )
    add("--decimal", choices=[".", ","], metavar="MARK", help="'.' or ','")
    add("--encoding", metavar="NAME", help="such as cp1251 or shift_jis")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON in place of the tables")
    add("--html", type=Path, metavar="FILE", help="write a report with figures")
    add("--csv", type=Path, metavar="FILE", help="write three gaps for each attribute")


def run(options: argparse.Namespace) -> int:
    _check_model_columns(options)
    _check_outputs(options)
    references = _references(options.reference, options.group)
    notes: list[str] = []
    try:
        with notes_to(notes.append):
            data = _read(options)
        result = _audit(data, references, options)
    except InputError:
        for sentence in notes:  # a wrong guess may be the cause
            note(sentence)
        raise
    result = dataclasses.replace(result, warnings=(*notes, *result.warnings))
    scores = _audit_scores(data, options)
    _write_files(result, scores, options)
    if options.json:
        extra = {} if scores is None else {"scores": scores.to_dict()}
        print(json.dumps(result.to_dict() | extra, indent=2, allow_nan=False))
    else:
        print(result)
    return 0


def _check_model_columns(options: argparse.Namespace) -> None:
    if bool(options.prediction) == bool(options.score):
        raise InputError("Give either --prediction, or --score with a --threshold.")
    if options.score and options.threshold is None:
        raise InputError("--score needs a --threshold: the lowest positive score.")
    if options.prediction and options.threshold is not None:
        raise InputError("--threshold applies to a --score, not to a --prediction.")


def _check_outputs(options: argparse.Namespace) -> None:
    taken = [options.file]
    for path in filter(None, [options.html, options.csv]):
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


def _references(given: list[str], groups: list[str]) -> dict[str, str]:
    references: dict[str, str] = {}
    for text in given:
        column, equals, value = text.partition("=")
        if not equals:
            raise InputError(
                "--reference takes a column and a value: "
                f"--reference {groups[0]}={text}"
            )
        if column in references:
            note(f"--reference names {column!r} more than once. Only the last counts.")
        references[column] = value
    return references


def _read(options: argparse.Namespace) -> "pd.DataFrame":
    from tqdm import tqdm

    from course_utils.tables import read_predictions

    with tqdm(unit=" rows", unit_scale=True, delay=1, leave=False, disable=None) as bar:
        return read_predictions(
            options.file,
            label=options.label,
            groups=options.group,
            prediction=options.prediction,
            score=options.score,
            weight=options.weight,
            person=options.person,
            missing=options.missing,
            decimal=options.decimal,
            sheet=options.sheet,
            encoding=options.encoding,
            progress=bar.update,
        )


def _audit(
    data: "pd.DataFrame", references: dict[str, str], options: argparse.Namespace
) -> "Audit":
    from course_utils.audit import audit

    return audit(
        data[options.label],
        data[options.prediction or options.score],
        sensitive_features={name: data[name] for name in options.group},
        confidence=options.confidence,
        reference=references,
        positive=options.positive,
        threshold=options.threshold,
        intersect=options.intersect,
        sample_weight=data.get(options.weight),
        person=data.get(options.person),
        tolerance=options.tolerance,
    )


def _audit_scores(
    data: "pd.DataFrame", options: argparse.Namespace
) -> "ScoreAudit | None":
    """Audit the scores too, if an output shows them and the rows are independent."""
    from course_utils.audit import audit_scores

    shown = options.json or options.html
    if not (options.score and shown) or options.weight or options.person:
        return None
    return audit_scores(
        data[options.label],
        data[options.score],
        sensitive_features={name: data[name] for name in options.group},
        confidence=options.confidence,
        positive=options.positive,
        intersect=options.intersect,
    )


def _write_files(
    result: "Audit", scores: "ScoreAudit | None", options: argparse.Namespace
) -> None:
    if options.csv:
        from course_utils.report.spreadsheets import spreadsheet_csv

        write_atomically(options.csv, spreadsheet_csv(result.summary()))
    if options.html:
        from course_utils.report.audit import audit_page

        title = f"Audit of {options.file.name}"
        write_atomically(options.html, audit_page(result, title=title, scores=scores))
