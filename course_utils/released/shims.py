"""What earlier releases had, where no name of today can stand in for it."""

from collections.abc import Iterable

from course_utils.classroom.collecting.written import added_under
from course_utils.course.course_file import shipped_course
from course_utils.course.lessons import Course
from course_utils.course.notebooks import new_cell
from course_utils.course.pages import contents_page

LESSONS = tuple(shipped_course().lessons)


def written_answer(
    sources: Iterable[str], handed_out: Iterable[str], question: str
) -> str | None:
    cells = [new_cell("markdown", source) for source in sources]
    return added_under(question, cells, handed_out)


def site_home(course: Course | None = None) -> str:
    cells = contents_page(course=course).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
