"""What `faircourse check` does with one notebook file."""

from collections import Counter
from pathlib import Path

from nbformat import NotebookNode

from course_utils.checks.exercise import Written
from course_utils.checks.judge import manual
from course_utils.checks.marking import CHECK_CALL, mark_notebook
from course_utils.checks.sets import ExerciseSet, find_set
from course_utils.checks.verdict import Verdict
from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.course.notebooks import fingerprint, parse_work, read_notebook
from course_utils.execution.session import Session


def check_file(path: Path, seconds: float | None = None) -> list[Verdict]:
    """Run a saved notebook afresh and judge its answers. The file is only read."""
    if not path.is_file():
        raise InputError(f"There is no notebook at {path}. Check the name and folder.")
    notebook = parse_work(path.read_bytes(), str(path))
    key = set_key(notebook)
    if key is None:
        raise InputError(
            f"{path} holds no exercises. Give a notebook from the exercises folder."
        )
    exercise_set = find_set(key)
    exercises = exercise_set.in_variants(_variants(notebook))
    if _untouched(notebook, exercise_set):
        return [
            manual(one)
            if isinstance(one, Written)
            else Verdict.of(one, "unattempted", f"Write `{one.name}`, then save.")
            for one in exercises
        ]
    with Session.in_folder(path.parent, seconds) as session:
        return mark_notebook(notebook, exercises, session)


def set_key(notebook: NotebookNode) -> str | None:
    """Which set a notebook belongs to: by its metadata, or else by its check cells."""
    if isinstance(key := notebook.metadata.faircourse.get("set"), str):
        return key
    keys = Counter(
        call[1].partition(".")[0]
        for cell in notebook.cells
        for call in CHECK_CALL.finditer(cell.source)
    )
    return max(keys, key=keys.__getitem__, default=None)


def _variants(notebook: NotebookNode) -> dict[str, int]:
    """Which version of each task this copy has, by its metadata or its check cells."""
    in_cells = {
        call[1]: int(call[2])
        for cell in notebook.cells
        for call in CHECK_CALL.finditer(cell.source)
        if call[2]
    }
    recorded = notebook.metadata.faircourse.get("variants")
    return in_cells | recorded if isinstance(recorded, dict) else in_cells


def _untouched(notebook: NotebookNode, exercise_set: ExerciseSet) -> bool:
    """Most of a new learner's notebooks are, and need not be run."""
    shipped = content.EXERCISES / exercise_set.notebook.name
    return shipped.is_file() and fingerprint(read_notebook(shipped)) == fingerprint(
        notebook
    )
