"""A lesson's cells, changed to suit a reader who has no kernel."""

import re

from nbformat import NotebookNode

from course_utils.course.cells import tagged
from course_utils.course.lessons import Lesson
from course_utils.publish.figures import Figures, figures_in, is_widget
from course_utils.quiz.in_lesson import make_live

# Sentences about running cells, which close a sitting or open the course.
_NEEDS_A_KERNEL = re.compile(
    r" When you come back, (?:select the next|run the cells)[^.]*\."
    r"|Run each cell as you reach it\. "
    r"| The folded cells check that.*?which numbers changed\."
)
_ONLY_DRAWS = re.compile(r"(?:alt = .*\n)?show\(.*\)", re.DOTALL)
_FOLDED = {"code_prompt_show": "Show the code", "code_prompt_hide": "Hide the code"}


def for_reading(notebook: NotebookNode, lesson: Lesson, figures: Figures) -> None:
    """Make widgets and self-tests work, and fold away the code that only draws."""
    make_live(notebook.cells, lesson)
    for cell, output in figures_in(notebook):
        if lesson.shipped and (is_widget(output) or _ONLY_DRAWS.fullmatch(cell.source)):
            cell.metadata |= {"tags": ["hide-input"], "mystnb": _FOLDED}
        output.data = {"text/html": figures.picture(cell, output).html}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _NEEDS_A_KERNEL.sub("", cell.source)
    links = next(cell for cell in notebook.cells if tagged(cell, "links"))
    links.source += f' · <a href="../slides/{lesson.stem}.html">Slides</a>'
