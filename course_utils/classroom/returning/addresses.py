"""The name in a zip of feedback by which a platform reaches each student."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from course_utils.classroom.assignment import Student
from course_utils.classroom.collecting.downloads import is_called, plain_letters
from course_utils.classroom.collecting.inbox import Received
from course_utils.classroom.collecting.submissions import Submission
from course_utils.lms import UploadName, canvas, moodle

Files = Mapping[str, Sequence[Received]]  # by student id; a team's are each member's


class Address(NamedTuple):
    """What is sent to a `shared` one may be read by a whole group."""

    name: str
    shared: bool


class _Upload(NamedTuple):
    file: Received
    name: str
    parts: UploadName


def in_moodle(submissions: Sequence[Submission], files: Files) -> dict[str, Address]:
    """One assignment reads all numbers as groups', or all as participants'."""
    uploads = {
        one.student: list(_named(files[one.student.id], "Moodle", moodle.upload_named))
        for one in submissions
    }
    everyones = [one for own in uploads.values() for one in own]
    by_group = 2 * sum(bool(one.file.stranger) for one in everyones) > len(everyones)
    by_group |= any(_is_teams(one, who) for who, own in uploads.items() for one in own)
    addresses = {}
    for student, own in uploads.items():
        if by_group:
            names = [u.parts for u in own if u.file.stranger or _is_teams(u, student)]
        else:
            names = _as_participant(student, own)
        if numbered := [one for one in names if one.lms_id.isdecimal()]:
            path = moodle.feedback_path(numbered[0], "feedback.html")
            addresses[student.id] = Address(path, by_group)
    return addresses


def _as_participant(student: Student, uploads: Sequence[_Upload]) -> list[UploadName]:
    names = [one.parts for one in uploads if not one.file.stranger]
    if student.team:
        names = [one for one in names if is_called(student, one.name)]
    if not (student.login or student.section):  # or the roster's number is Canvas's
        names.append(UploadName("Moodle", student.name, student.lms_id))
    return names


def _is_teams(upload: _Upload, student: Student) -> bool:
    team = "".join(plain_letters(student.team))
    return bool(team) and team == "".join(plain_letters(upload.parts.name))


def in_canvas(submissions: Sequence[Submission], files: Files) -> dict[str, Address]:
    """A member's upload reaches the rest of a team only if Canvas knows the group."""
    addresses = {}
    for submission in submissions:
        student = submission.student
        graded = {work.file for work in submission.works.values()}
        likeliest = sorted(files[student.id], key=lambda one: one.name not in graded)
        uploads = list(_named(likeliest, "Canvas", canvas.upload_named))
        team = [one.student for one in submissions if one.student.team == student.team]
        others = [one for one in team if student.team and one != student]
        for one in uploads:
            # Groups whose members are graded one by one list a file under each name.
            holders = {
                u.parts.lms_id for u in uploads if u.file.number == one.file.number
            }
            is_anothers = any(is_called(other, one.parts.name) for other in others)
            if canvas.takes_feedback(one.parts) and (
                len(holders) > 1 or not is_anothers
            ):
                addresses[student.id] = Address(canvas.feedback_name(one.name), True)
                break
    return addresses


def _named(
    files: Sequence[Received], platform: str, read: Callable[[str], UploadName | None]
) -> Iterator[_Upload]:
    """The outermost part of each file's name that the platform gave it."""
    for file in files:
        for part in file.name.split("/") if file.platform == platform else ():
            if upload := read(part):
                yield _Upload(file, part, upload)
                break
