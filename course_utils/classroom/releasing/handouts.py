"""Releasing an assignment: a copy for each student, and a key for the grader."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_utils.checks.exercise import Exercise
from course_utils.checks.sets import ExerciseSet, find_set, load_set
from course_utils.classroom.assignment import RECORD, SETS, Assignment, Student
from course_utils.classroom.releasing.roster import read_roster
from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.common.options import option
from course_utils.course.notebooks import new_notebook, read_notebook, write_notebook
from course_utils.course.stubs import without_solutions


def release(
    lessons: Sequence[str],
    *,
    roster: Path,
    out: Path,
    title: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> list[Student]:
    """Write a copy of each exercise set for each student, and return those added.

    `lessons` are numbers, or paths of private sets. Run again with a longer roster
    to enrol someone late: nobody else's files or tasks change. `sheet` and
    `encoding` are needed only when the roster leaves them in doubt.
    """
    sets = _find_sets(lessons)
    students = read_roster(roster, sheet=sheet, encoding=encoding)
    assignment = _open_or_create(out, sets, title)
    enrolled = {student.id.casefold() for student in assignment.students}
    added = [student for student in students if student.id.casefold() not in enrolled]
    for student in added:
        assignment.enrol(student)
        for key, exercise_set in assignment.sets.items():
            path = out / "students" / student.folder / exercise_set.notebook.name
            if not path.exists():
                write_notebook(_handout(assignment, student, key), path)
    latest = {student.id: student for student in students}
    assignment.students = [latest.get(one.id, one) for one in assignment.students]
    assignment.save()
    return added


def _find_sets(lessons: Sequence[str]) -> list[ExerciseSet]:
    sets: dict[str, ExerciseSet] = {}
    for name in lessons:
        path = Path(name)
        if path.suffix in (".py", ".ipynb"):
            found = load_set(path.with_suffix(".py").resolve())
        else:
            found = find_set(name.partition("_")[0].zfill(2 if name.isdigit() else 0))
        _check_fit_for_release(found)
        if sets.setdefault(found.key, found).path != found.path:
            raise InputError(f"Two sets are called {found.key}. Rename one.")
    return [sets[key] for key in sorted(sets)]


def _check_fit_for_release(exercise_set: ExerciseSet) -> None:
    path = exercise_set.notebook
    if exercise_set.key.isdigit() and path.parent != content.SOLUTIONS:
        raise InputError(
            f"{path.name}: numbers are kept for the course's own sets. "
            "Start the name and the ids with a letter, as in hw1_loans.py and hw1.1."
        )
    if not path.is_file():
        raise InputError(
            f"{path} is missing. Put the worked notebook beside its checks."
        )
    stubs = without_solutions(read_notebook(path), exercise_set.key)
    text = "\n".join(cell.source for cell in stubs.cells)
    for one in exercise_set.exercises.values():
        if isinstance(one, Exercise) and one.variants and one.brief not in text:
            raise InputError(
                f"{path.name} lacks the sentence {one.brief!r}, which is replaced by "
                f"each student's version of {one.id}. Put it in the task as it is."
            )


def _open_or_create(
    out: Path, sets: list[ExerciseSet], title: str | None
) -> Assignment:
    stems = [one.path.stem for one in sets]
    if (out / RECORD).exists():
        assignment = Assignment.load(out)
        if assignment.stems != stems:
            raise InputError(
                f"{out} is already a release of {', '.join(assignment.stems)}. "
                f"Name the same lessons to add students, or give a new {option('out')}."
            )
        assignment.title = title or assignment.title
        return assignment
    # Frozen copies, so that upgrading the course cannot change a released task.
    for original in (path for one in sets for path in (one.path, one.notebook)):
        write_atomically(out / SETS / original.name, original.read_bytes())
    title = title or f"faircourse {' '.join(one.key for one in sets)}"
    assignment = Assignment(out, title, secrets.token_hex(16), stems)
    assignment.save()
    return assignment


def _handout(assignment: Assignment, student: Student, key: str) -> NotebookNode:
    make = {"code": new_code_cell, "markdown": new_markdown_cell}
    variants = assignment.variants[student.id]
    return new_notebook(
        [make[kind](source) for kind, source in assignment.cells_for(student, key)],
        set=key,
        release=assignment.id,
        student=student.id,
        variants={id: n for id, n in variants.items() if id.startswith(f"{key}.")},
    )
