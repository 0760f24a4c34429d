"""Each platform's layouts, with no class around them."""

import pytest

from course_utils.lms import Person, UploadName, canvas, gradescope, moodle


@pytest.mark.parametrize(
    ("name", "in_canvas", "in_moodle"),
    [
        ("doejo_4021_99_hw.ipynb", UploadName("doejo", "4021", 99), None),
        ("doejo_LATE_4021_100_hw.ipynb", UploadName("doejo", "4021", 100, True), None),
        ("Jo Doe_77_assignsubmission_file", None, UploadName("Jo Doe", "77")),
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
