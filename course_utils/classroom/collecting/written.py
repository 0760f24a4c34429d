"""Finding written answers in a notebook, however its cells were rearranged.

Where it is in doubt whether something belongs to an answer, the marker is shown it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_utils.checks.exercise import Written
from course_utils.classroom.assignment import Assignment, Student
from course_utils.classroom.collecting.exhibits import Exhibits
from course_utils.classroom.collecting.reports import Report, digest_of
from course_utils.course.cells import Label, label_of
from course_utils.course.notebooks import new_cell
from course_utils.course.recovery import anchor, answer_as_in_0_2
from course_utils.course.stubs import ANSWER_PROMPT

_NOT_FOUND = "(The question's heading is gone from this notebook: ask the lecturer.)"
_HINT = re.compile(r"""hint\(["'][\w.-]+["']\)""")


@dataclass(frozen=True)
class Script:
    """A notebook, its cells as saved with their outputs, and the files around it."""

    notebook: NotebookNode
    saved_cells: Sequence[Mapping[str, Any]]
    files: Mapping[str, Path]
    folder: str
    inherited: bool  # 0.2 put its answers on sheets


@dataclass(frozen=True)
class WrittenAnswer:
    """An answer with no name in it. `code` hashes its author, then its content.

    `doubt` says why the sheet or the page may not have all of it. `markdown` is the
    answer to render: code and outputs are fenced, and "[Picture 1]" and "[PDF 1]" stand
    for `pictures` and `reports`. The code hashes those two and `text`.
    """

    question: str
    code: str
    text: str
    pictures: Sequence[str] = ()
    doubt: str = ""
    markdown: str = ""
    reports: Sequence[Report] = ()


def answers_in(
    script: Script, assignment: Assignment, student: Student, key: str
) -> Iterator[WrittenAnswer]:
    cells = script.notebook.cells
    linked = [cell.source for cell in assignment.linked_cells_for(student, key)]
    plain = [cell.source for cell in assignment.cells_for(student, key)]
    for id, question in assignment.sets[key].exercises.items():
        if not isinstance(question, Written):
            continue
        found = _in_full(id, script, _typed(id, cells, plain, linked))
        team = assignment.team_of(student)
        text = reduce(without_name, team, found.text)
        markdown = reduce(without_name, team, found.markdown)
        hashed, doubt = [text, *found.pictures], found.doubt
        if script.inherited:  # the code stays as it is on the sheet
            then = answer_as_in_0_2([cell.source for cell in cells], linked, id)
            then = without_name(_NOT_FOUND if then is None else then, student)[:30_000]
            if then and then != text:
                hashed = [then]
                doubt = f"has more than its sheet shows ({id}.html has it all)"
        else:
            hashed += map(digest_of, found.reports)
        author = assignment.draw("author", student.id, id)[:10]
        code = f"w{author}-{assignment.draw('answer', *hashed)[:4]}"
        yield replace(found, code=code, text=text, markdown=markdown, doubt=doubt)


def _in_full(id: str, script: Script, typed: Mapping[int, str] | None) -> WrittenAnswer:
    """An answer with all that its cells show. It has no code yet, and may be signed."""
    if typed is None:
        return WrittenAnswer(id, "", _NOT_FOUND, [], "was not found", _NOT_FOUND)
    exhibits = Exhibits(script.files, script.folder)
    cells = [(typed[at], script.saved_cells[at]) for at in typed]
    text = _tidied(exhibits.shown_in(*cell) for cell in cells)
    pictures = list(exhibits.pictures)
    markdown = "\n\n".join(filter(None, (exhibits.as_markdown(*c) for c in cells)))
    doubt = "has a part that the marking page cannot show" if exhibits.unshown else ""
    return WrittenAnswer(id, "", text, pictures, doubt, markdown, exhibits.reports)


def added_under(
    question: str, cells: Sequence[NotebookNode], handed_out: Iterable[str]
) -> str | None:
    """Return all that was typed under a question, or None if its place is gone."""
    typed = _typed(question, cells, list(handed_out))
    return None if typed is None else _tidied(typed.values())


def _tidied(texts: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(texts)).strip()


def _typed(
    question: str, cells: Sequence[NotebookNode], *handouts: Sequence[str]
) -> dict[int, str] | None:
    """What the student added to each cell under a question, by the cell's position.

    Each line that the handout has there is taken off once, so a quotation stays.
    `handouts` are the forms in which it may have been given.
    """
    key = question.partition(".")[0]
    given_cells = {_words(source) for handout in handouts for source in handout}
    given = {line for lines in given_cells for line in lines}
    if not (found := _under(question, cells, given)):
        return None

    task: Counter[str] = Counter()
    for handout in handouts:
        task |= _task_lines(question, handout, given)
    for at in list(found):
        if (lines := _words(cells[at].source)) and lines in given_cells:
            task -= Counter(lines)
            del found[at]

    def is_ours(line: str) -> bool:
        if task[line]:
            task[line] -= 1
            return True
        label = anchor(line, key) if line in given else None
        is_heading = label is not None and label.exercise == question
        return is_heading or line == ANSWER_PROMPT or bool(_HINT.fullmatch(line))

    typed = {
        at: "\n".join(line for line in lines if not is_ours(line.strip()))
        for at, lines in found.items()
    }
    # A cell with no text at all can still hold an attachment or an output.
    return {at: t for at, t in typed.items() if t.strip() or not cells[at].source}


def _words(source: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, source.splitlines())))


