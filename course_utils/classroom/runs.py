"""Running the notebooks that have no stored verdicts yet."""

import os
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from course_utils.checks.session import Limits
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.jobs import Job, as_finished, executor, imported_by
from course_utils.classroom.marks import Mark, Result
from course_utils.classroom.sandbox import why_unconfined
from course_utils.classroom.submissions import Submission
from course_utils.common import stores
from course_utils.common.errors import InputError


class Runs:
    """Verdicts are stored beside the work, named after all that decides them."""

    def __init__(
        self,
        assignment: Assignment,
        limits: Limits,
        *,
        confine: bool,
        hidden: Sequence[Path],
    ) -> None:
        self._assignment = assignment
        self._limits = limits
        self._hidden = tuple(path.resolve() for path in (assignment.folder, *hidden))
        self.unconfined_because = why_unconfined() if confine else "you asked for that"
        self._sources = {
            key: one.path.read_bytes() for key, one in assignment.sets.items()
        }
        self._versions = {
            key: stores.digest(raw.hex()) for key, raw in self._sources.items()
        }
        self._modules = imported_by(
            source
            for key in assignment.sets
            for student in assignment.students[:1]
            for kind, source in assignment.cells_for(student, key)
            if kind == "code"
        )

    def run(
        self,
        submissions: Sequence[Submission],
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        force: bool = False,
    ) -> int:
        """Run what needs running, storing each result at once. Return how many ran."""
        todo = [
            (submission, key)
            for submission in submissions
            for key in submission.works
            if force or not self._stored(submission, key).exists()
        ]
        if not todo:
            return 0
        labelled = ((one, self._job(*one)) for one in todo)
        with executor(jobs or min(os.cpu_count() or 1, 8), scheduler) as (pool, width):
            finished = as_finished(pool, width, labelled)
            for (submission, key), future in tqdm(
                finished, total=len(todo), unit="notebook", disable=None, leave=False
            ):
                try:
                    stores.save(self._stored(submission, key), future.result())
                except BrokenExecutor:
                    raise InputError(
                        "A grading process was killed, perhaps for lack of memory. "
                        "Run this again, with fewer --jobs: it carries on from here."
                    ) from None
                except (InputError, OSError):
                    raise
                except Exception as error:  # a fault in a check must not stop the class
                    note = f"Set {key} could not be graded: {error!r:.300}."
                    submission.remarks.append(("error", note))
        return len(todo)

    def result(self, submission: Submission) -> Result:
        marks = {id: Mark(None, "not handed in") for id in self._assignment.exercises}
        for key in submission.works:
            for verdict in stores.load(self._stored(submission, key)).get(
                "verdicts", ()
            ):
                points = None if verdict["status"] == "manual" else verdict["points"]
                marks[verdict["id"]] = Mark(
                    points,
                    verdict["status"],
                    verdict["message"],
                    verdict["misconception"],
                )
        return Result(submission, marks)

    def _stored(self, submission: Submission, key: str) -> Path:
        conditions = stores.digest(self._versions[key], asdict(self._limits))[:8]
        return submission.works[key].record.with_suffix(f".marks-{conditions}.json")

    def _job(self, submission: Submission, key: str) -> Job:
        student = submission.student.id
        return Job(
            notebook=submission.works[key].notebook(),
            set_name=self._assignment.sets[key].path.name,
            set_source=self._sources[key],
            variants=self._assignment.variants[student],
            seed=int(self._assignment.draw("cases", student, key)[:32], 16),
            limits=self._limits,
            confine=self.unconfined_because is None,
            hidden=self._hidden,
            modules=tuple(sorted(self._modules)),
        )
