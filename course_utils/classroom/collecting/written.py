"""Finding written answers in a notebook, however its cells were rearranged."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from nbformat import NotebookNode

from course_utils.checks.exercise import Written
from course_utils.classroom.assignment import Assignment, Student
from course_utils.course.cells import label_of
from course_utils.course.recovery import anchor

_NOT_FOUND = "(The question's heading is gone from this notebook: ask the lecturer.)"
_MOST_CHARACTERS = 30_000  # a spreadsheet's cell holds 32,767


@dataclass(frozen=True)
class WrittenAnswer:
    """An answer with no name in it. `code` hashes its author, then its text."""

    question: str
    code: str
    text: str
    found: bool


def answers_in(
    notebook: NotebookNode, assignment: Assignment, student: Student, key: str
) -> Iterator[WrittenAnswer]:
    handed_out = [cell.source for cell in assignment.cells_for(student, key)]
    for id, question in assignment.sets[key].exercises.items():
        if isinstance(question, Written):
            typed = added_under(id, notebook.cells, handed_out)
            text = without_name(_NOT_FOUND if typed is None else typed, student)
            text = text[:_MOST_CHARACTERS]
            author = assignment.draw("author", student.id, id)[:10]
            code = f"w{author}-{assignment.draw('answer', text)[:4]}"
            yield WrittenAnswer(id, code, text, found=typed is not None)


def added_under(
    question: str, cells: Sequence[NotebookNode], handed_out: Iterable[str]
) -> str | None:
    """Return every line added under a question, or None if its place is gone.

    A cell belongs to the exercise in its label, or else to that of the cell above.
    """
    given = {line.strip() for source in handed_out for line in source.splitlines()}
    given.discard("")
    has_labels = any(map(label_of, cells))
    current, added = None, None
    for cell in cells:
        label = label_of(cell)
        for line in [*cell.source.splitlines(), ""]:
            # A line of the handout is in another's cell if cells were merged or copied.
            if line.strip() in given or not has_labels:
                label = anchor(line, question.partition(".")[0]) or label
            current = label.exercise if label else current
            if current == question:
                added = added or []
                if line.strip() not in given and not line.startswith("hint("):
                    added.append(line)
    if added is None:
        return None
    return re.sub(r"\n{3,}", "\n\n", "\n".join(added)).strip()


def without_name(answer: str, student: Student) -> str:
    """Hide a signature. Single words stay, since Will and May are also verbs."""
    words = student.name.replace(",", " ").split()
    orders = [words[i:] + words[:i] for i in range(len(words))]
    names = [r"[,\s]+".join(map(re.escape, order)) for order in orders]
    names += [re.escape(one) for one in (student.id, student.email) if len(one) > 3]
    pattern = rf"\b(?:{'|'.join(names)})\b"
    return re.sub(pattern, "[name]", answer, flags=re.I) if names else answer
