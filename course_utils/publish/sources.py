"""The pages of the site, laid out in a folder as Sphinx wants them."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from course_utils.common.files import write_atomically
from course_utils.common.text import decode
from course_utils.course import delivery
from course_utils.course.cells import tagged
from course_utils.course.course_file import shipped_course
from course_utils.course.lessons import CONTENTS, OPENING, REFERENCE, Course, Lesson
from course_utils.course.links import relinked
from course_utils.course.notebooks import read_notebook, write_notebook
from course_utils.publish import figures
from course_utils.publish.front_page import front_page
from course_utils.publish.reading import for_reading

AS_IS = "as_is"
_CONTENTS = f"notebooks/{CONTENTS}"
_INDEX = "index.md"
_WITHIN_PAGE = re.compile(r"(?<=\]\()#[^)\s]+")
_GUIDE, _CLASSROOM = "docs/teaching/README.md", "docs/classroom.md"
_TEACHING = (_GUIDE, _CLASSROOM, "docs/own-course.md")


def stage(
    root: Path, folder: Path, *, solutions: bool, course: Course | None = None
) -> None:
    """Write the site's sources into `folder`. The manual is the one in `root`.

    What goes on the site as it is, such as the figures, is put in `folder / AS_IS`.
    """
    course = course or shipped_course(root)
    paths = _found(root, "docs/*.md", _GUIDE, "docs/images/*", "data/*.md")
    if solutions:
        paths |= _found(root, "docs/examples/*.*") | dict(_answers(course.lessons))
    files = {name: path.read_bytes() for name, path in paths.items()}
    files |= delivery.files_of(course)
    notebooks = delivery.notebooks_of(course)
    notebooks |= {n: read_notebook(p) for n, p in paths.items() if p.suffix == ".ipynb"}
    del notebooks[_CONTENTS]
    for lesson in course.lessons:
        drawn = figures.Figures(lesson, folder / AS_IS, up="../")
        for_reading(notebooks[f"notebooks/{lesson.filename}"], lesson, drawn)
    published = {*files, *notebooks}

    def on_the_site(path: str, target: str, anchor: str) -> str | None:
        if path == _CONTENTS:
            return f"/{_INDEX}"
        # A link to nothing at all stays, for Sphinx to report.
        if path in published or not (root / path).exists():
            return f"/{path}{_as_myst_has_it(anchor)}"
        return None

    titles = {one.stem: f"{one.number} · {one.title}" for one in course.lessons}
    nested = _nested(published)
    for name, raw in files.items():
        if name.endswith(".md") and name in paths:
            text = relinked(decode(raw, name), name, on_the_site)
            raw = (text + _toctree(nested.get(name, []), titles)).encode()
        write_atomically(folder / name, raw)
    for name, notebook in notebooks.items():
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                text = relinked(cell.source, name, on_the_site)
                cell.source = _WITHIN_PAGE.sub(lambda a: _as_myst_has_it(a[0]), text)
        notebook.cells = [c for c in notebook.cells if not tagged(c, "prose-check")]
        write_notebook(notebook, folder / name)
    home = front_page(course, folder / AS_IS)
    trees = (
        _toctree([name for name in names if name in published], titles, caption)
        for caption, names in _navigation(course, published)
    )
    write_atomically(folder / _INDEX, "\n".join([home, *trees]))


def _as_myst_has_it(anchor: str) -> str:
    """JupyterLab's anchors keep a heading's capitals and punctuation; MyST's do not."""
    return re.sub(r"[^\w#-]", "", anchor.lower())


def _found(root: Path, *patterns: str) -> dict[str, Path]:
    paths = (path for pattern in patterns for path in root.glob(pattern))
    return {path.relative_to(root).as_posix(): path for path in paths}


def _answers(lessons: Iterable[Lesson]) -> Iterator[tuple[str, Path]]:
    """The worked solutions, and the teaching notes, which answer the spot checks."""
    for lesson in lessons:
        for one in lesson.practice:
            if one.checks:
                yield f"solutions/{one.filename}", one.notebook
        if lesson.notes:
            yield f"docs/teaching/{lesson.stem}.md", lesson.notes


def _navigation(course: Course, published: set[str]) -> Iterator[tuple[str, list[str]]]:
    for number, part in enumerate(course.parts):
        names = [OPENING] * (number == 0) + [one.filename for one in part.lessons]
        yield part.heading, [f"notebooks/{name}" for name in names]
    yield "Look up", [f"notebooks/{name}" for name in REFERENCE]
    sets = [one.filename for lesson in course.lessons for one in lesson.practice]
    for folder in ("exercises", "solutions"):
        yield folder.title(), [f"{folder}/{name}" for name in sets]
    yield "For lecturers", list(_TEACHING)
    manual = set(_below("docs", published, ".md")) - set(_TEACHING)
    yield "Manual", sorted(manual, key=lambda name: (name != "docs/setup.md", name))


def _nested(published: set[str]) -> dict[str, list[str]]:
    """Pages that the menu lists under another page."""
    return {
        "docs/data.md": _below("data", published, ".md"),
        _GUIDE: _below("docs/teaching", published - {_GUIDE}, ".md"),
        _CLASSROOM: _below("docs/examples", published, ".ipynb"),
    }


def _below(folder: str, names: set[str], suffix: str) -> list[str]:
    return sorted(
        n for n in names if posixpath.dirname(n) == folder and n.endswith(suffix)
    )


def _toctree(names: list[str], titles: dict[str, str], caption: str = "") -> str:
    """A menu. `titles` stand in for lessons' headings, which are long questions."""
    options = [":hidden:"]
    options += (
        [f":caption: {json.dumps(caption, ensure_ascii=False)}"] if caption else []
    )
    entries = []
    for page in (posixpath.splitext(name)[0] for name in names):
        title = titles.get(posixpath.basename(page))
        entries.append(f"{title} </{page}>" if title else f"/{page}")
    lines = ["", "```{toctree}", *options, "", *entries, "```", ""]
    return "\n".join(lines) if names else ""
