"""A student's page: each task as they had it, their answer, and every point."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode

from course_utils.checks.exercise import Exercise
from course_utils.checks.marking import defines
from course_utils.checks.messages import paragraph
from course_utils.classroom.assignment import Assignment, Student
from course_utils.classroom.marking.marks import Mark, as_text
from course_utils.classroom.marking.scorecards import Scorecard
from course_utils.classroom.returning.answers import laid_out
from course_utils.classroom.returning.class_report import write_class_report
from course_utils.classroom.returning.markup import rendered, with_code
from course_utils.classroom.returning.names import team_called
from course_utils.common.files import write_atomically
from course_utils.common.legibility import legible
from course_utils.course.cells import Label, label_of
from course_utils.course.links import relinked
from course_utils.report.pages import render

_MOST_CODE = 20_000  # characters of one answer


def write_feedback(
    assignment: Assignment,
    cards: Sequence[Scorecard],
    unmatched: Sequence[str],
    warnings: Sequence[str],
    out: Path,
    pages: "FeedbackPages | None" = None,
) -> None:
    """Write each student's page, and the class report."""
    pages = pages or FeedbackPages(assignment)
    for card in cards:
        name = f"{card.submission.student.folder}.html"
        write_atomically(out / "feedback" / name, pages.page(card))
    write_class_report(assignment, cards, unmatched, warnings, out)


@dataclass
class FeedbackPages:
    """One run's pages. Each is rendered once, for a zip and for the folder."""

    assignment: Assignment
    _pages: dict[tuple[str, bool], str] = field(default_factory=dict)
    _tasks: dict[tuple[str, int], Markup] = field(default_factory=dict)

    def page(self, card: Scorecard) -> str:
        key = card.submission.student.id, card.of_team is None
        if key not in self._pages:
            self._pages[key] = self._render(card)
        return self._pages[key]

    def _render(self, card: Scorecard) -> str:
        assignment, submission = self.assignment, card.submission
        works = submission.works
        cells = {key: work.notebook().cells for key, work in works.items()}
        return render(
            "feedback.html",
            title=f"{assignment.title}: feedback",
            result=card,
            exercises=assignment.exercises,
            tasks={id: self._task(submission.student, id) for id in card.marks},
            code={
                one.id: _code_of(one, cells[key])
                for key in works
                for one in assignment.sets[key].checked
            },
            written={one.question: one for w in works.values() for one in w.answers},
            sections=assignment.sections,
            possible=assignment.possible,
            as_text=as_text,
            team_called=team_called,
            laid_out=laid_out,
            message_of=_message,
        )

    def _task(self, student: Student, id: str) -> Markup:
        variant = self.assignment.variants[student.id].get(id, 0)
        if (id, variant) not in self._tasks:
            cells = self.assignment.tasks({id: variant}, id.partition(".")[0])
            wanted = (Label(id, "task"), Label(id, "brief"))
            text = "\n\n".join(c.source for c in cells if label_of(c) in wanted)
            _heading, _, body = text.partition("\n")
            self._tasks[id, variant] = rendered(relinked(body, "", lambda *_: None))
        return self._tasks[id, variant]


def _code_of(exercise: Exercise, cells: list[NotebookNode]) -> str:
    """The last cell that defines the answer, or else the cell that was meant for it."""
    own = [cell for cell in cells if defines(cell.source, exercise)] or [
        cell for cell in cells if label_of(cell) == Label(exercise.id, "answer")
    ]
    code = legible(own[-1].source) if own else ""
    return code if len(code) <= _MOST_CODE else f"{code[:_MOST_CODE]}\n[and more]"


def _message(mark: Mark) -> Markup:
    """A notebook's advice on what to run next is of no use once it is handed in."""
    blocks = filter(None, mark.message.split("\n\n"))
    if mark.status == "unattempted":
        blocks = filter(lambda one: one.startswith("Cell "), blocks)
    return Markup("\n").join(map(_reflowed, blocks))


def _reflowed(block: str) -> Markup:
    """Sentences were wrapped for a terminal. Inputs and errors keep their lines."""
    line = re.sub(r"(?<=\w-)\n", "", block).replace("\n", " ")
    if block.startswith(" ") or block not in (line, paragraph(line)):
        return Markup("<pre>{}</pre>").format(textwrap.dedent(block))
    return Markup('<p class="comment">{}</p>').format(with_code(line))
