"""Moodle: its rosters, the folder names in a download, and its import file.

Source: grade/import/csv/classes/load_data.php and mod/assign/classes/downloader.php
in moodle/moodle.
"""

import re
from collections.abc import Mapping

import pandas as pd

from course_utils.lms import Person, UploadName

ROSTER_HEADERS = [
    ("Identifier", "Full name"),  # the grading worksheet
    ("First name", "Last name"),  # participants, or grades
    ("First name", "Surname"),
]

_FILE_NAME = re.compile(r"([^/]+?)_(\d+)_assignsubmission_")


def person_in(row: Mapping[str, str]) -> Person:
    """Read whichever of Moodle's columns a roster row has. Headers are lower case."""
    surname = row.get("last name") or row.get("surname", "")
    return Person(
        id=row.get("id number", ""),
        name=row.get("full name") or f"{row.get('first name', '')} {surname}",
        lms_id=row.get("identifier", "").rpartition(" ")[2],  # "Participant 77"
        email=row.get("email address", ""),
    )


def upload_named(name: str) -> UploadName | None:
    """Read a name such as Jo Doe_77_assignsubmission_file."""
    match = _FILE_NAME.match(name)
    return UploadName(match[1], match[2]) if match else None


def import_file(title: str, totals: Mapping[Person, str]) -> pd.DataFrame:
    """Moodle's import asks which column identifies the user, and which is the grade."""
    rows = [[one.id, one.email, one.name, total] for one, total in totals.items()]
    return pd.DataFrame(
        rows, columns=["ID number", "Email address", "Full name", title]
    )
