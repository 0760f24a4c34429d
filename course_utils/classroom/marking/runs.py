"""Marking code: running each notebook that has no current verdicts stored."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from course_utils.checks.judge import FaultyCheck
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import Submission, Work
from course_utils.classroom.marking.jobs import Job, run_job, versions
from course_utils.classroom.marking.marks import Mark, Results
from course_utils.classroom.options import Options
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.legibility import legible
from course_utils.common.notes import note
from course_utils.common.options import option
from course_utils.execution.launcher import Launcher, LaunchFailed
from course_utils.execution.limits import ResourceLimits
from course_utils.execution.pool import map_unordered
from course_utils.execution.sandbox import remedy, why_unconfined

DEFAULT_GB = 2
_Item = TypeVar("_Item")
_UNCONFINED = (
    "Grading is unconfined, because {}. Students' code runs with your rights, "
    "and can reach your files and the network."
)


@dataclass(frozen=True)
class Runs:
    """Marks, faults in the checks, and notes by set, all by student id.

    `count` notebooks were run.
    """

    marks: dict[str, dict[str, Mark]]
    errors: dict[str, list[str]]
    notes: dict[str, dict[str, list[str]]]
    count: int
    warnings: list[str]


class _NotGraded(Exception):
    """One notebook's run failed, which must not stop the class's."""


def run_notebooks(
    assignment: Assignment,
    submissions: Sequence[Submission],
    options: Options,
    hidden: Sequence[Path],
) -> Runs:
    """Run what is new, out of sight of `hidden`, and store each result as it comes."""
    reason = "you asked for that" if options.unconfined else why_unconfined()
    warnings = [_UNCONFINED.format(reason)] if reason else []
    if reason:  # before any of their code runs
        note(warnings[0] if options.unconfined else f"{warnings[0]} {remedy()}")
    covered = tuple(path.resolve() for path in hidden)
    launcher = Launcher(
        confine=not reason, hidden=covered, modules=_modules(assignment)
    )
    memory = int((options.memory or DEFAULT_GB) * 2**30)
    limits = ResourceLimits(options.timeout, memory)
    sources = {key: one.path.read_bytes() for key, one in assignment.sets.items()}
    checks = {key: stores.digest(source.hex()) for key, source in sources.items()}

    def stored_at(work: Work, key: str) -> Path:
        beside = [work.version, work.folder] if work.files else []
        conditions = stores.digest(checks[key], asdict(limits), *beside)[:8]
        return work.record.with_suffix(f".marks-{conditions}.json")

    def job(submission: Submission, key: str) -> Job:
        student, work = submission.student.id, submission.works[key]
        return Job(
            notebook=work.notebook(),
            set_name=assignment.sets[key].path.name,
            set_source=sources[key],
            variants=assignment.variants[student],
            seed=int(assignment.draw("cases", student, key)[:32], 16),
            limits=limits,
            launcher=launcher,
            files={path: copy.read_bytes() for path, copy in work.files.items()},
            folder=work.folder,
            stubs=assignment.sets[key].stubs,
            shared_seed=int(assignment.draw("shared cases", key)[:32], 16),
        )

    marks: dict[str, dict[str, Mark]] = defaultdict(dict)
    notes: dict[str, dict[str, list[str]]] = defaultdict(dict)

    def enter(one: Submission, key: str, record: dict[str, Any]) -> None:
        marks[one.student.id] |= _marks(record)
        notes[one.student.id][key] = record.get("notes", [])

    todo = {}
    for one in submissions:
        for key, work in one.works.items():
            path = stored_at(work, key)
            stored = stores.load(path, expendable=True)
            if current := stored.get("sent_by", stored.get("versions")) == versions():
                enter(one, key, stored)
            if options.force or not current:
                todo[path] = one, key

    errors: dict[str, list[str]] = defaultdict(list)
    if not todo:  # and so no need of a pool, or of a cluster that may be gone
        return Runs(marks, errors, notes, 0, warnings)
    jobs = ((path, job(*todo[path])) for path in todo)
    with closing(map_unordered(run_job, jobs, options.jobs, options.scheduler)) as done:
        for path, future in _with_progress(done, len(todo)):
            one, key = todo[path]
            try:
                enter(one, key, _store(future, path))
            except _NotGraded as error:
                errors[one.student.id].append(f"Set {key} could not be graded. {error}")
    return Runs(marks, errors, notes, len(todo), warnings)


def _with_progress(done: Iterable[_Item], total: int) -> Iterator[_Item]:
    """A bar on a terminal. In a log, which cannot redraw one, a line for each tenth."""
    bar = tqdm(done, total=total, unit="notebook", disable=None, leave=False)
    for count, item in enumerate(bar, start=1):
        yield item
        if bar.disable and 10 * count // total > 10 * (count - 1) // total:
            print(f"Graded {count} of {total} notebooks.", file=sys.stderr, flush=True)


def _store(future: Future[dict[str, Any]], path: Path) -> dict[str, Any]:
    try:
        record = future.result()
    except BrokenExecutor:
        raise InputError(
            "A grading process was killed, perhaps for lack of memory. "
            f"Run this again, with fewer {option('jobs')}: it carries on from here."
        ) from None
    except LaunchFailed:
        raise InputError(
            "Python could not be started for grading. Run `faircourse doctor`; "
            f"if all is well there, try {option('unconfined', True)}."
        ) from None
    except FaultyCheck as error:
        raise _NotGraded(legible(str(error))[:500]) from error
    except InputError:
        raise
    except Exception as error:
        raise _NotGraded(f"{error!r:.300}.") from error
    # A cluster's libraries may differ from ours, and its verdicts are still current.
    if record["versions"] != versions():
        record["sent_by"] = versions()
    stores.save(path, record)
    return record


def _marks(record: dict[str, Any]) -> dict[str, Mark]:
    shared = {id: Results(**r) for id, r in record.get("shared_results", {}).items()}
    return {
        v["id"]: Mark(
            v["points"],
            v["status"],
            v["message"],
            v["misconception"],
            results=shared.get(v["id"]),
        )
        for v in record["verdicts"]
        if v["status"] != "manual"
    }


def _modules(assignment: Assignment) -> tuple[str, ...]:
    """What the probe and the handouts import, to be loaded once, before the fork."""
    code = "\n".join(
        cell.source
        for key in assignment.sets
        for student in assignment.students[:1]
        for cell in assignment.cells_for(student, key)
        if cell.cell_type == "code"
    )
    imported = re.findall(r"^\s*(?:from|import) +(\w[\w.]*)", code, re.MULTILINE)
    return tuple(sorted({*imported, "course_utils.checks.probe"}))
