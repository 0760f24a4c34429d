"""The slide builder's old names. They show each passage whole, and cut nothing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode
from nbformat import NotebookNode

from course_utils.course.cells import tagged
from course_utils.publish.decks.marked import printed
from course_utils.publish.figures import is_figure
from course_utils.publish.markup import markdown

_KINDS = {"heading": "heading", "paragraph": "paragraph"}
_KINDS |= {"bullet_list": "list", "ordered_list": "list"}


@dataclass(frozen=True)
class Passage:
    kind: str
    text: str
    html: str


@dataclass
class Slide:
    title: str
    layout: str = "text"
    parts: list[str] = field(default_factory=list)
    lines: float = 0
    lead: str = ""
    caption: str = ""
    notes: list[str] = field(default_factory=list)


def prose_passages(source: str) -> Iterator[Passage]:
    lines = source.splitlines()
    for node in SyntaxTreeNode(markdown().parse(source)).children:
        text = "\n".join(lines[slice(*node.map or (0, 0))]).strip()
        kind = _KINDS.get(node.type, "display")
        yield Passage(kind, text.lstrip("# "), markdown().render(text))


def passages(notebook: NotebookNode) -> Iterator[Passage]:
    for cell in notebook.cells:
        if any(tagged(cell, tag) for tag in ("prose-check", "links", "no-slide")):
            continue
        if cell.cell_type == "markdown":
            yield from prose_passages(cell.source)
        for output in cell.get("outputs", ()):
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            if is_figure(output):
                image = f"![{text}](data:image/png;base64,{output.data['image/png']})"
                yield Passage("figure", text, markdown().renderInline(image))
            else:
                yield Passage("output", text, printed(output))


def outline(passages: Iterable[Passage]) -> list[Slide]:
    slides, title = [], ""
    for passage in passages:
        if passage.kind == "heading":
            title = passage.text
        else:
            layout = passage.kind if passage.kind in ("figure", "output") else "text"
            slides.append(Slide(title, layout, [passage.html]))
    return slides


def sentences(paragraph: str) -> list[str]:
    """Split at full stops, but not inside maths, code, bold or brackets."""
    unbroken = r"\$[^$]+\$|`[^`]+`|\*\*.+?\*\*|\([^()]*\)|\b(?:al|v|vs|[A-Z])\."
    masked = re.sub(unbroken, lambda match: "X" * len(match[0]), paragraph)
    ends = [stop.end() for stop in re.finditer(r'[.?!]["”*]?\s+(?=[^a-z])', masked)]
    spans = zip([0, *ends], [*ends, len(paragraph)], strict=True)
    return [paragraph[start:end].strip() for start, end in spans]
