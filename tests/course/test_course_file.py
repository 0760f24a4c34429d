import shutil

import pytest
from coursework import save
from nbformat.v4 import new_markdown_cell, new_notebook

from course_utils.common.errors import InputError
from course_utils.course.course_file import read_course, shipped_course


@pytest.fixture
def read(tmp_path):
    for name in ("30_case_study", "05_mine", "31 b", "notes"):
        cells = [new_markdown_cell("# 30 · Who gets a flat?\n\nText")]
        save(new_notebook(cells=cells), tmp_path / "mine" / f"{name}.ipynb")

    def written(text, **options):
        (tmp_path / "course.toml").write_text(text, **{"encoding": "utf-8"} | options)
        return read_course(tmp_path)

    return written


def lessons(*entries):
    return f"[[part]]\ntitle = 'Été'\nlessons = [{', '.join(entries)}]\n"


def test_it_picks_orders_and_adds(read):
    course = read(lessons("'06'", "'mine/30_case_study.ipynb'", "'01'"))
    assert [(one.number, one.title, bool(one.exercises)) for one in course.lessons] == [
        ("06", "The impossibility results", True),
        ("30", "Who gets a flat?", False),
        ("01", "A baseline model", True),
    ]
    assert list(course.unmet_needs()) == [
        "Lesson 06 builds on 02, 03, not taught before it."
    ]


@pytest.mark.parametrize(
    "entry", ["2", "'2'", "'02_group_metrics'", "'notebooks/02_group_metrics.ipynb'"]
)
def test_a_shipped_lesson_as_people_name_it(read, entry):
    course = read(lessons(entry), encoding="utf-8-sig", newline="\r\n")
    assert course.lessons == [shipped_course().lesson("02")]
    assert course.parts[0].title == "Été"


def test_an_entry_can_change_a_fact_and_inherits_the_rest(read):
    (lesson,) = read(lessons("{lesson = '02', minutes = 45}")).lessons
    assert (lesson.minutes, lesson.title) == (45, "Group metrics")


def test_a_copy_of_the_shipped_file_is_the_same_course(tmp_path):
    copy = read_course(shutil.copy(shipped_course().file, tmp_path / "c.toml"))
    assert copy.parts == shipped_course().parts
    assert not copy.shipped
    assert list(copy.unmet_needs()) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", r"no \[\[part\]\]"),
        (lessons("01"), "line 3.*straight quotes"),
        (lessons("“01”"), "straight quotes"),
        (lessons(), "no lessons"),
        (lessons("'29'"), "Choose from: '01'"),
        (lessons("'01'", "1"), "01 is listed 2 times"),
        (lessons("'mine/32_gone.ipynb'"), "no notebook at"),
        (lessons("'mine/05_mine.ipynb'"), "from 30 up"),
        (lessons("'mine/05_gone.ipynb'"), "no notebook at"),
        (lessons("'mine/31 b.ipynb'"), "no spaces"),
        (lessons("'mine/notes.ipynb'"), "name like 30_"),
        (lessons("{lesson = '01', minuts = 5}"), "Did you mean 'minutes'"),
        (lessons("{lesson = '01', minutes = '5'}"), "whole number"),
        (lessons("{lesson = '01', files = []}"), "is ours"),
        (
            lessons("{lesson = 'mine/30_case_study.ipynb', files = ['course.toml']}"),
            "in or below",
        ),
        (lessons("'01'").replace("[[part]]", "[part]"), r"written \[\[part\]\]"),
        (lessons("'01'").replace("lessons", "lesson"), "Did you mean 'lessons'"),
        ("part = [1]", "table of keys"),
        pytest.param("part = " + "[" * 5000, "not TOML", id="deep"),
        pytest.param("#" * 2 * 10**6, "over 1 MB", id="large"),
    ],
)
def test_a_fault_is_named_with_its_file(read, text, words):
    with pytest.raises(InputError, match=f"course.toml.*{words}"):
        read(text)
