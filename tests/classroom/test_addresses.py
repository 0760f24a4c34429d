"""Whom each name in a zip of feedback reaches, by the platforms' own rules."""

import pytest

from course_utils.classroom.assignment import Student
from course_utils.classroom.collecting.inbox import Received
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.returning.addresses import in_canvas, in_moodle
from course_utils.lms import canvas

CLASS = [
    Submission(Student("a", "Ann Ash", "71", team="Red")),
    Submission(Student("b", "Ben Bay", "72", team="Red")),
    Submission(Student("c", "Cy Cole", "73")),
]


@pytest.mark.parametrize(
    ("teams", "cys", "numbers", "shared"),
    [
        ("Ben Bay_82", "Cy Cole_83", {"a": "71", "b": "82", "c": "83"}, False),
        ("Red_73", "Default group", {"a": "73", "b": "73"}, True),
        ("Group 1_5", "Group 2_6", {"a": "5", "b": "5", "c": "6"}, True),
    ],
)
def test_moodle_gets_only_groups_numbers_or_only_people_s(teams, cys, numbers, shared):
    def files(who):
        name = f"{who}_assignsubmission_file/hw.ipynb"
        stranger = who if "group" in who.lower() else ""
        return [Received(name, "", "", platform="Moodle", stranger=stranger)]

    found = in_moodle(CLASS, {"a": files(teams), "b": files(teams), "c": files(cys)})
    assert {id: one.name.split("_")[1] for id, one in found.items()} == numbers
    assert {one.shared for one in found.values()} == {shared}


@pytest.mark.parametrize(
    ("uploads", "reached"),
    [
        (["red_71_9_hw.ipynb"], {"a": 0, "b": 0}),
        (["anon_Xk3aB_9_hw.ipynb"], {"a": 0, "b": 0}),
        (["ashann_71_9_hw.ipynb", "bayben_72_9_hw.ipynb"], {"a": 0, "b": 0}),
        (["ashann_71_8_hw.ipynb", "bayben_72_9_hw.ipynb"], {"a": 0, "b": 1}),
        (["bayben_72_9_hw.ipynb"], {"b": 0}),
        (["red_71_9_hw.zip"], {}),
    ],
)
def test_canvas_reaches_a_team_only_through_a_group(uploads, reached):
    files = [
        Received(one, "", "", platform="Canvas", number=canvas.upload_named(one).number)
        for one in uploads
    ]
    found = in_canvas(CLASS, {"a": files, "b": files, "c": []})
    assert {id: uploads.index(one.name) for id, one in found.items()} == reached
