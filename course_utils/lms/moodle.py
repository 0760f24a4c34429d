"""Moodle: its rosters, the folder names in a download, and its import file.

Source, in moodle/moodle: mod/assign/gradingtable.php (`col_recordid`,
`col_timesubmitted`), mod/assign/classes/downloader.php (`get_student_prefix`),
mod/assign/feedback/file/importziplib.php (`is_valid_filename_for_import`,
`get_participant_mapping`) and grade/import/csv/classes/load_data.php
(`map_user_data_with_value`).
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping

import pandas as pd

from course_utils.lms import Person, UploadName

ROSTER_HEADERS = [
    ("Identifier", "Full name"),  # the grading worksheet
    ("First name", "Last name"),  # participants, or grades
    ("First name", "Surname"),
]
# In the worksheet: to the minute, in the downloader's language and zone, or else "-".
SUBMITTED, NO_TIME = "Last modified (submission)", "-"

# The number is a participant's, or a group's. The default group has none.
_FILE_NAME = re.compile(r"(?!\._)(.+?)(?:_(\d+))?_assignsubmission_[a-z]*_?(.*)")


def person_in(row: Mapping[str, str]) -> Person:
    """Read whichever of Moodle's columns a roster row has. Headers are lower case."""
    surname = row.get("last name") or row.get("surname", "")
    return Person(
        id=row.get("id number", ""),
        name=row.get("full name") or f"{row.get('first name', '')} {surname}",
        lms_id=row.get("identifier", "").rpartition(" ")[2],  # "Participant 77"
        email=row.get("email address", ""),
        username=row.get("username", ""),
    )


def upload_named(name: str) -> UploadName | None:
    """Read a name such as Jo Doe_77_assignsubmission_file, with or without a file's."""
    found = _FILE_NAME.fullmatch(name)
    return UploadName("Moodle", found[1], found[2] or "", found[3]) if found else None


def feedback_path(upload: UploadName, name: str) -> str:
    """Where a file of feedback goes in the zip. Only the number says whose it is.

    Where students submit in groups, every number is read as a group's, and all of its
    members get the file. The folder's name is split at underscores, and older versions
    need the last one.

    >>> feedback_path(UploadName("Moodle", "Jo_Doe", "77"), "feedback.html")
    'Jo Doe_77_assignsubmission_file_/feedback.html'
    """
    person = " ".join(re.findall(r"[^\W_]+", upload.name)) or "Participant"
    return f"{person}_{upload.lms_id}_assignsubmission_file_/{name}"


def hides_names(uploads: Collection[UploadName]) -> bool:
    """Under blind marking everyone is called Participant, in the site's language."""
    names, numbers = {one.name for one in uploads}, {one.lms_id for one in uploads}
    return len(names) == 1 and (len(numbers) > 1 or names == {"Participant"})


def import_file(
    title: str, totals: Mapping[Person, str]
) -> tuple[pd.DataFrame, list[Person]]:
    """Return the table, and the people whom it has no safe way to name.

    The import asks which column identifies the user. It stops at a value that it does
    not know, and gives a row with a blank to the user of the row above. So each such
    column is filled for every row or for none.
    """
    known = {
        "ID number": _distinct({one: _id_number(one) for one in totals}),
        "Email address": _distinct({one: one.email for one in totals}),
    }
    if usernames := _distinct({one: one.username for one in totals}):
        known["Username"] = usernames
    people = max(known.values(), key=len)
    columns = {
        header: [
            values[one] if people.keys() <= values.keys() else "" for one in people
        ]
        for header, values in known.items()
    }
    columns["Full name"] = [one.name for one in people]
    rows = zip(*columns.values(), (totals[one] for one in people), strict=True)
    table = pd.DataFrame(rows, columns=[*columns, title])
    return table, [one for one in totals if one not in people]


def _id_number(person: Person) -> str:
    """A student who has none is enrolled under something else, which is not one."""
    stand_ins = (person.email, person.username, person.lms_id)
    return "" if person.id in stand_ins else person.id


def _distinct(values: Mapping[Person, str]) -> dict[Person, str]:
    uses = Counter(values.values())
    blank = ("", "0")  # as PHP's empty() has it
    return {one: v for one, v in values.items() if v not in blank and uses[v] == 1}
