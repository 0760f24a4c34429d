import IPython.display
import pytest

from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.course.lessons import Lesson
from course_utils.quiz import self_test
from course_utils.quiz.in_lesson import make_live


def test_each_run_has_new_numbers(monkeypatch):
    shown = []
    monkeypatch.setattr(
        IPython.display, "display", lambda data, **_: shown.append(data)
    )
    self_test("01")
    self_test(1)
    assert shown[0]["text/html"] != shown[1]["text/html"]
    with pytest.raises(InputError, match="Lesson 99 has no questions"):
        self_test("99")


def test_a_lecturers_bank_is_published_only_if_students_are_given_it(tmp_path):
    bank = tmp_path / "questions/30_case.py"
    bank.parent.mkdir()
    bank.write_bytes((content.QUESTIONS / "01_baseline.py").read_bytes())
    output = {"metadata": {"faircourse": {"self_test": "30"}}}
    facts = {"notebook": tmp_path / "30_case.ipynb", "title": "Case"}
    with pytest.raises(InputError, match="under `files`"):
        make_live([{"outputs": [output]}], Lesson(**facts))
    make_live([{"outputs": [output]}], Lesson(**facts, files=(bank,)))
    assert "30.auc_by_pairs" in output["data"]["text/html"]
