"""A Gradescope autograder: the bundle to upload, and what runs inside it."""

import io
import json
import shutil
import sys
import tempfile
import zipfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from course_utils.checks.exercise import Exercise
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.downloads import files_in
from course_utils.classroom.grading import Options, grade
from course_utils.classroom.roster import Student
from course_utils.classroom.sandbox import PACKAGE
from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.course.notebooks import parse_work

_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
# The base image's Python may be too old for the course.
python3 -m pip install --target uv uv
uv/bin/uv venv --python 3.11 /autograder/venv
uv/bin/uv pip install --python /autograder/venv -r requirements.txt -c constraints.txt
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
export PYTHONPATH="$PWD/source"
exec venv/bin/python -m course_utils.classroom.gradescope "$PWD"
"""


def write_bundle(release: Path) -> Path:
    """Pack the key and this version of the course into key/gradescope.zip."""
    path = release / "key" / "gradescope.zip"
    needs = [
        line for line in metadata.requires("faircourse") or () if "extra" not in line
    ]
    trees = {
        "course_utils": PACKAGE,
        "data": content.DATA,
        "release/key": release / "key",
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, script in (("setup.sh", _SETUP), ("run_autograder", _RUN)):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16
            bundle.writestr(entry, script)
        bundle.writestr("requirements.txt", "\n".join(needs) + "\n")
        bundle.write(content.PINS, "constraints.txt")
        for prefix, tree in trees.items():
            for file in sorted(tree.rglob("*")):
                inner = file.relative_to(tree)
                if file != path and not {"__pycache__", "_content"} & set(inner.parts):
                    bundle.write(file, f"{prefix}/{inner.as_posix()}")
    write_atomically(path, buffer.getvalue())
    return path


def results_for(autograder: Path) -> dict[str, Any]:
    """Grade the one submission in Gradescope's folder, as results.json wants it."""
    release = autograder / "source" / "release"
    assignment = Assignment.load(release)
    student = _who(assignment, autograder)
    if student is None:
        advice = "This is not a notebook that was handed out. Submit your own copy."
        return {"score": 0, "output": advice}
    with tempfile.TemporaryDirectory() as scratch:
        inbox = Path(scratch, "inbox")
        shutil.copytree(
            autograder / "submission", inbox / student.folder, symlinks=True
        )
        graded = grade(
            release,
            out=Path(scratch, "out"),
            options=Options(submissions=inbox, jobs=1),
        )
    (result,) = (one for one in graded.results if one.submission.student == student)
    return {
        "output": "\n".join(note for _, note in result.submission.remarks)
        or "Received.",
        "tests": [
            {
                "number": id,
                "name": exercise.title,
                "score": result.marks[id].points or 0,
                "max_score": exercise.points,
                "output": result.marks[id].message,
                # A failure shows an input and its answer, and resubmitting is free.
                "visibility": "after_published",
            }
            for id, exercise in assignment.exercises.items()
            if isinstance(exercise, Exercise)
        ],
    }


def _who(assignment: Assignment, autograder: Path) -> Student | None:
    """By the Gradescope account if the roster knows it, or else by the notebook."""
    users = json.loads((autograder / "submission_metadata.json").read_bytes())["users"]
    clues = [user.get(field) for user in users for field in ("sid", "email")]
    for file in files_in(autograder / "submission"):
        with suppress(InputError):
            clues.append(
                parse_work(file.raw or b"", "").metadata.faircourse.get("student")
            )
    matches = (
        student
        for clue in filter(None, clues)
        for student in assignment.students
        if str(clue).casefold() in (student.id.casefold(), student.email.casefold())
    )
    return next(matches, None)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write_atomically(
        folder / "results" / "results.json", json.dumps(results_for(folder))
    )
