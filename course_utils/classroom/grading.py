"""Grading an assignment, from submissions to gradebook. Safe to stop and run again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from course_utils.checks.session import Limits
from course_utils.classroom import exports, feedback
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.gradebook import marks_by_hand, write_gradebook
from course_utils.classroom.lateness import Policy, read_time, read_times
from course_utils.classroom.marks import Result
from course_utils.classroom.roster import IdFinder
from course_utils.classroom.runs import Runs
from course_utils.classroom.sheets import mark_written
from course_utils.classroom.submissions import collect
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.report.spreadsheets import spreadsheet_csv

DEFAULT_GB = 2


@dataclass(frozen=True, kw_only=True)
class Options:
    """The flags of `faircourse grade`. docs/classroom.md says which are remembered."""

    submissions: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None
    timeout: float | None = None
    memory: float | None = None
    unconfined: bool = False
    force: bool = False
    markers: Sequence[str] = ()
    deadline: str | None = None
    late_penalty: float | None = None
    extensions: Path | None = None
    times: Path | None = None


@dataclass(frozen=True)
class Graded:
    """What a run did. `ran` counts the notebooks that were new or changed."""

    results: list[Result]
    ran: int
    unmatched: list[str]
    warnings: list[str]


def grade(release: Path, *, out: Path, options: Options | None = None) -> Graded:
    """Grade what is new or changed, merge marks made by hand, and write all outputs."""
    assignment = Assignment.load(release)
    options = _remember(assignment, out, options or Options())
    policy = _policy(assignment, out, options)
    marks_by_hand(assignment, out)  # so that a typo is reported before the long part
    source = options.submissions or release / "students"
    submissions, unmatched = collect(assignment, source, out / "records" / "students")
    limits = Limits(options.timeout, int((options.memory or DEFAULT_GB) * 2**30))
    runs = Runs(
        assignment, limits, confine=not options.unconfined, hidden=[source, out]
    )
    ran = runs.run(
        submissions, jobs=options.jobs, scheduler=options.scheduler, force=options.force
    )
    warnings = []
    if runs.unconfined_because:
        warnings.append(
            f"Grading is unconfined, because {runs.unconfined_because}. Students' code "
            "runs with your rights, and can reach your files and the network."
        )

    results = [runs.result(submission) for submission in submissions]
    mark_written(assignment, results, out / "marking", options.markers)
    by_hand = marks_by_hand(assignment, out)
    for result in results:
        result.overrule(by_hand.get(result.submission.student.id, {}))
        policy.apply(result)

    write_gradebook(assignment, results, out)
    for name, layout in (
        ("canvas", exports.for_canvas),
        ("moodle", exports.for_moodle),
    ):
        write_atomically(
            out / f"{name}.csv", spreadsheet_csv(layout(assignment, results))
        )
    for result in results:
        page = out / "feedback" / f"{result.submission.student.folder}.html"
        write_atomically(page, feedback.student_page(assignment, result))
    report = feedback.class_page(assignment, results, unmatched, warnings)
    write_atomically(out / "class_report.html", report)
    return Graded(results, ran, unmatched, warnings)


def _remember(assignment: Assignment, out: Path, options: Options) -> Options:
    """Fill in options from the last run, so that forgetting one changes no mark."""
    path = out / "records" / "settings.json"
    last = stores.load(path)
    if last.get("release", assignment.id) != assignment.id:
        raise InputError(
            f"{out} holds the grades of another release. Give a new --out."
        )
    source = options.submissions or last.get("submissions")
    inside = Path(source or assignment.folder / "students").resolve()
    if out.resolve().is_relative_to(inside) or not inside.exists():
        problem = f"holds {out}" if inside.exists() else "does not exist"
        raise InputError(f"{inside} {problem}. Check --submissions and --out.")
    if odd := [name for name in options.markers if not re.fullmatch(r"[\w-]+", name)]:
        raise InputError(f"The marker {odd[0]!r} names a file: use letters and digits.")
    settings: dict[str, Any] = {
        "timeout": options.timeout or last.get("timeout"),
        "memory": options.memory or last.get("memory"),
        "markers": list(options.markers) or last.get("markers", ["sheet"]),
    }
    kept = {"release": assignment.id, "submissions": source and str(inside)}
    stores.save(path, kept | settings)
    return replace(options, submissions=source and inside, **settings)


def _policy(assignment: Assignment, out: Path, options: Options) -> Policy:
    path = out / "records" / "lateness.json"
    policy, find = Policy.load(path), IdFinder(assignment.students)
    if options.deadline:
        policy.deadline = read_time(options.deadline, "--deadline")
    if options.late_penalty is not None:
        if not 0 <= options.late_penalty <= 100 or policy.deadline is None:
            raise InputError(
                "--late-penalty needs a --deadline, and is 0 to 100 percent."
            )
        policy.penalty = options.late_penalty
    if options.extensions:
        policy.extensions = read_times(options.extensions, "deadline", find)
    if options.times:
        policy.times = read_times(options.times, "submitted", find)
    policy.save(path)
    return policy
