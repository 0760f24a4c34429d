import pytest
from coursework import save
from nbformat.v4 import new_code_cell, new_notebook

from course_utils.common.errors import InputError
from course_utils.course.notebooks import read_notebook
from course_utils.course.record import RECORD, exercise_notebooks
from course_utils.course.workspace import copy_course

NAME = "exercises/01_a.ipynb"


def write(folder, source, name=NAME, **cell):
    return save(new_notebook(cells=[new_code_cell(source, **cell)]), folder / name)


def sources(folder):
    return sorted(read_notebook(p).cells[0].source for p in folder.rglob("*.ipynb"))


@pytest.fixture
def course(tmp_path):
    write(tmp_path / "course", "first")
    return tmp_path / "course"


@pytest.fixture
def mine(tmp_path, course):
    copy_course(tmp_path / "mine", course)
    return tmp_path / "mine"


def test_starting_again_touches_nothing(mine, course):
    for source in ("first", "my answer"):
        saved = write(mine, source, execution_count=3).read_bytes()
        copy_course(mine, course)
        assert (mine / NAME).read_bytes() == saved
        assert sources(mine) == [source]


def test_an_upgrade_replaces_a_notebook_that_was_only_run(mine, course):
    write(mine, "first", execution_count=3)
    write(course, "second")
    copy_course(mine, course)
    assert sources(mine) == ["second"]


def test_an_upgrade_goes_beside_changed_work_once(mine, course):
    write(mine, "my answer")
    write(course, "second")
    (newer,) = copy_course(mine, course).beside.values()
    assert not copy_course(mine, course).beside
    assert sources(mine) == ["my answer", "second"]
    assert exercise_notebooks(mine) == [mine / NAME]

    write(mine, "my second answer", newer.relative_to(mine))
    write(course, "third")
    copy_course(mine, course)
    assert sources(mine) == ["my answer", "my second answer", "third"]


def test_work_survives_a_damaged_record_and_a_damaged_notebook(mine, course):
    (mine / NAME).write_text("{broken")
    for _ in range(2):
        (mine / RECORD).write_text("[")
        copy_course(mine, course)
    assert (mine / NAME).read_text() == "{broken"
    assert len(list(mine.rglob("*.ipynb"))) == 2


def test_a_deleted_notebook_comes_back(mine, course):
    (mine / NAME).unlink()
    copy_course(mine, course)
    assert sources(mine) == ["first"]


def test_the_originals_are_not_a_place_to_work(course):
    with pytest.raises(InputError, match="originals"):
        copy_course(course, course)
