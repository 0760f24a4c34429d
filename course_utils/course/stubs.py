"""Turning a notebook of worked solutions into the exercises that learners get."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_utils.common.errors import InputError
from course_utils.course.notebooks import new_notebook

ANSWER_PROMPT = "*Write your answer here.*"

_CODE = re.compile(
    r"^([ \t]*)# BEGIN SOLUTION[ \t]*\n(.*?)^[ \t]*# END SOLUTION[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
_STUB_LINE = re.compile(r"^([ \t]*)# STUB:(?: (.*))?$", re.MULTILINE)
_PROSE = re.compile(r"<!-- BEGIN SOLUTION -->.*?<!-- END SOLUTION -->", re.DOTALL)
_ANY_MARKER = re.compile(r"(BEGIN|END)\s+SOLUTION|#\s*STUB\b", re.IGNORECASE)


def without_solutions(solved: NotebookNode, key: str) -> NotebookNode:
    """Rebuild a notebook from its cells' text alone, with stubs for solutions.

    No output, attachment or metadata is carried over, so none can leak an answer.
    """
    cells = []
    for number, cell in enumerate(solved.cells, start=1):
        if "solution" in cell.metadata.get("tags", ()):
            continue
        if cell.cell_type == "code":
            cells.append(new_code_cell(_CODE.sub(_stub, cell.source)))
        else:
            cells.append(new_markdown_cell(_PROSE.sub(ANSWER_PROMPT, cell.source)))
        if marker := _ANY_MARKER.search(cells[-1].source):
            raise InputError(
                f"Cell {number} of set {key} has a stray {marker[0]!r}, so a solution "
                "could leak. Pair each BEGIN SOLUTION with an END SOLUTION."
            )
    return new_notebook(cells, set=key)


def _stub(region: re.Match[str]) -> str:
    indent, body = region.groups()
    lines = [(margin + code).rstrip() for margin, code in _STUB_LINE.findall(body)]
    return "\n".join(lines or [f"{indent}return ...  # replace the dots"])