def _task_lines(question: str, handout: Sequence[str], given: set[str]) -> Counter[str]:
    """The handout's lines under a question, bar any form to fill in as the answer."""
    cells = [new_cell("markdown", source) for source in handout]
    form, key = Label(question, "answer"), question.partition(".")[0]
    return Counter(
        line
        for lines in _under(question, cells, given).values()
        if (words := _words("\n".join(lines))) and anchor(words[0], key) != form
        for line in words
    )


def _under(
    question: str, cells: Sequence[NotebookNode], given: set[str]
) -> dict[int, list[str]]:
    """The lines from a question's start to the next exercise's, by cell position."""
    starts = _starts(question, cells, given)
    found: dict[int, list[str]] = {}
    current = None
    for at, cell in enumerate(cells):
        before = current
        for number, line in enumerate(cell.source.splitlines() or [""]):
            current = starts.get((at, number), current)
            if current == question:
                found.setdefault(at, []).append(line)
        if cell.cell_type == "code" and label_of(cell) and before == question:
            current = before  # a check or a function, moved into the middle of it
    return found


def _starts(
    question: str, cells: Sequence[NotebookNode], given: set[str]
) -> dict[tuple[int, int], str]:
    """The exercise that starts at each place, as a cell's position and a line's.

    Each part of another exercise starts once, at its likeliest place. Its other
    appearances are the student's: a heading that names it, or a copy of its cell.
    """
    key = question.partition(".")[0]
    real = {anchor(line, key) for line in given}
    likeliest: dict[Label, tuple[tuple[bool, ...], tuple[int, int]]] = {}
    own = {}

    def consider(label: Label, place: tuple[int, int], *evidence: bool) -> None:
        """Strongest first: the cell's label, the handout's words, opening a cell."""
        if label.exercise == question and (any(evidence[:2]) or label.role == "answer"):
            own[place] = question
        if label not in likeliest or evidence > likeliest[label][0]:
            likeliest[label] = evidence, place

    for at, cell in enumerate(cells):
        if stored := label_of(cell):
            consider(stored, (at, 0), True)
        first = _words(cell.source)[:1]
        for number, line in enumerate(cell.source.splitlines()):
            if (label := anchor(line, key)) and label in real:
                as_given, opens = line.strip() in given, (line.strip(),) == first
                if as_given or opens or label == Label(question, "answer"):
                    place = at, 0 if opens else number
                    consider(label, place, label == stored, as_given, opens)
    return {place: label.exercise for label, (_, place) in likeliest.items()} | own


def without_name(answer: str, student: Student) -> str:
    """Hide a signature. Single words stay, since Will and May are also verbs."""
    words = student.name.replace(",", " ").split()
    orders = [words[i:] + words[:i] for i in range(len(words))]
    names = [r"[,\s]+".join(map(re.escape, order)) for order in orders]
    names += [re.escape(one) for one in (student.id, student.email) if len(one) > 3]
    pattern = rf"\b(?:{'|'.join(names)})\b"
    return re.sub(pattern, "[name]", answer, flags=re.I) if names else answer
