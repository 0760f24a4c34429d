"""What `faircourse check` does with one notebook file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode

from course_utils.checks.exercise import Exercise, Written
from course_utils.checks.judge import manual
from course_utils.checks.marking import mark_notebook
from course_utils.checks.own_tasks import variant_for
from course_utils.checks.public_cases import as_far_as_known, carried_in, stand_in
from course_utils.checks.sets import ExerciseSet, NoSuchSet, find_set
from course_utils.checks.verdict import Verdict
from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.course import recovery
from course_utils.course.notebooks import fingerprint, parse_work, saved_fingerprint
from course_utils.course.record import versions_delivered
from course_utils.execution.session import Session


def check_file(path: Path, seconds: float | None = None) -> list[Verdict]:
    """Run a saved notebook afresh and judge its answers. The file is only read.

    A private set is judged by the public cases in its handout, and has no verdict
    where those cannot tell.
    """
    if not path.is_file():
        raise InputError(f"There is no notebook at {path}. Check the name and folder.")
    notebook = parse_work(path.read_bytes(), str(path))
    key = recovery.set_key(notebook)
    if key is None:
        raise InputError(
            f"{path} holds no exercises. Give a notebook from the exercises folder."
        )
    try:
        exercise_set = find_set(key, near=path.parent)
    except NoSuchSet:
        if notebook.metadata.faircourse.get("private"):
            return _check_publicly(notebook, path, seconds)
        raise
    counts = {one.id: len(one.variants) for one in exercise_set.checked if one.variants}
    variants = _signed_for(notebook, counts, path) or recovery.variants_of(notebook)
    exercises = exercise_set.in_variants(variants)
    if _untouched(notebook, path, exercise_set):
        return [
            manual(one)
            if isinstance(one, Written)
            else Verdict.of(one, "unattempted", f"Write `{one.name}`, then save.")
            for one in exercises
        ]
    return _run(notebook, exercises, path, seconds, exercise_set.stubs)


def _check_publicly(
    notebook: NotebookNode, path: Path, seconds: float | None
) -> list[Verdict]:
    carried = carried_in("\n".join(cell.source for cell in notebook.cells), str(path))
    several = {id: len(own) for id, own in carried.items() if len(own) > 1}
    variants = _signed_for(notebook, several, path) or {}
    parts = {id: own[variants.get(id, 1) - 1] for id, own in carried.items()}
    exercises = [stand_in(one) for one in parts.values() if "unchecked" not in one]
    tried = _run(notebook, exercises, path, seconds, {}) if exercises else []
    verdicts = list(filter(None, (as_far_as_known(v, parts[v.id]) for v in tried)))
    if verdicts and (rest := sorted(parts.keys() - {one.id for one in verdicts})):
        note(f"{path}: left out, and checked when you hand it in: {', '.join(rest)}.")
    return verdicts


def _run(
    notebook: NotebookNode,
    exercises: Sequence[Exercise | Written],
    path: Path,
    seconds: float | None,
    stubs: Mapping[str, str],
) -> list[Verdict]:
    with Session.in_folder(path.parent, seconds) as session:
        verdicts = mark_notebook(notebook, exercises, session, stubs=stubs)
    for sentence in session.notes:
        note(f"{path}: {sentence}")
    return verdicts


def _signed_for(
    notebook: NotebookNode, counts: Mapping[str, int], path: Path
) -> dict[str, int] | None:
    """The variants of whoever has signed in, given how many each exercise has."""
    if not (signature := recovery.signed_in(notebook)):
        return None
    who, release = signature
    if not who:
        raise InputError(f"{path} has no id. Type yours after STUDENT_ID, and save.")
    return {id: variant_for(release, who, id, count) for id, count in counts.items()}


def _untouched(notebook: NotebookNode, path: Path, exercise_set: ExerciseSet) -> bool:
    """Most of a new learner's notebooks are, and need not be run."""
    delivered = versions_delivered(path.resolve().parent.parent)
    versions: list[str | None] = [*delivered.get(f"exercises/{path.name}", ())]
    if (shipped := content.EXERCISES / exercise_set.notebook.name).is_file():
        versions.append(saved_fingerprint(shipped))
    return fingerprint(notebook) in versions
