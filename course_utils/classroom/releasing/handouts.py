"""Releasing an assignment: a copy for each student, and a key for the grader."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_utils.checks.public_cases import public_part
from course_utils.checks.sets import ExerciseSet, find_set, load_set
from course_utils.checks.tasks import missing_briefs
from course_utils.classroom.assignment import (
    PUBLIC,
    RECORD,
    SETS,
    Assignment,
    Student,
    whole_id,
)
from course_utils.classroom.releasing.roster import Columns, read_roster
from course_utils.classroom.turns import taking_turns
from course_utils.common import content, stores
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.common.notes import note
from course_utils.common.options import option
from course_utils.course.lessons import FIRST_OWN_NUMBER, Course, is_shipped, number_in
from course_utils.course.notebooks import new_notebook, read_notebook, write_notebook
from course_utils.course.stubs import without_solutions
from course_utils.hosted.source import checked_source


def release(
    lessons: Sequence[str],
    *,
    roster: Path,
    out: Path,
    title: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    course: Course | None = None,
    id_column: str | None = None,
    name_columns: Sequence[str] = (),
    email_column: str | None = None,
    teams: str | None = None,
    variants: bool = True,
    one_file: bool = False,
    instant_feedback: bool = True,
    source: str | None = None,
) -> list[Student]:
    """Write a copy of each exercise set for each student, and return those added.

    `lessons` are numbers, in `course` if one is given, or paths of private sets. Run
    again with a longer roster to enrol someone late: nobody else's files or tasks
    change. `sheet`, `encoding` and the columns are needed only when the roster leaves
    them in doubt. `teams` is its column of teams. Without `variants`, everyone gets
    the public tasks. `one_file` writes a notebook of each set that serves everyone.
    With `instant_feedback`, a private set's notebooks carry public cases and hints.
    With `source`, a git or wheel URL, each starts with a cell that installs the course.
    """
    source = "" if source is None else checked_source(source)
    sets = _find_sets(lessons, course)
    columns = Columns(id_column, tuple(name_columns), email_column, teams)
    students = read_roster(roster, sheet=sheet, encoding=encoding, columns=columns)
    with taking_turns(out):
        assignment = _open_or_create(out, sets, title, variants, one_file, source)
        if instant_feedback and not assignment.students:
            _write_public_cases(assignment)
        if not teams and any(one.team for one in assignment.students):
            raise InputError(
                f"{out} is a release to teams. Give {option('teams')} again."
            )
        added = _enrol(assignment, students)
        for path, student, key in _handouts_due(assignment, added):
            if not path.exists():
                write_notebook(_handout(assignment, student, key), path)
        assignment.save()
    return added


def _enrol(assignment: Assignment, roster: Sequence[Student]) -> list[Student]:
    """Return those added. The others' details are updated, bar their id and folder."""
    listed = {student.id.casefold(): student for student in roster}
    for at, one in enumerate(assignment.students):
        id = one.id.casefold()
        if latest := listed.pop(id, None) or listed.pop(whole_id(id), None):
            if latest.team.casefold() != one.team.casefold():
                team = f"team {one.team!r}" if one.team else "a student with no team"
                raise InputError(
                    f"{one.name} already has the tasks of {team}. Put that back in the "
                    f"roster, or give a new {option('out')}."
                )
            latest = replace(latest, team=one.team)
            assignment.students[at] = replace(latest, id=one.id, folder=one.folder)
    teams = {one.team.casefold(): one.team for one in assignment.students}
    added = [
        replace(one, team=teams.get(one.team.casefold(), one.team))
        for one in listed.values()
    ]
    for student in added:
        assignment.enrol(student)
    return added


def _find_sets(lessons: Sequence[str], course: Course | None) -> list[ExerciseSet]:
    sets: dict[str, ExerciseSet] = {}
    for name in lessons:
        path = Path(name)
        if path.suffix in (".py", ".ipynb"):
            found = load_set(path.with_suffix(".py").resolve())
        elif not (course and number_in(name).isdecimal()):
            found = find_set(number_in(name))
        elif checks := course.lesson(name).checks:
            found = load_set(checks)
        else:
            raise InputError(f"Lesson {name} has no checks in {course.file.parent}.")
        _check_fit_for_release(found)
        if sets.setdefault(found.key, found).path != found.path:
            raise InputError(f"Two sets are called {found.key}. Rename one.")
    return [sets[key] for key in sorted(sets)]


