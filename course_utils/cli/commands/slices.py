"""Search a file of predictions for the subgroups that a model serves worse."""

import argparse
import dataclasses
import json
from pathlib import Path
from typing import TYPE_CHECKING

from course_utils.cli.arguments import positive_integer
from course_utils.cli.reading import FORMATS, add_reading, check_outputs, reading
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.common.notes import notes_kept

if TYPE_CHECKING:
    from course_utils.audit import Slices

_NOT_TWO = (
    "A label or a prediction takes one of two values. If these are scores, name the "
    "column with --score, and cut them at a --threshold."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help=FORMATS)

    add = parser.add_argument_group("columns").add_argument
    add("--label", required=True, metavar="COL", help="what really happened")
    add("--prediction", metavar="COL", help="what the model decided")
    add("--score", metavar="COL", help="the model's score, in place of --prediction")
    about = "the columns that may describe a subgroup; repeatable"
    add(
        "--column", required=True, nargs="+", action="extend", metavar="COL", help=about
    )
    add("--person", metavar="COL", help="an id, if a person can have several rows")

    add = parser.add_argument_group("the search").add_argument
    about = "the most conditions in a subgroup (default: 3)"
    add("--depth", type=positive_integer, default=3, metavar="N", help=about)
    about = "the mistake to look for: error_rate (the default), fnr, fpr or fdr"
    add("--rate", default="error_rate", metavar="NAME", help=about)
    add("--threshold", type=float, metavar="T", help="the lowest positive score")
    add("--positive", metavar="VALUE", help="the positive class, unless 1, yes or true")
    add("--confidence", type=float, default=0.95, metavar="C", help="default: 0.95")

    add_reading(parser)

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON in place of the text")
    add("--html", type=Path, metavar="FILE", help="write a report with a figure")


def run(options: argparse.Namespace) -> int:
    if bool(options.prediction) == bool(options.score):
        raise InputError("Give either --prediction, or --score with a --threshold.")
    if bool(options.score) == (options.threshold is None):
        raise InputError(
            "--score and --threshold, the lowest positive score, go together."
        )
    check_outputs(options.file, options.html)
    with notes_kept() as notes:
        result = _search(options)
    source = {"file": options.file.name, **result.source}
    source |= {"encoding": options.encoding} if options.encoding else {}
    warnings = (*notes, *result.warnings)
    result = dataclasses.replace(result, source=source, warnings=warnings)
    if options.html:
        from course_utils.report.slices import slices_page

        write_atomically(options.html, slices_page(result))
    print(json.dumps(result.to_dict(), indent=2) if options.json else result)
    return 0


def _search(options: argparse.Namespace) -> "Slices":
    from course_utils.audit import find_slices
    from course_utils.tables.features import read_features
    from course_utils.tables.predictions import read_columns

    classes = filter(None, [options.label, options.prediction])
    data = read_columns(
        options.file,
        categories=dict.fromkeys(classes, _NOT_TWO),
        numbers=[options.score] if options.score else [],
        ids=[options.person] if options.person else [],
        **reading(options),
    )
    for name in (options.label, options.prediction):
        if name in options.column:
            raise InputError(
                f"{name!r} is part of what counts as a mistake, so it cannot also be a "
                "--column. For one kind of mistake, give --rate fnr or --rate fpr."
            )
    return find_slices(
        data[options.label],
        data[options.prediction or options.score],
        features=read_features(options.file, options.column, **reading(options)),
        depth=options.depth,
        rate=options.rate,
        confidence=options.confidence,
        positive=options.positive,
        threshold=options.threshold,
        person=data.get(options.person),
    )
