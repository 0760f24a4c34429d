"""Execute lessons, tidy them for committing, and derive their exercises.

python scripts/build_notebooks.py              everything
python scripts/build_notebooks.py 02           one lesson and its exercise set
python scripts/build_notebooks.py 00           the opening, from its solutions
python scripts/build_notebooks.py 02 --no-run  keep the stored outputs
"""

import argparse
import base64
import re
import subprocess
import sys
from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from course_utils.common import content
from course_utils.course import pages
from course_utils.course.manifest import CONTENTS, LESSONS, OPENING, Lesson
from course_utils.course.notebooks import new_notebook, read_notebook, write_notebook
from course_utils.course.stubs import without_solutions

PROSE_CHECK = re.compile(r"^(stated|claim)\(", re.MULTILINE)
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def tidy_cells(path: Path) -> list[NotebookNode]:
    """Format the code, keep only tags as metadata, and fold the prose checks."""
    for action in (["check", "--select=I", "--fix"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *action, "-q", path], check=True)
    cells = [cell for cell in read_notebook(path).cells if cell.source.strip()]
    for cell in cells:
        tags = cell.metadata.get("tags")
        cell.metadata = {"tags": tags} if tags else {}
        if cell.cell_type == "code" and PROSE_CHECK.search(cell.source):
            cell.metadata["tags"] = ["prose-check"]
            cell.metadata["jupyter"] = {"source_hidden": True}
    return cells


def execute(notebook: NotebookNode) -> None:
    NotebookClient(
        notebook,
        allow_errors=True,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
    ).execute(cwd=content.NOTEBOOKS)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # A stored widget has no kernel behind it, and would show as an error.
            cell.outputs = [out for out in cell.outputs if not is_bare_widget(out)]
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
                if "image/png" in output.get("data", {}):
                    output.data.pop("text/html", None)  # the same picture again


def is_bare_widget(output: NotebookNode) -> bool:
    """Such as a progress bar: it has no still picture to leave behind."""
    return WIDGET_VIEW in output.get("data", {}) and "image/png" not in output.data


def complaints(notebook: NotebookNode) -> list[str]:
    return [
        f"cell {number}: {output.get('evalue') or output.get('text')}"
        for number, cell in enumerate(notebook.cells, start=1)
        for output in cell.get("outputs", ())
        if output.output_type == "error" or output.get("name") == "stderr"
    ]


def build_lesson(lesson: Lesson, *, run: bool) -> list[str]:
    path = content.NOTEBOOKS / lesson.filename
    cells = [c for c in tidy_cells(path) if "links" not in c.metadata.get("tags", ())]
    links = new_markdown_cell(pages.onward_links(lesson), metadata={"tags": ["links"]})
    notebook = new_notebook([*cells, links], lesson=lesson.number)
    if run:
        execute(notebook)
    write_notebook(new_notebook(notebook.cells, lesson=lesson.number), path)
    return complaints(notebook)


def stubs_from(filename: str) -> NotebookNode:
    """Tidy a notebook of solutions in place, and return what learners get."""
    path, number = content.SOLUTIONS / filename, filename[:2]
    solved = new_notebook(tidy_cells(path), set=number)
    for cell in solved.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    write_notebook(solved, path)
    return without_solutions(solved, number)


def build_opening() -> None:
    """It ships unsolved among the lessons, so nbval must let its checks fail."""
    opening = stubs_from(OPENING)
    for cell in opening.cells:
        if cell.source.startswith("check("):
            cell.metadata["tags"] = ["raises-exception"]
    write_notebook(opening, content.NOTEBOOKS / OPENING)


def export_readme_picture() -> None:
    lesson = read_notebook(content.NOTEBOOKS / "06_impossibility.ipynb")
    outputs = (o.get("data", {}) for c in lesson.cells for o in c.get("outputs", ()))
    first = next(data["image/png"] for data in outputs if "image/png" in data)
    (content.ROOT / "docs/images/compas.png").write_bytes(base64.b64decode(first))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", metavar="NN")
    parser.add_argument("--no-run", action="store_true")
    options = parser.parse_args()
    write_notebook(pages.contents_page(), content.NOTEBOOKS / CONTENTS)
    if not options.numbers or OPENING[:2] in options.numbers:
        build_opening()
    problems = []
    for lesson in LESSONS:
        if options.numbers and lesson.number not in options.numbers:
            continue
        if (content.NOTEBOOKS / lesson.filename).exists():
            found = build_lesson(lesson, run=not options.no_run)
            problems += [f"{lesson.filename}, {problem}" for problem in found]
        if (content.SOLUTIONS / lesson.filename).exists():
            stubs = stubs_from(lesson.filename)
            write_notebook(stubs, content.EXERCISES / lesson.filename)
    export_readme_picture()
    print("\n".join(problems) or "Built.")
    return 1 if problems else 0


if __name__ == "__main__":
    raise SystemExit(main())
