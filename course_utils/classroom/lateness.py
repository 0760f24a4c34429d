"""Deadlines, extensions and the late penalty."""

import math
import re
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from course_utils.classroom.marks import Result
from course_utils.classroom.roster import IdFinder
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.tables import read_table


@dataclass
class Policy:
    """Times are ISO text with an offset. `penalty` is percent for each day begun."""

    deadline: str | None = None
    penalty: float = 0
    extensions: dict[str, str] = field(default_factory=dict)
    times: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> "Policy":
        return cls(**stores.load(path))

    def save(self, path: Path) -> None:
        stores.save(path, asdict(self))

    def apply(self, result: Result) -> None:
        """Set a result's lateness. If the time is unknown, say so and take nothing."""
        submission = result.submission
        student = submission.student.id
        works = [work for work in submission.works.values() if not work.untouched]
        deadline = self.extensions.get(student, self.deadline)
        saved = [work.handed_in.astimezone() for work in works if work.handed_in]
        given = self.times.get(student)
        handed_in = datetime.fromisoformat(given) if given else max(saved, default=None)
        if works and deadline and handed_in:
            late_by = handed_in - datetime.fromisoformat(deadline)
            result.late_days = max(0, math.ceil(late_by / timedelta(days=1)))
            result.late_share = min(1, result.late_days * self.penalty / 100)
        elif any(work.marked_late for work in works):
            note = "Canvas marks this late, but gives no time: no penalty was taken."
            submission.remarks.append(("graded", note))
        elif works and deadline:
            note = "The download gives no time of submission: no penalty was taken."
            submission.remarks.append(("graded", note))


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


def read_times(path: Path, column: str, find: IdFinder) -> dict[str, str]:
    """Read a table of `id` and one column of times."""
    times = {}
    for number, row in read_table(path, columns=["id", column]).iterrows():
        where = f"{path}, row {number}"
        if row[column]:
            times[find(row["id"], where).id] = read_time(row[column], where)
    return times
