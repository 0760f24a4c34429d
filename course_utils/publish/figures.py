"""A lesson's figures and widgets as HTML, with the files that they load."""

import base64
import json
import shutil
import struct
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from course_utils.common.files import write_atomically
from course_utils.common.notes import note
from course_utils.course import drawings
from course_utils.course.lessons import Lesson
from course_utils.report.pages import render

FOLDER = "figures"
_SIZE_IN_PNG = 16
_ASSETS = Path(__file__).with_name("figure_assets")


@dataclass(frozen=True)
class Picture:
    html: str
    source: str
    aspect: float
    is_widget: bool


def is_figure(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {})


def is_widget(output: NotebookNode) -> bool:
    return bool(output.metadata.get("faircourse", {}).get("widget"))


def figures_in(notebook: NotebookNode) -> list[tuple[NotebookNode, NotebookNode]]:
    """Each figure, after the cell that draws it."""
    return [
        (cell, output)
        for cell in notebook.cells
        for output in filter(is_figure, cell.get("outputs", ()))
    ]


def copy_assets(top: Path) -> None:
    """The script and styles that every page with a figure must load."""
    shutil.copytree(_ASSETS, top / FOLDER, dirs_exist_ok=True)


class Figures:
    """Writes one lesson's figures below `top`, for a page that is `up` from there."""

    def __init__(self, lesson: Lesson, top: Path, up: str = "") -> None:
        self._lesson, self._top, self._up = lesson, top, up
        self._drawings = drawings.load(lesson)

    def picture(self, cell: NotebookNode, output: NotebookNode) -> Picture:
        """As SVG if the build recorded it, and otherwise as the notebook's PNG."""
        key = drawings.key_of(cell, output)
        drawing = self._drawings.get(key, {})
        png = base64.b64decode(output.data["image/png"])
        width, height = struct.unpack_from(">II", png, _SIZE_IN_PNG)
        source = (
            self._save(f"{key}.svg", drawing["svg"])
            if drawing
            else self._save(f"{key}.png", png)
        )
        script = None
        if widget := drawing.get("widget"):
            states = {name: widget[name] for name in ("pieces", "states")}
            call = f'startWidget("{key}", {json.dumps(states, separators=(",", ":"))});'
            script = self._save(f"{key}.js", call)
        self._tell_of_limits(output, widget)
        html = render(
            "figure.html",
            key=key,
            source=source,
            alt=output.metadata.get("image/png", {}).get("alt", "A figure"),
            width=width,
            height=height,
            sliders=widget["sliders"] if widget else [],
            script=script,
        )
        return Picture(html, source, width / height, bool(widget))

    def _save(self, name: str, content: str | bytes) -> str:
        write_atomically(self._top / FOLDER / name, content)
        return f"{self._up}{FOLDER}/{name}"

    def _tell_of_limits(
        self, output: NotebookNode, widget: drawings.Drawing | None
    ) -> None:
        number = self._lesson.number
        if widget and widget["thinned"]:
            note(
                f"A widget in lesson {number} has too many settings to draw them all, "
                "so its sliders move in larger steps than in the notebook."
            )
        elif is_widget(output) and not widget:
            note(
                f"A widget in lesson {number} is published as a still picture. "
                f"`faircourse build {number}` makes its sliders work."
            )
