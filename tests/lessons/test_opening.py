"""The opening notebook, whose exercises sit among the lessons and earn no points."""

import pytest
from coursework import LESSONS

from course_utils.checks import flaws
from course_utils.checks.saved import check_file
from course_utils.checks.sets import find_set
from course_utils.common import content
from course_utils.course.lessons import CONTENTS, OPENING
from course_utils.course.notebooks import fingerprint, read_notebook
from course_utils.course.record import exercise_notebooks
from course_utils.course.stubs import without_solutions
from course_utils.course.workspace import copy_course

EXERCISES = list(find_set("00").exercises.values())


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)
def test_right_answers_pass_and_each_mistake_gets_its_message(exercise):
    assert flaws(exercise, seeds=range(5)) == []


def test_each_missed_prerequisite_says_what_to_read():
    for exercise in EXERCISES[1:]:
        advice = [exercise.hints[-1], *(one.message for one in exercise.mistakes)]
        assert all("Read " in text for text in advice)


def test_it_is_generated_from_its_solutions_and_leads_on():
    solved = read_notebook(content.SOLUTIONS / OPENING)
    stored = read_notebook(content.NOTEBOOKS / OPENING)
    links = stored.cells.pop().source
    assert fingerprint(stored) == fingerprint(without_solutions(solved, "00"))
    assert LESSONS[0].filename in links
    assert CONTENTS in links
    assert any("faircourse reset" in cell.source for cell in stored.cells)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folder", "status"), [("NOTEBOOKS", "unattempted"), ("SOLUTIONS", "passed")]
)
def test_it_ships_unsolved_and_its_solutions_pass(folder, status):
    verdicts = check_file(getattr(content, folder) / OPENING)
    assert [verdict.status for verdict in verdicts] == [status] * len(EXERCISES)


def test_a_learner_gets_it_and_it_adds_nothing_to_their_totals(tmp_path):
    copy_course(tmp_path)
    assert (tmp_path / "notebooks" / OPENING).is_file()
    assert OPENING not in [path.name for path in exercise_notebooks(tmp_path)]
