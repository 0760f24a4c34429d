"""The file formats of learning management systems: one module for each platform."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Person:
    """A row of a roster. `lms_id` is the user's number in a download's file names.

    `login` and `section` are Canvas's; `username` is Moodle's.
    """

    id: str
    name: str
    lms_id: str = ""
    login: str = ""
    email: str = ""
    section: str = ""
    username: str = ""


@dataclass(frozen=True)
class UploadName:
    """What a platform put in the name of a file or folder.

    `name` is empty if the platform hides it. `own` is the part that the student chose.
    A later upload has a higher `number`.
    """

    platform: Literal["Canvas", "Moodle", "Gradescope"]
    name: str
    lms_id: str
    own: str = ""
    number: int = 0
    late: bool = False
