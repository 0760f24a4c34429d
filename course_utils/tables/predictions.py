"""A file of predictions, read a chunk at a time into compact columns."""

import os
from collections.abc import Callable, Collection, Sequence

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.tables.categories import Categories, Identifiers
from course_utils.tables.layout import locate
from course_utils.tables.numbers import Numbers
from course_utils.tables.reading import open_table

MOST_ROWS = 50_000_000

_NOT_A_LABEL = "A label takes one of two values. Is this the right column?"
_NOT_A_PREDICTION = (
    "A prediction takes one of two values. If these are scores, name the column "
    "with --score and give a --threshold."
)
_NOT_A_GROUP = (
    "That is the limit on groups. If this is an id, choose another column; if a "
    "measurement, cut it into bands."
)


def read_predictions(
    path: str | os.PathLike[str],
    *,
    label: str,
    groups: Sequence[str],
    prediction: str | None = None,
    score: str | None = None,
    weight: str | None = None,
    person: str | None = None,
    missing: Collection[str] = (),
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> pd.DataFrame:
    """Read the columns that an audit needs, under the names given here.

    Parameters
    ----------
    path
        A CSV, TSV, xlsx or Parquet file.
    label, groups, prediction
        Columns to read as categories. Values that differ only in case or spacing
        are one value. Only an empty cell is missing: "NA" is a value.
    score, weight
        Columns to read as numbers.
    person
        A column of ids. Each becomes a number, the same for the same id.
    missing
        More values to read as missing among categories and ids, such as "?".
    decimal, sheet, encoding
        Needed only when the file leaves them in doubt.
    progress
        Called with the number of rows in each chunk, as it is read.
    """
    advice = dict.fromkeys(
        [groups] if isinstance(groups, str) else groups, _NOT_A_GROUP
    )
    advice[label] = _NOT_A_LABEL
    if prediction is not None:
        advice[prediction] = _NOT_A_PREDICTION
    numbers = [name for name in (score, weight) if name is not None]
    ids = [] if person is None else [person]
    wanted = [*advice, *numbers, *ids]
    if repeated := [name for name in wanted if wanted.count(name) > 1]:
        raise InputError(f"The column {repeated[0]!r} is named for two purposes.")

    with open_table(path, wanted, sheet=sheet, encoding=encoding) as table:
        doubt = table.uses_semicolons
        columns: list[Categories | Numbers | Identifiers] = [
            *(
                Categories(name, missing=missing, advice=advice[name])
                for name in advice
            ),
            *(Numbers(name, decimal=decimal, doubt_points=doubt) for name in numbers),
            *(Identifiers(name, missing=missing) for name in ids),
        ]
        positions = {name: locate(table.header, name) for name in wanted}
        rows = 0
        for chunk in table.chunks(list(positions.values())):
            rows += len(chunk)
            if rows > MOST_ROWS:
                raise InputError(
                    f"There are more than {MOST_ROWS:,} rows, which is the limit. "
                    "Audit a random sample of them."
                )
            for column in columns:
                column.add(chunk[positions[column.name]])
            if progress:
                progress(len(chunk))
        if rows == 0:
            raise InputError("There is a header, but no rows below it.")
    return pd.DataFrame({each.name: each.finish() for each in columns}, copy=False)
