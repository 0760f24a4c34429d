"""Turning a notebook of worked solutions into the exercises that learners get."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from course_utils.common.errors import InputError
from course_utils.course.cells import label_of, labelled, tagged
from course_utils.course.notebooks import new_cell, new_notebook

ANSWER_PROMPT = "*Write your answer here.*"

_CODE = re.compile(
    r"^([ \t]*)# BEGIN SOLUTION[ \t]*\n(.*?)^[ \t]*# END SOLUTION[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
_STUB_LINE = re.compile(r"^([ \t]*)# STUB:(?: (.*))?$", re.MULTILINE)
_PROSE = re.compile(r"<!-- BEGIN SOLUTION -->(.*?)<!-- END SOLUTION -->", re.DOTALL)
_ANY_MARKER = r"(BEGIN|END)\s+SOLUTION|#\s*STUB\b"


def without_solutions(solved: NotebookNode, key: str) -> NotebookNode:
    """Rebuild an exercise set from its cells' text and labels, with stubs for answers.

    No output or other metadata is carried over, so none can leak an answer.
    """
    ours = solved.metadata.get("faircourse", {})
    kept = {name: ours[name] for name in ("points", "private") if name in ours}
    cells = [stub for _, stub in _stubs(solved, f"set {key}", re.IGNORECASE)]
    return new_notebook(cells, set=key, **kept)


def lesson_without_solutions(lesson: NotebookNode, name: str) -> list[NotebookNode]:
    """A lesson's cells. Those that hold no marked answer keep their outputs."""
    pairs = _stubs(lesson, name, re.NOFLAG)  # its prose may speak of an end solution
    return [cell if cell.source == stub.source else stub for cell, stub in pairs]


def model_answer(source: str) -> str:
    return "\n\n".join(_PROSE.findall(source)).strip()


def _stubs(
    solved: NotebookNode, name: str, case: re.RegexFlag
) -> Iterator[tuple[NotebookNode, NotebookNode]]:
    for number, cell in enumerate(solved.cells, start=1):
        if tagged(cell, "solution"):
            continue
        if cell.cell_type == "code":
            stub = new_cell("code", _CODE.sub(_stub, cell.source), cell.get("id"))
        else:
            text = _PROSE.sub(ANSWER_PROMPT, cell.source)
            stub = new_cell("markdown", text, cell.get("id"))
        stub.metadata = labelled(label_of(cell))
        if cell.get("attachments") and stub.source == cell.source:
            stub.attachments = {
                file: picture
                for file, picture in cell.attachments.items()
                if f"attachment:{file}" in stub.source
            }
        if marker := re.search(_ANY_MARKER, stub.source, case):
            raise InputError(
                f"Cell {number} of {name} has a stray {marker[0]!r}, so a solution "
                "could leak. Pair each BEGIN SOLUTION with an END SOLUTION."
            )
        yield cell, stub


def _stub(region: re.Match[str]) -> str:
    indent, body = region.groups()
    lines = [(margin + code).rstrip() for margin, code in _STUB_LINE.findall(body)]
    return "\n".join(lines or [f"{indent}return ...  # replace the dots"])
