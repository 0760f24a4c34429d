"""Constants of earlier releases that are now computed."""

from course_utils.course.course_file import shipped_course

LESSONS = tuple(shipped_course().lessons)