def _check_fit_for_release(exercise_set: ExerciseSet) -> None:
    path = exercise_set.notebook
    if is_shipped(exercise_set.key) and path.parent != content.SOLUTIONS:
        raise InputError(
            f"{path.name}: numbers below {FIRST_OWN_NUMBER} are kept for the shipped "
            "sets. Use a higher one, or a letter, as in hw1_loans.py and hw1.1."
        )
    if not path.is_file():
        raise InputError(
            f"{path} is missing. Put the worked notebook beside its checks."
        )
    stubs = without_solutions(read_notebook(path), exercise_set.key)
    if missing := missing_briefs(stubs.cells, exercise_set):
        raise InputError(missing[0])


def _open_or_create(
    out: Path,
    sets: list[ExerciseSet],
    title: str | None,
    varied: bool,
    one_file: bool,
    source: str,
) -> Assignment:
    stems = [one.path.stem for one in sets]
    if (out / RECORD).exists():
        assignment = Assignment.load(out)
        if assignment.stems != stems:
            raise InputError(
                f"{out} is already a release of {', '.join(assignment.stems)}. "
                f"Name the same lessons to add students, or give a new {option('out')}."
            )
        if (assignment.varied and not varied) or one_file > assignment.one_file:
            raise InputError(
                f"{out} was released in another way, and students may have its tasks. "
                f"To add students, repeat that command; or give a new {option('out')}."
            )
        if source and source != assignment.source:
            was = assignment.source or "nowhere"
            raise InputError(
                f"The notebooks of {out} install from {was}, and students may have "
                f"them. For another {option('source')}, give a new {option('out')}."
            )
        assignment.title = title or assignment.title
        return assignment
    # Frozen copies, so that upgrading the course cannot change a released task.
    for original in (path for one in sets for path in (one.path, one.notebook)):
        write_atomically(out / SETS / original.name, original.read_bytes())
    title = title or f"faircourse {' '.join(one.key for one in sets)}"
    assignment = Assignment(
        out,
        title,
        secrets.token_hex(16),
        stems,
        varied=varied,
        one_file=one_file,
        source=source,
    )
    assignment.save()
    return assignment


def _write_public_cases(assignment: Assignment) -> None:
    """They are stored, so that later handouts are the same under any libraries."""
    sets = {}
    for key in (key for key in assignment.sets if not is_shipped(key)):
        seed = int(assignment.draw("public cases", key)[:32], 16)
        sets[key] = {
            id: [public_part(v, seed) for v in (one, *getattr(one, "variants", ()))]
            for id, one in assignment.sets[key].exercises.items()
        }
        for id, (first, *_) in sets[key].items():
            if why := first.get("unchecked"):
                note(f"{id} gives hints but no instant check, because {why}.")
    if sets:
        stores.save(assignment.folder / PUBLIC, {"sets": sets})


def _handouts_due(
    assignment: Assignment, added: Sequence[Student]
) -> Iterator[tuple[Path, Student, str]]:
    for key, one in assignment.sets.items():
        if assignment.one_file:
            path = assignment.folder / "handout" / one.notebook.name
            yield path, assignment.students[0], key
            continue
        for student in added:
            folder = assignment.folder / "students" / student.folder
            yield folder / one.notebook.name, student, key


def _handout(assignment: Assignment, student: Student, key: str) -> NotebookNode:
    variants = assignment.variants[student.id]
    own: dict[str, Any] = {
        "student": student.id,
        "variants": {id: n for id, n in variants.items() if id.startswith(f"{key}.")},
    }
    return new_notebook(
        assignment.cells_for(student, key),
        set=key,
        private=not is_shipped(key),
        release=assignment.id,
        **({} if assignment.one_file else own),
    )
