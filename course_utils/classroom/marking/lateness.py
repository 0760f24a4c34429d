"""Deadlines, extensions and the late penalty."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from course_utils.classroom.assignment import Assignment, Student
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.marking.times import read_extensions, read_submitted
from course_utils.classroom.options import Options
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.tables import dates


@dataclass(frozen=True)
class Lateness:
    """The days begun since the deadline, and what that rests on.

    A `remark` is for the lecturer to look at. `untimed` work came in a download.
    """

    days: int = 0
    basis: str = "there is no deadline"
    remark: str = ""
    untimed: bool = False


@dataclass
class Policy:
    """Times are ISO text with an offset. `penalty` is percent for each day begun.

    Once the class is `timed`, by a table of times, no file's date counts. Where a
    table had `only_late` work, whoever it leaves out was on time.
    """

    deadline: str | None = None
    penalty: float = 0
    extensions: dict[str, str] = field(default_factory=dict)
    times: dict[str, str] = field(default_factory=dict)
    timed: bool = False
    only_late: bool = False

    def lateness(
        self, submission: Submission, team: Sequence[Student] = ()
    ) -> Lateness:
        """A `team` has the latest of its members' deadlines, and of their times."""
        ids = [one.id for one in team or [submission.student]]
        works = [work for work in submission.works.values() if not work.untouched]
        due = _last(self.extensions.get(id, self.deadline) for id in ids)
        if works and due and (given := _last(map(self.times.get, ids))):
            return _since(due, datetime.fromisoformat(given), "handed in")

        dated = [work.handed_in for work in works if work.handed_in]
        by_date = _since(due, max(dated), "file dated") if due and dated else None
        if by_date and by_date.days and not (self.timed or self.times):
            remark = (
                f"Late by its file's date, which copying can change: {by_date.basis}."
            )
            return Lateness(by_date.days, by_date.basis, remark)

        unknown = "no time of submission is known"
        if any(work.marked_late for work in works):
            doubt = "Canvas marks this late, but gives no time"
        elif not (works and due):
            return Lateness()
        elif by_date and not by_date.days:
            return by_date
        elif self.only_late:
            return Lateness(0, "Canvas does not list it as late")
        elif self.timed or self.times:
            doubt = "The table of times has none for this student"
        else:
            return Lateness(0, unknown, untimed=True)
        return Lateness(0, unknown, f"{doubt}: no penalty was taken.")


def _last(times: Iterable[str | None]) -> str | None:
    return max(filter(None, times), key=datetime.fromisoformat, default=None)


def _since(due: str, moment: datetime, event: str) -> Lateness:
    deadline = datetime.fromisoformat(due)
    days = max(0, math.ceil((moment - deadline) / timedelta(days=1)))
    when, limit = (f"{one.astimezone():%Y-%m-%d %H:%M}" for one in (moment, deadline))
    return Lateness(days, f"{event} {when}, due {limit}")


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
        deadlines = read_extensions(assignment, options.extensions, options.encoding)
        policy.extensions = _filled(deadlines)
    if options.times:
        given, only_late = read_submitted(assignment, options.times, options)
        # Like submissions, times add up: a table for one late student erases nobody's.
        policy.times = _filled(given if options.replace else policy.times | given)
        policy.timed = True
        policy.only_late = only_late or (policy.only_late and not options.replace)
    stores.save(path, asdict(policy))
    return policy


def read_time(text: str, where: str) -> str:
    return dates.read_time(text, where).isoformat()


def _filled(times: dict[str, str]) -> dict[str, str]:
    return {id: time for id, time in times.items() if time}
