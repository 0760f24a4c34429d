"""Building a lesson and its exercise set, and finding what is wrong with them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from course_utils.checks import flaws, tasks
from course_utils.checks.saved import check_file
from course_utils.checks.sets import ExerciseSet, load_set
from course_utils.common import recording
from course_utils.common.errors import InputError
from course_utils.course import drawings
from course_utils.course.cells import Label, label_of, tagged
from course_utils.course.delivery import files_of, lesson_page, notebooks_of
from course_utils.course.lab import own_environment
from course_utils.course.lessons import Course, Lesson, Practice, is_shipped
from course_utils.course.links import relinked
from course_utils.course.notebooks import new_notebook, read_notebook, write_notebook
from course_utils.course.stills import keep_stills
from course_utils.course.stubs import without_solutions
from course_utils.publish.decks import drift
from course_utils.publish.decks.script import read_drafts
from course_utils.quiz.in_lesson import store_stills
from course_utils.quiz.review import lesson_flaws

_PROSE_CHECKS = ("with checking_text(", "stated(", "claim(")


def build(lesson: Lesson, course: Course, *, run: bool = True) -> list[str]:
    """Store a lesson's outputs and complete its exercises. Return their faults."""
    faults = list(_build_lesson(lesson, course, run))
    for practice in lesson.practice:
        faults += build_practice(practice, course)
    if lesson.slides:
        faults += drift.faults(read_drafts(lesson.slides), lesson_page(lesson, course))
    return [*faults, *lesson_flaws(lesson, course), *_dead_links(lesson, course)]


def build_practice(practice: Practice, course: Course) -> list[str]:
    """Complete a lesson's exercises or its lab. Return their faults."""
    if not practice.checks:
        return [f"{practice.notebook.with_suffix('.py')}, its checks, is missing."]
    exercise_set = load_set(practice.checks)
    stubs = build_exercises(exercise_set)
    if is_shipped(practice.key):
        write_notebook(stubs, course.root / "exercises" / practice.filename)
    return list(_misfits(stubs, exercise_set)) or _unsound(exercise_set)


def build_exercises(exercise_set: ExerciseSet) -> NotebookNode:
    """Label and complete the worked notebook in place, and return what learners get."""
    cells = tasks.labelled_cells(
        read_notebook(exercise_set.notebook).cells, exercise_set
    )
    points = {one.id: one.points for one in exercise_set.checked}
    cells = tasks.filled_in(cells, exercise_set, {})
    solved = new_notebook(cells, set=exercise_set.key, points=points)
    for cell in solved.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    write_notebook(solved, exercise_set.notebook)
    return without_solutions(solved, exercise_set.key)


def _build_lesson(lesson: Lesson, course: Course, run: bool) -> Iterator[str]:
    before = lesson.notebook.read_bytes()
    # A lecturer's file keeps its answers, and gets its links when it is delivered.
    source = (
        lesson_page(lesson, course)
        if lesson.shipped
        else read_notebook(lesson.notebook)
    )
    notebook = new_notebook(source.cells, lesson=lesson.number)
    notebook.metadata = source.metadata | notebook.metadata
    for cell in notebook.cells:
        if any(line.startswith(_PROSE_CHECKS) for line in cell.source.splitlines()):
            _fold(cell)
    if run:
        _execute(notebook, lesson.notebook)
    store_stills(notebook.cells, lesson)
    if lesson.notebook.read_bytes() != before:
        raise InputError(f"{lesson.notebook} was saved while it ran. Build it again.")
    if run:
        drawings.move_out(notebook, lesson)
    write_notebook(notebook, lesson.notebook)
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", ()):
            if output.output_type == "error" and not tagged(cell, "raises-exception"):
                yield f"Cell {number} raises {output.ename}: {output.evalue}"


def _fold(cell: NotebookNode) -> None:
    if cell.cell_type == "code" and not tagged(cell, "prose-check"):
        cell.metadata.setdefault("tags", []).append("prose-check")
        cell.metadata["jupyter"] = {"source_hidden": True}


def _execute(notebook: NotebookNode, path: Path) -> None:
    client = NotebookClient(
        notebook,
        allow_errors=True,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
        extra_arguments=["--log-level=ERROR"],
    )
    language = notebook.metadata.language_info
    environment = own_environment() | {recording.SWITCH: "1"}
    try:
        client.execute(cwd=path.parent, env=environment)
    except DeadKernelError:
        raise InputError(
            f"Python crashed while running {path}. Try it by hand."
        ) from None
    notebook.metadata.language_info = language  # without this machine's version
    for cell in notebook.cells:
        if cell.cell_type == "code":
            keep_stills(cell)
            for output in cell.outputs:
                if "image/png" in output.get("data", {}):
                    output.data.pop("text/html", None)  # the same picture again


def _misfits(stubs: NotebookNode, exercise_set: ExerciseSet) -> Iterator[str]:
    """Where the notebook and its Python file disagree on what the exercises are."""
    found = Counter(filter(None, map(label_of, stubs.cells)))
    for id in sorted(
        {label.exercise for label in found} - exercise_set.exercises.keys()
    ):
        yield f"{id} is in the notebook, and not in {exercise_set.path.name}."
    for id, exercise in exercise_set.exercises.items():
        if found[Label(id, "task")] != 1:
            yield f"{id} needs one Markdown cell that starts with `## {id}`."
        elif not found[Label(id, "answer")]:
            yield f"{id} has no answer between BEGIN SOLUTION and END SOLUTION."
        elif exercise in exercise_set.checked and not found[Label(id, "check")]:
            yield f'{id} needs a cell that holds only check("{id}").'
    yield from tasks.missing_briefs(stubs.cells, exercise_set)


def _unsound(exercise_set: ExerciseSet) -> list[str]:
    """Worked answers that fail, and checks that miss a mistake or pass a constant."""
    faults = []
    for exercise in exercise_set.checked:
        try:
            faults += flaws(exercise, seeds=range(2))
        except Exception as error:  # the author's own code, which may raise anything
            return [f"The check of {exercise.id} raises {error!r}."]
    unsolved = (one for one in check_file(exercise_set.notebook) if one.unsolved)
    return faults + [f"The worked answer fails: {verdict}" for verdict in unsolved]


def _dead_links(lesson: Lesson, course: Course) -> list[str]:
    delivered = notebooks_of(course)
    there = {*delivered, *files_of(course)}
    dead = []

    def note(path: str, target: str, anchor: str) -> None:
        if path not in there:
            dead.append(f"Learners will not have {target}. List it under `files`.")

    pages = [f"exercises/{one.filename}" for one in lesson.practice]
    for page in (f"notebooks/{lesson.filename}", *pages):
        for cell in delivered[page].cells:
            if cell.cell_type == "markdown":
                relinked(cell.source, page, note)
    return dead
