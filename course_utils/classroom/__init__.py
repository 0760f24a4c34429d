"""Teaching a class, in four steps. See docs/classroom.md.

The steps are `releasing`, `collecting`, `marking` and `returning`. Each imports only
earlier ones and the shared records in `assignment` and `options`.
"""

from course_utils.classroom.grading import grade
from course_utils.classroom.options import Options
from course_utils.classroom.releasing.handouts import release

__all__ = ["Options", "grade", "release"]
