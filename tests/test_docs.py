import re

from course_utils.common import content
from course_utils.course.course_file import shipped_course
from scripts.build_notebooks import lists_of_lessons

README = content.ROOT / "README.md"


def test_links_lead_somewhere():
    pages = [README, *content.ROOT.glob("docs/**/*.md"), *content.DATA.glob("*.md")]
    broken = [
        (page.name, target)
        for page in pages
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
        if not (page.parent / target).exists()
    ]
    assert broken == []


def test_the_lists_of_lessons_are_current():
    for path, text in lists_of_lessons(shipped_course()).items():
        assert path.read_text("utf-8") == text
        assert all(lesson.stem in text for lesson in shipped_course().lessons)
