"""The site's first page: what the course is, a widget to move, and its lessons."""

from pathlib import Path

from course_utils.common.files import write_atomically
from course_utils.course.cells import tagged
from course_utils.course.delivery import lesson_page
from course_utils.course.lessons import Course
from course_utils.course.pages import as_text
from course_utils.publish.figures import FOLDER, Figures, figures_in, is_widget
from course_utils.report.pages import render

# The page's own words describe this lesson's last widget.
_SHOWN_OFF = "06"
_CHECK = "check.png"


def front_page(course: Course, top: Path) -> str:
    """MyST Markdown for the page. Its figures are written below `top`."""
    covers, widget = {}, None
    for lesson in course.lessons:
        figures, found = Figures(lesson, top), figures_in(lesson_page(lesson, course))
        if chosen := [one for one in found if tagged(one[0], "cover")] or found:
            covers[lesson.number] = figures.picture(*chosen[0]).source
        if lesson.number == _SHOWN_OFF:
            widget = figures.picture(*[one for one in found if is_widget(one[1])][-1])
    picture = course.root / "docs/images" / _CHECK
    write_atomically(top / FOLDER / _CHECK, picture.read_bytes())
    html = render("front.html", course=course, covers=covers, widget=widget)
    return f"# {as_text(course.title)}\n\n````{{raw}} html\n{html}\n````\n"
