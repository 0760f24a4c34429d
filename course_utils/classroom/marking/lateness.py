"""Deadlines, extensions and the late penalty."""

import math
import re
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.options import Options
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.tables import read_table


@dataclass
class Policy:
    """Times are ISO text with an offset. `penalty` is percent for each day begun."""

    deadline: str | None = None
    penalty: float = 0
    extensions: dict[str, str] = field(default_factory=dict)
    times: dict[str, str] = field(default_factory=dict)

    def days_late(self, submission: Submission) -> tuple[int, list[str]]:
        """Return the days begun since the deadline: 0, with a note, if unknown."""
        student = submission.student.id
        works = [work for work in submission.works.values() if not work.untouched]
        deadline = self.extensions.get(student, self.deadline)
        saved = [work.handed_in.astimezone() for work in works if work.handed_in]
        given = self.times.get(student)
        handed_in = datetime.fromisoformat(given) if given else max(saved, default=None)
        if works and deadline and handed_in:
            late_by = handed_in - datetime.fromisoformat(deadline)
            return max(0, math.ceil(late_by / timedelta(days=1))), []
        if any(work.marked_late for work in works):
            doubt = "Canvas marks this late, but gives no time"
        elif works and deadline:
            doubt = "The download gives no time of submission"
        else:
            return 0, []
        return 0, [f"{doubt}: no penalty was taken."]


def update_policy(assignment: Assignment, out: Path, options: Options) -> Policy:
    """Return the last run's policy with whatever `options` changes, and store it."""
    path = out / "records" / "lateness.json"
    policy = Policy(**stores.load(path))
    if options.deadline:
        policy.deadline = read_time(options.deadline, option("deadline"))
    if options.late_penalty is not None:
        if not 0 <= options.late_penalty <= 100 or policy.deadline is None:
            raise InputError(
                f"{option('late_penalty')} needs a {option('deadline')}, "
                "and is 0 to 100 percent."
            )
        policy.penalty = options.late_penalty
    if options.extensions:
        policy.extensions = _read_times(options.extensions, "deadline", assignment)
    if options.times:
        policy.times = _read_times(options.times, "submitted", assignment)
    stores.save(path, asdict(policy))
    return policy


def read_time(text: str, where: str) -> str:
    """Read an ISO time. With no offset it is local; a bare date means its end."""
    try:
        bare_date = re.fullmatch(r"\d{4}-\d\d-\d\d", text)
        moment = datetime.fromisoformat(f"{text}T23:59:59" if bare_date else text)
        return moment.astimezone().isoformat()
    except (ValueError, OverflowError):
        raise InputError(
            f"{where}: {text!r} is not a time that can be read only one way. "
            "Write it as 2027-03-01 17:00, with an offset such as +01:00 if need be."
        ) from None


def _read_times(path: Path, column: str, assignment: Assignment) -> dict[str, str]:
    """Read a table of `id` and one column of times."""
    times = {}
    for number, row in read_table(path, columns=["id", column]).iterrows():
        where = f"{path}, row {number}"
        if row[column]:
            times[assignment.find(row["id"], where).id] = read_time(row[column], where)
    return times
