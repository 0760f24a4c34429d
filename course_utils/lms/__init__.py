"""The file formats of learning management systems: one module for each platform."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    """A row of a roster. `lms_id` is the user's number in a download's file names."""

    id: str
    name: str
    lms_id: str = ""
    login: str = ""
    email: str = ""
    section: str = ""


@dataclass(frozen=True)
class UploadName:
    """What a platform put in a file's name. A later upload has a higher `number`."""

    name: str
    lms_id: str
    number: int = 0
    late: bool = False
