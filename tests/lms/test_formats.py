"""Each platform's layouts, with no class around them."""

from functools import partial

import pytest

from course_utils.lms import Person, UploadName, canvas, gradescope, moodle

CANVAS, MOODLE = partial(UploadName, "Canvas"), partial(UploadName, "Moodle")


@pytest.mark.parametrize(
    ("name", "in_canvas", "in_moodle"),
    [
        ("doejo_4021_99_hw.ipynb", CANVAS("doejo", "4021", "hw.ipynb", 99), None),
        ("jo_LATE_4021_9_a_1_b.py", CANVAS("jo", "4021", "a_1_b.py", 9, True), None),
        ("de_la_cruz_40_9_hw.ipynb", CANVAS("de_la_cruz", "40", "hw.ipynb", 9), None),
        ("李明_40_9_hw.ipynb", CANVAS("李明", "40", "hw.ipynb", 9), None),
        ("doejo_4021_text.html", CANVAS("doejo", "4021", "text.html"), None),
        ("anon_Xk3aB_9_hw.ipynb", CANVAS("", "anon_Xk3aB", "hw.ipynb", 9), None),
        ("LATE_anon_12345_9_a.py", CANVAS("", "anon_12345", "a.py", 9, True), None),
        ("Jo Doe_77_assignsubmission_file", None, MOODLE("Jo Doe", "77")),
        ("Jo_7_assignsubmission_file_a_1_2_b", None, MOODLE("Jo", "7", "a_1_2_b")),
        ("Default group_assignsubmission_file", None, MOODLE("Default group", "")),
        ("backup_2027_03_01.ipynb", None, None),
        ("02_group_metrics.ipynb", None, None),
    ],
)
def test_a_platform_reads_only_its_own_file_names(name, in_canvas, in_moodle):
    assert canvas.upload_named(name) == in_canvas
    assert moodle.upload_named(name) == in_moodle


def test_moodles_worksheet_gives_the_number_that_its_downloads_use():
    row = {"identifier": "Participant 77", "full name": "Jo Doe", "id number": "02"}
    assert moodle.person_in(row) == Person("02", "Jo Doe", lms_id="77")


def test_canvas_is_given_only_its_own_user_numbers():
    totals = {
        Person("007", "From Canvas", lms_id="4021", section="A"): "2",
        Person("4022", "With no SIS id", lms_id="4022", login="jd"): "",
        Person("009", "From Moodle", lms_id="77"): "1.5",
    }
    table = canvas.import_file("Week 2", totals, possible=5)
    assert table[["ID", "SIS User ID", "Week 2"]].to_numpy().tolist() == [
        ["", "", "5"],
        ["4021", "007", "2"],
        ["4022", "", ""],
        ["", "009", "1.5"],
    ]


@pytest.mark.parametrize(
    ("second", "rows", "left_out"),
    [
        (Person("8", "Bo", email="b@x"), [["7", "a@x"], ["8", "b@x"]], []),
        (Person("8", "Bo"), [["7", ""], ["8", ""]], []),
        (Person("b@x", "Bo", email="b@x"), [["", "a@x"], ["", "b@x"]], []),
        (Person("78", "Bo", lms_id="78"), [["7", "a@x"]], ["Bo"]),
    ],
)
def test_moodle_gets_each_identifier_for_everyone_or_nobody(second, rows, left_out):
    totals = {Person("7", "Al", email="a@x"): "1", second: "2"}
    table, missing = moodle.import_file("Week 2", totals)
    assert table[["ID number", "Email address"]].to_numpy().tolist() == rows
    assert [one.name for one in missing] == left_out


def test_gradescope_hides_each_result_until_grades_are_published():
    (test,) = gradescope.results("", [("02.1", "Rates", 0, 3, "Not yet")])["tests"]
    assert test == {
        "number": "02.1",
        "name": "Rates",
        "score": 0,
        "max_score": 3,
        "output": "Not yet",
        "visibility": "after_published",
    }
    assert gradescope.results("Not ours.") == {"score": 0, "output": "Not ours."}
