"""What every shipped exercise set must hold."""

import pytest
from coursework import LESSONS

from course_utils.checks import Exercise, flaws
from course_utils.checks.sets import find_set
from course_utils.common import content
from course_utils.course.cells import label_of
from course_utils.course.notebooks import read_notebook
from course_utils.course.stubs import ANSWER_PROMPT, without_solutions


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


@pytest.mark.slow
def test_right_answers_pass_and_each_mistake_gets_its_message(checked):
    found = [flaw for one in checked for flaw in flaws(one, seeds=range(2))]
    assert not found, "\n\n".join(found)


def test_the_exercises_are_generated_from_the_solutions(lesson):
    solved = read_notebook(content.SOLUTIONS / lesson.filename)
    stored = read_notebook(content.EXERCISES / lesson.filename)
    assert stored == without_solutions(solved, lesson.number)


def test_the_notebook_agrees_with_the_checks(lesson, everything, checked):
    notebook = read_notebook(content.EXERCISES / lesson.filename)
    labels = [label for label in map(label_of, notebook.cells) if label]
    assert len(set(labels)) == len(labels)
    text = {label_of(cell): cell.source for cell in notebook.cells}
    assert notebook.metadata.faircourse.points == {
        one.id: one.points for one in checked
    }
    for one in everything:
        assert text[one.id, "task"].startswith(
            f"## {one.id} {one.title} ({one.points} "
        )
        assert text[one.id, "check"] == f'check("{one.id}")'
        answer = text[one.id, "answer"]
        if isinstance(one, Exercise):
            assert f"def {one.name}(" in answer or f"class {one.name}" in answer
            assert not one.variants or text[one.id, "brief"] == one.brief
        else:
            assert answer == f"**Your answer to {one.id}**\n\n{ANSWER_PROMPT}"


def test_each_exercise_names_a_section_of_its_lesson(lesson, everything):
    cells = read_notebook(content.NOTEBOOKS / lesson.filename).cells
    lines = [line for cell in cells for line in cell.source.splitlines()]
    headings = {line.lstrip("# ") for line in lines if line.startswith("##")}
    sections = find_set(lesson.number).sections
    assert list(sections) == [one.id for one in everything]
    assert set(sections.values()) <= headings
