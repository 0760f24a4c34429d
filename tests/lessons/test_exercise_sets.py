"""What every shipped exercise set must hold."""

import json
from pathlib import Path

import pytest

from course_utils.checks import Exercise, flaws
from course_utils.checks.sets import find_set
from course_utils.common import content
from course_utils.course.manifest import LESSONS
from course_utils.course.notebooks import read_notebook
from course_utils.course.stubs import ANSWER_PROMPT, without_solutions

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(params=LESSONS, ids=lambda lesson: lesson.stem)
def lesson(request):
    return request.param


@pytest.fixture
def everything(lesson):
    return list(find_set(lesson.number).exercises.values())


@pytest.fixture
def checked(everything):
    return [exercise for exercise in everything if isinstance(exercise, Exercise)]


def test_the_set_is_complete(lesson, checked):
    assert len(checked) >= 5
    assert all(len(one.hints) >= 2 and one.mistakes for one in checked)
    bug_hunts = [one for one in checked if one.title.startswith("Find the bug")]
    assert bug_hunts
    assert all(any(m.is_stub for m in one.mistakes) for one in bug_hunts)
    if not lesson.elective:
        assert sum(len(one.variants) >= 2 for one in checked) >= 2


def test_right_answers_pass_and_each_mistake_gets_its_message(checked):
    found = [flaw for one in checked for flaw in flaws(one, seeds=range(2))]
    assert not found, "\n\n".join(found)


def test_the_exercises_are_generated_from_the_solutions(lesson):
    solved = read_notebook(content.SOLUTIONS / lesson.filename)
    stored = read_notebook(content.EXERCISES / lesson.filename)
    assert stored == without_solutions(solved, lesson.number)


def test_the_notebook_agrees_with_the_checks(lesson, everything):
    cells = read_notebook(content.EXERCISES / lesson.filename).cells
    sources = [cell.source for cell in cells]
    text = "\n".join(sources)
    for one in everything:
        assert f"## {one.id} {one.title} ({one.points} point" in text
        assert sources.count(f'check("{one.id}")') == 1
        if isinstance(one, Exercise):
            assert f"def {one.name}(" in text or f"class {one.name}" in text
            assert not one.variants or text.count(one.brief) == 1
        else:
            assert f"**Your answer to {one.id}**\n\n{ANSWER_PROMPT}" in sources


def test_each_exercise_names_a_section_of_its_lesson(lesson, everything):
    cells = read_notebook(content.NOTEBOOKS / lesson.filename).cells
    lines = [line for cell in cells for line in cell.source.splitlines()]
    headings = {line.lstrip("# ") for line in lines if line.startswith("##")}
    sections = find_set(lesson.number).sections
    assert list(sections) == [one.id for one in everything]
    assert set(sections.values()) <= headings


def test_released_ids_and_points_still_stand(lesson, everything):
    record = RELEASED / f"{lesson.number}.json"
    current = {
        one.id: {
            "points": one.points,
            "mistakes": [mistake.id for mistake in getattr(one, "mistakes", ())],
            "briefs": [variant.brief for variant in getattr(one, "variants", ())],
        }
        for one in everything
    }
    if not record.exists():
        record.write_text(json.dumps(current, indent=1) + "\n", encoding="utf-8")
        pytest.fail(f"Recorded the new set in {record.name}: commit that file.")
    for exercise_id, then in json.loads(record.read_text(encoding="utf-8")).items():
        now = current[exercise_id]
        assert now["points"] == then["points"]
        assert set(now["mistakes"]) >= set(then["mistakes"])
        assert now["briefs"][: len(then["briefs"])] == then["briefs"]
