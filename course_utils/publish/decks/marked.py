"""Slides from a notebook, by Jupyter's slideshow metadata. Cells are shown whole."""

import base64
import mimetypes
import re
from html import escape

from nbformat import NotebookNode

from course_utils.common.legibility import legible
from course_utils.common.notes import note
from course_utils.course.cells import tagged
from course_utils.course.lessons import Lesson
from course_utils.course.links import relinked
from course_utils.publish.decks.slide import Slide
from course_utils.publish.figures import Figures, is_figure
from course_utils.publish.markup import markdown, python_code
from course_utils.quiz.in_lesson import is_self_test

_ATTACHMENT = re.compile(r'(?<=src=")attachment:([^"]+)')


def marked_slides(
    lesson: Lesson, notebook: NotebookNode, figures: Figures
) -> list[Slide]:
    cells = [
        cell
        for cell in notebook.cells
        if not any(tagged(cell, tag) for tag in ("prose-check", "links", "no-slide"))
        and not any(map(is_self_test, cell.get("outputs", ())))
    ]
    is_marked = any(map(_slide_type, cells))
    if not is_marked:
        note(
            f"No cell of {lesson.filename} has a slide type, so each gets a slide. Set "
            "them in JupyterLab's Property Inspector, under Common Tools."
        )
    slides: list[Slide] = []
    for cell in cells:
        kind = _slide_type(cell) if is_marked else "slide"
        if kind == "skip" or not (html := _html(cell, lesson, figures)):
            continue
        if kind in ("slide", "subslide") or not slides:
            slides.append(Slide())
        if kind == "notes":
            slides[-1].notes += html
        elif kind == "fragment":
            slides[-1].body += f'<div class="fragment">{html}</div>'
        else:
            slides[-1].body += html
    return slides


def _slide_type(cell: NotebookNode) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type") or "").strip("-")


def _html(cell: NotebookNode, lesson: Lesson, figures: Figures) -> str:
    if cell.cell_type == "markdown":
        return _prose(cell, lesson)
    if cell.cell_type != "code" or not cell.source.strip():
        return ""
    hidden = cell.metadata.get("jupyter", {}).get("source_hidden")
    hidden = hidden or tagged(cell, "remove-input") or tagged(cell, "hide-input")
    outputs = (
        figures.picture(cell, output).html if is_figure(output) else printed(output)
        for output in cell.outputs
    )
    return "".join(["" if hidden else python_code(cell.source), *outputs])


def printed(output: NotebookNode) -> str:
    """An output that is not a PNG."""
    data = output.get("data", {})
    if markup := data.get("text/html") or data.get("image/svg+xml"):
        return str(markup)
    if text := data.get("text/markdown") or data.get("text/latex"):
        return str(markdown().render(text))
    error = f"{output.ename}: {output.evalue}" if "ename" in output else ""
    text = output.get("text") or data.get("text/plain") or error
    return f"<pre>{escape(legible(text.rstrip()))}</pre>"


def _prose(cell: NotebookNode, lesson: Lesson) -> str:
    """A deck stands alone, so it carries its pictures and has no links to lessons."""

    def if_picture(path: str, target: str, anchor: str) -> str | None:
        kind, file = mimetypes.guess_type(path)[0], lesson.files_by_name.get(path)
        if not (file and kind and kind.startswith("image/")):
            return None
        return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"

    def attached(name: re.Match[str]) -> str:
        bundle = cell.get("attachments", {}).get(name[1], {})
        return next((f"data:{k};base64,{v}" for k, v in bundle.items()), name[0])

    text = relinked(cell.source, f"notebooks/{lesson.filename}", if_picture)
    return _ATTACHMENT.sub(attached, markdown().render(text))
