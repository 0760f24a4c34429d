"""Totals across assignments."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from course_utils.classroom.marking.copies import GRADEBOOK
from course_utils.classroom.marking.marks import as_text, read_points
from course_utils.classroom.marking.saved import named, read_saved
from course_utils.common.errors import InputError
from course_utils.common.options import option

_OWN_COLUMNS = {"id", "name", "total", "possible", "no_mark_for", "still_to_mark"}


def totals(folders: Sequence[Path], encoding: str | None = None) -> pd.DataFrame:
    """Add up gradebooks. A blank stays blank, counts as nothing, and is named."""
    folders = list(dict.fromkeys(folder.resolve() for folder in folders))
    names = _column_names(folders)
    people: dict[str, str] = {}
    marks: dict[str, dict[str, float | None]] = {}
    unfinished: set[tuple[str, str]] = set()
    possible = 0.0
    for name, folder in zip(names, folders, strict=True):
        path = named(folder, GRADEBOOK)
        if not path.is_file():
            advice = f"Give the {option('out')} of `grade`."
            raise InputError(f"{folder} has no {GRADEBOOK}. {advice}")
        book = read_saved(
            path, ["id", "name", "total", "possible", "unmarked"], encoding
        )
        worth = read_points(book["possible"].iloc[0], 1e9, str(path)) or 0
        possible += worth
        for number, row in book.iterrows():
            people.setdefault(row["id"], row["name"])
            total = read_points(row["total"], worth, f"{path}, row {number}")
            marks.setdefault(row["id"], {})[name] = total
            if row["unmarked"] != "0":
                unfinished.add((row["id"], name))
    return pd.DataFrame(
        {
            "id": id,
            "name": person,
            **{name: as_text(marks[id].get(name)) for name in names},
            "total": as_text(sum(filter(None, marks[id].values()))),
            "possible": as_text(possible),
            "no_mark_for": "; ".join(n for n in names if marks[id].get(n) is None),
            "still_to_mark": "; ".join(n for n in names if (id, n) in unfinished),
        }
        for id, person in people.items()
    )


def _column_names(folders: Sequence[Path]) -> list[str]:
    """The ends of the folders' paths: as short as gives each a column of its own."""
    for depth in itertools.count(1):
        names = ["/".join(folder.parts[-depth:]) for folder in folders]
        if len(set(names) - _OWN_COLUMNS) == len(names):
            break
    return names
