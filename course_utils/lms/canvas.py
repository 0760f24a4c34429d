"""Canvas: its gradebook export, the file names in a download, and its import file.

Source, in instructure/canvas-lms: lib/gradebook_exporter.rb (`csv_data`),
lib/content_zipper.rb (`get_filename`, `add_upload_submission`, `sanitize_user_name`)
and lib/gradebook_importer.rb; app/models/attachment.rb (`make_unique_filename`);
app/models/abstract_assignment.rb (`infer_comment_context_from_filename`,
`generate_comments_from_files`, `representatives`).

The analytics are not in that repository. The columns of their report of late work are
as vignettes/detailed-canvas-export-info.Rmd in nemogb-dev/nemogb-r describes them.
"""

import re
from collections.abc import Mapping

import pandas as pd

from course_utils.lms import Person, UploadName

ROSTER_HEADERS = [("Student", "ID"), ("LastName", "FirstName", "ID")]
NOT_PEOPLE = ("Points Possible", "Student, Test", "Test Student")
# The Late Assignments report has a row for each late submission in the whole course.
LATE_REPORT = ("Student ID", "Student Name", "Assignment Name", "Submitted Date")

# A download holds one attempt by each student: all of its files, with no times.
_FILE_NAME = re.compile(
    r"""(?: (?P<late_anon>LATE_)? (?P<anon>anon_[a-z0-9]{5})
          | (?P<name>(?:(?!_\d+_)[\w-])*?) _ (?P<late>LATE_)? (?P<user>[1-9]\d*) )
        _ (?: (?P<number>[1-9]\d{0,20}) _ (?P<file>.+) | (?P<page>(?:text|link)\.html) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RENAMED = re.compile(r"-\d+(\.\w+)$")


def person_in(row: Mapping[str, str]) -> Person:
    """Read whichever of Canvas's columns a roster row has. Headers are lower case."""
    names = [row[one] for one in ("student", "lastname", "firstname") if one in row]
    return Person(
        id=row.get("sis user id", ""),
        name=", ".join(filter(None, names)),
        lms_id=row.get("id", "") if names and "name" not in row else "",
        login=row.get("sis login id", ""),
        section=row.get("section", ""),
    )


def upload_named(name: str) -> UploadName | None:
    """Read a name such as doejo_LATE_4021_99_work.ipynb or anon_Xk3aB_99_work.ipynb.

    People's own names can have this form too, so one alone proves little.
    """
    if not (found := _FILE_NAME.fullmatch(name)):
        return None
    return UploadName(
        "Canvas",
        name=found["name"] or "",
        lms_id=found["user"] or found["anon"],
        own=found["file"] or found["page"],
        number=int(found["number"] or 0),
        late=bool(found["late"] or found["late_anon"]),
    )


def takes_feedback(upload: UploadName) -> bool:
    """Whether a file of the same name, in a re-upload, reaches the student.

    It needs the attachment's number. The student gets it under the attachment's own
    name, and so it has to be the same kind of file. In a group assignment, every
    member gets it.
    """
    return upload.own.lower().endswith((".ipynb", ".html")) and upload.number > 0


def feedback_name(name: str) -> str:
    """A name whose last part starts with "link" is taken for a URL's, and ignored.

    >>> feedback_name("doejo_4021_99_linked.ipynb")
    'doejo_4021_99_-linked.ipynb'
    """
    return re.sub(r"_(?=link[^_]*$)", "_-", name)


def first_named(own: str) -> str:
    """What a student called a file that Canvas has numbered, having seen it before.

    >>> first_named("rates-2.py")
    'rates.py'
    """
    return _RENAMED.sub(r"\1", own)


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
