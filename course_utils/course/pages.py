"""The contents page, and the links that end each lesson."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from course_utils.common.errors import InputError
from course_utils.course.course_file import shipped_course
from course_utils.course.lessons import CONTENTS, OPENING, REFERENCE, Course, Lesson
from course_utils.course.notebooks import (
    fingerprint,
    new_cell,
    new_notebook,
    saved_fingerprint,
    write_notebook,
)
from course_utils.course.progress import Standing, standings
from course_utils.course.record import course_of, folder_around

__all__ = ["show_progress"]

_WELCOME = """\
Models help to decide who gets a loan, a follow-up visit or bail. This course \
teaches you to measure whom they fail, to say how sure you are, and to judge \
what a repair costs. You need some pandas and a first meeting with scikit-learn."""

_PROGRESS_CELL = """\
from course_utils.course.pages import show_progress

show_progress()  # Save your exercises, then run this to bring it up to date."""

_STALE = (
    "\\* Checked by another version of the course. To confirm these points, run "
    "`faircourse check`, or run the notebook and save it."
)
_BAR = 10


def as_text(words: str) -> str:
    r"""Escape what Markdown would read as markup.

    >>> print(as_text("Costs | <benefits>"))
    Costs \| \<benefits\>
    """
    return re.sub(r"[\\`*_\[\]<>|$&]", r"\\\g<0>", words)


def contents_page(
    begun: Sequence[Standing] = (), course: Course | None = None
) -> NotebookNode:
    course = course or shipped_course()
    report = {"text/markdown": progress_report(begun, course)}
    shown = {"output_type": "display_data", "data": report, "metadata": {}}
    progress = new_cell("code", _PROGRESS_CELL, execution_count=1, outputs=[shown])
    welcome, *lists = (new_cell("markdown", text) for text in _sections(course))
    return new_notebook([welcome, progress, *lists])


def refresh_contents(folder: Path) -> None:
    """Put a learner's progress on their contents page, unless they have edited it."""
    page = contents_page(standings(folder), course_of(folder))
    if saved_fingerprint(path := folder / "notebooks" / CONTENTS) == fingerprint(page):
        write_notebook(page, path)


def show_progress() -> None:
    """Show your points in the saved exercise notebooks, and what comes next."""
    from IPython.display import Markdown, display

    folder = folder_around(Path.cwd()) or Path.cwd().parent
    try:
        display(Markdown(progress_report(standings(folder), course_of(folder))))
    except InputError as error:
        print(error)


def progress_report(begun: Sequence[Standing], course: Course | None = None) -> str:
    """Markdown for the sets begun, which are given with the latest last."""
    course = course or shipped_course()
    if not begun:
        return (
            f"**Next:** [Start here]({OPENING}), which takes ten minutes, then "
            f"{_link(course.lessons[0])}. Your points will appear here."
        )
    in_order = sorted(
        begun, key=lambda one: (course.lessons.index(one.lesson), one.is_lab)
    )
    header = ["| Exercises | Progress | Points | To do |", "|:--|:--|--:|:--|"]
    table = "\n".join([*header, *map(_progress_row, in_order)])
    notes = [_STALE] if any(standing.stale for standing in begun) else []
    return "\n\n".join([f"**Next:** {_next_step(begun, course)}", table, *notes])


def _progress_row(standing: Standing) -> str:
    possible = sum(standing.points.values())
    filled, star = _BAR * standing.earned // possible, " \\*" * standing.stale
    lab = ": lab" * standing.is_lab
    return (
        f"| {_link(standing.lesson, _notebook_url(standing))}{lab}{star} "
        f"| {'●' * filled}{'○' * (_BAR - filled)} | {standing.earned} of {possible} "
        f"| {', '.join(standing.unsolved) or 'Done'} |"
    )


def _next_step(begun: Sequence[Standing], course: Course) -> str:
    """Finish the latest set, else go on from it, else go back for what was skipped."""
    by_lesson = {standing.lesson: standing for standing in begun if not standing.is_lab}
    if begun[-1].is_lab and (steps := begun[-1].unsolved):
        return f"[step {steps[0]}]({_notebook_url(begun[-1])}) of your lab."
    latest = begun[-1].lesson
    with_checks = (lesson for lesson in course.lessons if lesson.checks)
    for lesson in (latest, *course.after(latest), *with_checks):
        if lesson not in by_lesson:
            return f"{_link(lesson)}. {as_text(lesson.question)}"
        if unsolved := by_lesson[lesson].unsolved:
            exercise = f"[exercise {unsolved[0]}]({_notebook_url(by_lesson[lesson])})"
            return f"{exercise}, which goes with {_link(lesson)}."
    return "nothing: every checked exercise passes."


def _notebook_url(standing: Standing) -> str:
    return f"../exercises/{quote(standing.notebook.name)}"


def _sections(course: Course) -> list[str]:
    pages = (f"[{title}]({name})" for name, title in REFERENCE.items())
    return [
        f"# {as_text(course.title)}\n\n{_WELCOME}",
        *(
            f"## {as_text(part.heading)}\n\n{_table(part.lessons)}"
            for part in course.parts
        ),
        f"## Look up\n\n[How the course works]({OPENING}) · {' · '.join(pages)}",
    ]


def _table(lessons: Iterable[Lesson]) -> str:
    rows = [
        f"| {_link(lesson)} | {as_text(lesson.question)} | {lesson.minutes or ''} "
        + "|"
        + " ·".join(
            f" [{one.kind.title()}](../exercises/{one.filename})"
            for one in lesson.practice
        )
        + " |"
        for lesson in lessons
    ]
    header = ["| Lesson | Question | Minutes | Practice |", "|:--|:--|--:|:--|"]
    return "\n".join([*header, *rows])


def _link(lesson: Lesson, address: str = "") -> str:
    return f"[{lesson.number} {as_text(lesson.title)}]({address or lesson.filename})"


def first_links(course: Course) -> str:
    """Where to go after the opening notebook."""
    return _links([], course.lessons)


def onward_links(lesson: Lesson, course: Course | None = None) -> str:
    """Where to go after a lesson."""
    sets = ", then ".join(
        f"[{one.kind} {lesson.number}](../exercises/{one.filename})"
        for one in lesson.practice
    )
    practise = [f"**Practise:** {sets}"] if sets else []
    return _links(practise, (course or shipped_course()).after(lesson))


def _links(first: list[str], later: list[Lesson]) -> str:
    following = [f"**Next:** {_link(lesson)}" for lesson in later[:1]]
    return "---\n\n" + " · ".join([*first, *following, f"[Contents]({CONTENTS})"])
