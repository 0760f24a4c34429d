import re

from course_utils.common import content
from course_utils.course.manifest import LESSONS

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


def test_every_lesson_is_in_the_readme_and_the_instructors_guide():
    guide = (content.ROOT / "docs/teaching/README.md").read_text("utf-8")
    for lesson in LESSONS:
        assert f"(notebooks/{lesson.filename})" in README.read_text("utf-8")
        assert f"({lesson.stem}.md)" in guide
