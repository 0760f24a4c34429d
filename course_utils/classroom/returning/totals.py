"""Totals across assignments."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from course_utils.classroom.assignment import loose_id
from course_utils.classroom.marking.copies import GRADEBOOK, is_edited
from course_utils.classroom.marking.marks import as_text, read_points
from course_utils.classroom.marking.saved import named, read_saved
from course_utils.common.errors import InputError
from course_utils.common.notes import note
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
        if is_edited(folder):
            note(f"{path} was edited. Marks typed there count once you grade again.")
        book = read_saved(
            path, ["id", "name", "total", "possible", "unmarked"], encoding
        )
        worth = read_points(book["possible"].iloc[0], 1e9, str(path)) or 0
        possible += worth
        known = {(loose_id(id), person): id for id, person in people.items()}
        for number, row in book.iterrows():
            where = f"{path}, row {number}"
            if not row["id"] or read_points(row["possible"], 1e9, where) != worth:
                note(
                    f"{where} is left out: it is not a student's row, out of {worth:g}."
                )
                continue
            # Saving one gradebook may have turned its 007 into 7.
            id = row["id"]
            if id not in people:
                id = known.get((loose_id(id), row["name"]), id)
            if name in marks.setdefault(id, {}):
                raise InputError(f"{where}: {id!r} has two rows. Delete one.")
            people.setdefault(id, row["name"])
            marks[id][name] = read_points(row["total"], worth, where)
            if read_points(row["unmarked"], 1e9, where):
                unfinished.add((id, name))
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
