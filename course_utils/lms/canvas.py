"""Canvas: its gradebook export, the file names in a download, and its import file.

Source: lib/gradebook_importer.rb and lib/content_zipper.rb in instructure/canvas-lms.
"""

import re
from collections.abc import Mapping

import pandas as pd

from course_utils.lms import Person, UploadName

ROSTER_HEADERS = [("Student", "ID")]
NOT_PEOPLE = ("Points Possible", "Student, Test", "Test Student")

_FILE_NAME = re.compile(r"([^_/]*)_(late_)?(\d+)_(\d+)_", re.I)


def person_in(row: Mapping[str, str]) -> Person:
    """Read whichever of Canvas's columns a roster row has. Headers are lower case."""
    return Person(
        id=row.get("sis user id", ""),
        name=row.get("student", ""),
        lms_id=row.get("id", "") if "student" in row and "name" not in row else "",
        login=row.get("sis login id", ""),
        section=row.get("section", ""),
    )


def upload_named(name: str) -> UploadName | None:
    """Read a name such as doejo_LATE_4021_99_work.ipynb."""
    match = _FILE_NAME.match(name)
    return (
        UploadName(match[1], match[3], int(match[4]), bool(match[2])) if match else None
    )


def import_file(
    title: str, totals: Mapping[Person, str], possible: int
) -> pd.DataFrame:
    """Canvas reads these columns by position, and matches on ID, then the SIS ids."""
    rows = [["Points Possible", "", "", "", "", str(possible)]]
    for one, total in totals.items():
        # Only Canvas's own roster has logins or sections, and only its numbers fit ID.
        canvas_id = one.lms_id if one.login or one.section else ""
        sis_id = "" if one.id == canvas_id else one.id
        rows.append([one.name, canvas_id, sis_id, one.login, one.section, total])
    columns = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    return pd.DataFrame(rows, columns=columns)
