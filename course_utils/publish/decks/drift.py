"""Holding a written deck to its lesson, whose own numbers are held to its code."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode

from course_utils.common.wording import unknown
from course_utils.course.cells import tagged
from course_utils.publish.decks.script import Draft
from course_utils.publish.figures import figures_in
from course_utils.publish.markup import markdown

OPENING = "Opening"
_NUMBER = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)(%| points?)?")
_NOT_A_RESULT = re.compile(r"95%|[Ll]essons? \d\d(?:(?:,| and| to) \d\d)*")
_LARGEST_WORD = 12  # a lesson spells out the counts up to here
_CODE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


def faults(drafts: Sequence[Draft], notebook: NotebookNode) -> Iterator[str]:
    """Name each heading, figure, line of code and number that the lesson lacks."""
    sections = _sections(notebook)
    code = _compact("".join(cell.source for cell in notebook.cells))
    for draft in drafts:
        headings = [heading or OPENING for heading in draft.sources]
        found = [
            unknown("heading of the lesson", heading, sections)
            for heading in headings
            if heading not in sections
        ] or list(_loose_numbers(draft, " ".join(sections[h] for h in headings)))
        if draft.figure is not None and (n := len(figures_for(draft, notebook))) != 1:
            found.append(
                f"{n} figures come from cells that hold {draft.figure!r}. Quote a "
                "piece of the code of one cell, which draws one figure."
            )
        found += [
            f"The lesson's code has no {line.strip()!r}. Copy the line from it."
            for block in _CODE.findall("\n".join(draft.body))
            for line in block.splitlines()
            if _compact(line) not in code
        ]
        yield from (f"{draft.where}: {fault}" for fault in found)


def figures_for(
    draft: Draft, notebook: NotebookNode
) -> list[tuple[NotebookNode, NotebookNode]]:
    """Each figure, with its cell, that the draft's `@figure` could mean."""
    return [
        (cell, output)
        for cell, output in figures_in(notebook)
        if draft.figure is not None and _compact(draft.figure) in _compact(cell.source)
    ]


def _loose_numbers(draft: Draft, source: str) -> Iterator[str]:
    there = {number for number, _ in _numbers(source)}
    text = _CODE.sub("", "\n".join([draft.headline, *draft.body, *draft.notes]))
    for number, unit in dict.fromkeys(_numbers(_NOT_A_RESULT.sub("", text))):
        is_count = not unit and number.isdecimal() and int(number) <= _LARGEST_WORD
        if number not in there and not is_count:
            yield (
                f"{number}{unit} is not in that part of the lesson. Correct it, or "
                "name the part that has it with `@from HEADING`."
            )


def _numbers(text: str) -> list[tuple[str, str]]:
    found = _NUMBER.findall(text.replace(r"\%", "%"))
    return [(number.replace(",", ""), unit) for number, unit in found]


def _compact(code: str) -> str:
    return "".join(code.split())


def _sections(notebook: NotebookNode) -> dict[str, str]:
    """All that the reader sees under each heading, as far as the next heading."""
    sections: dict[str, str] = defaultdict(str)
    heading = OPENING
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            tokens = markdown().parse(cell.source)
            for before, token in zip([None, *tokens], tokens, strict=False):
                if before and before.type == "heading_open" and before.tag != "h1":
                    heading = token.content
                sections[heading] += f"{token.content}\n"
        elif not tagged(cell, "prose-check"):
            shown = (_words_of(output) for output in cell.get("outputs", ()))
            sections[heading] += "\n".join([cell.source, *shown, ""])
    return dict(sections)


def _words_of(output: NotebookNode) -> str:
    data = output.get("data", {})
    words = output.get("text") or data.get("text/markdown") or data.get("text/plain")
    return str(words or "")
