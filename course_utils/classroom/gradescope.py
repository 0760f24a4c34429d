"""Grading inside Gradescope: what goes into the bundle, and what runs there."""

import json
import shutil
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from course_utils.checks.exercise import Exercise
from course_utils.classroom import Options, grade
from course_utils.classroom.assignment import Assignment, Student
from course_utils.classroom.collecting.files import files_in, within_limits
from course_utils.common import content
from course_utils.common.content import PACKAGE
from course_utils.common.files import write_atomically
from course_utils.lms import gradescope


def write_bundle(release: Path) -> Path:
    """Pack the key and this version of the course into key/gradescope.zip."""
    key = release / "key"
    path = key / "gradescope.zip"
    trees = {"course_utils": PACKAGE, "data": content.DATA, "release/key": key}
    files = {
        f"{prefix}/{file.relative_to(tree).as_posix()}": file
        for prefix, tree in trees.items()
        for file in sorted(set(tree.rglob("*")) - {path})
        if {"__pycache__", "_content"}.isdisjoint(file.relative_to(tree).parts)
    }
    needs = [one for one in metadata.requires("faircourse") or () if "extra" not in one]
    write_atomically(path, gradescope.bundle(__name__, files, needs, content.PINS))
    return path


def results_for(autograder: Path) -> dict[str, Any]:
    """Grade the one submission in Gradescope's folder, as results.json wants it."""
    assignment = Assignment.load(autograder / gradescope.SOURCE / "release")
    student = _who(assignment, autograder)
    if student is None:
        advice = "This is not a notebook that was handed out. Submit your own copy."
        return gradescope.results(advice)
    with tempfile.TemporaryDirectory() as scratch:
        inbox, out = Path(scratch, "inbox"), Path(scratch, "out")
        handed_in = autograder / gradescope.SUBMISSION
        shutil.copytree(handed_in, inbox / student.folder, symlinks=True)
        options = Options(submissions=inbox, jobs=1)
        cards = grade(assignment.folder, out=out, options=options).results
    card = cards[assignment.students.index(student)]
    tests = [
        (id, one.title, card.marks[id].points or 0, one.points, card.marks[id].message)
        for id, one in assignment.exercises.items()
        if isinstance(one, Exercise)
    ]
    notes = "\n".join(card.submission.sentences)
    return gradescope.results(notes or "Received.", tests)


def _who(assignment: Assignment, autograder: Path) -> Student | None:
    """By the Gradescope account if the roster knows it, or else by the notebook."""
    files = within_limits(files_in(autograder / gradescope.SUBMISSION))
    claims = [file.claimed_id for file in files]
    matches = (
        student
        for clue in filter(None, [*gradescope.submitters(autograder), *claims])
        for student in assignment.students
        if str(clue).casefold() in (student.id.casefold(), student.email.casefold())
    )
    return next(matches, None)


if __name__ == "__main__":
    home = Path(sys.argv[1])
    write_atomically(home / gradescope.RESULTS, json.dumps(results_for(home)))
