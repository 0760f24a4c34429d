"""Whose file is whose and which platform named it, with no code run."""

import io
import json

import pytest
from archives import zipped

from course_utils.classroom.assignment import Assignment, Student
from course_utils.classroom.collecting import files
from course_utils.classroom.collecting.downloads import sort_out
from course_utils.classroom.collecting.inbox import Inbox
from course_utils.classroom.collecting.submissions import collect

STUDENTS = [Student("a", "Al Ames", lms_id="12"), Student("b", ". Bo", lms_id="13")]


def arrivals(claims):
    """Owner, path and whether its date counts, for files that claim these students."""

    def file(name, claim):
        ours = {"faircourse": {"student": claim}}
        raw = json.dumps({"cells": [], "metadata": ours}).encode() if claim else b""
        return files.File(name, len(raw), None, lambda: io.BytesIO(raw))

    found = sort_out([file(*one) for one in claims.items()], STUDENTS)
    return [(one.owner and one.owner.id, one.path, one.dated) for one in found]


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        (
            {"anon_Xk3aB_1_hw.ipynb": "b", "anon_Xk3aB_2_mine.py": None},
            [("b", "hw.ipynb", False), ("b", "mine.py", False)],
        ),
        (
            {"in/amesal_12_1_hw.ipynb": None, "in/by_mail.ipynb": "b"},
            [("a", "hw.ipynb", False), ("b", "by_mail.ipynb", False)],
        ),
        (
            {"hw_12_3_final.ipynb": "b", "hw.ipynb": "a"},
            [("b", "hw_12_3_final.ipynb", True), ("a", "hw.ipynb", True)],
        ),
        ({"copy_2027_11_15_b.ipynb": "b"}, [("b", "copy_2027_11_15_b.ipynb", True)]),
        ({"a/hw_12_3_final.ipynb": "b"}, [("a", "hw_12_3_final.ipynb", True)]),
        ({"a/amesal_12_3_hw.ipynb": None}, [("a", "hw.ipynb", False)]),
        ({"Team 1_12_assignsubmission_file/h.ipynb": "b"}, [("b", "h.ipynb", False)]),
        ({"Team 1_12_assignsubmission_file/h.ipynb": None}, [(None, "h.ipynb", False)]),
        (
            {f"Teilnehmer_{n}_assignsubmission_file_h.ipynb": None for n in (12, 13)},
            [("a", "h.ipynb", False), ("b", "h.ipynb", False)],
        ),
        ({"export/submission_204177/h.ipynb": "a"}, [("a", "h.ipynb", False)]),
        (
            {"Bo/h.ipynb": "b", "Bo/data/x.csv": None, "list.csv": None},
            [
                ("b", "h.ipynb", True),
                ("b", "data/x.csv", True),
                (None, "list.csv", True),
            ],
        ),
        ({"a/w.zip/../../x/C:y.py": None}, [("a", "x/C_y.py", True)]),
    ],
)
def test_a_download_is_read_as_a_whole(claims, expected):
    assert arrivals(claims) == expected


def collected(course, members):
    (source := course.release.with_name("in.zip")).write_bytes(zipped(members))
    assignment = Assignment.load(course.release)
    inbox = Inbox(assignment, course.out)
    inbox.receive(source)
    return {one.student.id: one for one in collect(assignment, inbox)}


def test_two_notebooks_of_one_canvas_attempt_are_no_resubmission(new_class):
    course = new_class("id,name\na,Al Ames\nb,. Bo\n")
    found = collected(
        course,
        {
            "amesal_12_1_draft.ipynb": course.solve("a", "return 1").read_bytes(),
            "amesal_12_2_final.ipynb": course.solve("a").read_bytes(),
            ". Bo_13_assignsubmission_file/hw.ipynb": course.solve("b").read_bytes(),
        },
    )
    assert (found["a"].status, found["b"].status) == ("duplicate", "graded")


def test_the_size_limit_holds_for_a_submission_as_a_whole(new_class, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 100_000)
    course = new_class(["zip", "loose", "many"])
    data = {f"{n}.csv": b"0" * 60_000 for n in range(3)}
    work = {id: course.solve(id).read_bytes() for id in ("zip", "loose", "many")}
    found = collected(
        course,
        {
            "zip/work.zip": zipped(data | {"hw.ipynb": work["zip"]}),
            **{f"loose/{name}": raw for name, raw in data.items()},
            "loose/hw.ipynb": work["loose"],
            **{f"many/{n}.txt": b"" for n in range(1500)},
            "many/hw.ipynb": work["many"],
        },
    )
    for id, kept in {"zip": 1, "loose": 1, "many": 999}.items():
        assert (found[id].status, len(found[id].works["hw1"].files)) == ("graded", kept)
        assert "MB or 1,000 files" in "".join(found[id].sentences)


def test_a_download_left_zipped_in_a_folder_is_not_one_submission(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(files, "MOST_BYTES", 100_000)
    uploads = {f"jo_{user}_9_h.ipynb": b"0" * 60_000 for user in (1, 2, 3)}
    (tmp_path / "submissions.zip").write_bytes(zipped(uploads))
    assert [len(file.read()) for file in files.files_in(tmp_path)] == [60_000] * 3


def test_another_copy_or_a_later_format_is_named(new_class):
    ids = ["own", "public", "stripped", "format", "nbformat"]
    course = new_class(ids)
    data = {id: json.loads(course.solve(id).read_bytes()) for id in ids}
    data["own"]["metadata"] = {}
    data["public"]["metadata"] = {"faircourse": {"format": 1, "set": "hw1"}}
    data["stripped"] = json.loads(course.example.with_suffix(".ipynb").read_bytes())
    data["stripped"]["metadata"] = {}
    data["format"]["metadata"]["faircourse"]["format"] = 2
    data["nbformat"] = {"nbformat": 5, "blocks": []}
    found = collected(course, {f"{id}/h.ipynb": json.dumps(data[id]) for id in ids})
    statuses = [one.status for one in found.values()]
    assert statuses == ["graded", *["wrong-copy"] * 2, *["later-format"] * 2]
    assert "is the public copy" in found["stripped"].sentences[0]
