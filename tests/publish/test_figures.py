import re

import pytest
from coursework import LESSONS

from course_utils.common.errors import InputError
from course_utils.common.notes import InputWarning
from course_utils.course import drawings
from course_utils.course.course_file import shipped_course
from course_utils.course.lessons import Lesson
from course_utils.course.notebooks import read_notebook
from course_utils.publish.figures import Figures, figures_in, is_widget


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_every_figure_is_recorded_and_every_widget_with_all_its_stops(lesson):
    recorded = drawings.load(lesson)
    found = figures_in(read_notebook(lesson.notebook))
    assert {drawings.key_of(*one) for one in found} == recorded.keys()
    for cell, output in found:
        widget = recorded[drawings.key_of(cell, output)].get("widget")
        assert bool(widget) == is_widget(output) == ("explore(" in cell.source)
        if widget:
            assert not widget["thinned"]
            spoken = {state["words"] for state in widget["states"]}
            assert len(spoken) > 1, "a screen reader hears no change"


def test_a_widget_that_was_edited_since_the_build_is_a_still_with_a_note(tmp_path):
    lesson = shipped_course().lesson("06")
    found = figures_in(read_notebook(lesson.notebook))
    cell, output = next(one for one in found if is_widget(one[1]))
    figures = Figures(lesson, tmp_path)
    assert len(re.findall("<input", figures.picture(cell, output).html)) == 2
    cell.source = cell.source.replace("0.02", "0.01")
    with pytest.warns(InputWarning, match="`faircourse build 06` makes its sliders"):
        still = figures.picture(cell, output)
    assert "<input" not in still.html
    assert (tmp_path / still.source).read_bytes().startswith(b"\x89PNG")


def test_damaged_drawings_are_named_with_the_fix(tmp_path):
    (tmp_path / "drawings").mkdir()
    (tmp_path / "drawings/30_a.json.xz").write_text("version https://git-lfs")
    with pytest.raises(InputError, match=r"damaged. `faircourse build 30`"):
        drawings.load(Lesson(notebook=tmp_path / "30_a.ipynb", title="A"))
