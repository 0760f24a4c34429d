"""Whose file is whose, marks by hand, lateness, and what is exported."""

import io
import json
import os
import subprocess
import sys
import zipfile
from datetime import datetime

import pytest
from coursework import save, solved

from course_utils.classroom.assignment import Student
from course_utils.classroom.collecting.downloads import sort_out
from course_utils.classroom.collecting.files import File
from course_utils.classroom.collecting.written import added_under
from course_utils.classroom.gradescope import write_bundle
from course_utils.classroom.returning.totals import totals
from course_utils.common.errors import InputError
from course_utils.course.cells import Label, labelled
from course_utils.course.notebooks import new_cell


def column(book, name):
    return {id: row[name] for id, row in book.items()}


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, raw in members.items():
            archive.writestr(name, raw)
    return path


@pytest.mark.slow
def test_everyone_gets_a_status_and_nobody_a_silent_zero(new_class):
    ids = [
        "graded",
        "missing",
        "damaged",
        "wrong-assignment",
        "duplicate",
        "untouched",
        "wrong-copy",
    ]
    course = new_class(ids)
    course.path("wrong-copy").write_bytes(course.solve("graded").read_bytes())
    course.path("missing").unlink()
    course.path("damaged").write_text('{"cells": [')
    save(solved(), course.path("wrong-assignment"))
    older = course.path("duplicate").with_stem("old")
    older.write_bytes(course.solve("duplicate", "return 1").read_bytes())
    os.utime(older, (0, 10**9))
    course.solve("duplicate")
    (course.release / "students" / "stray.ipynb").write_text("{}")
    book = course.grade()
    assert column(book, "status") == {id: id for id in ids}
    assert [book[id]["total"] for id in ids[:6]] == ["2", "", "", "", "2", "0"]
    assert course.graded.unmatched == ["stray.ipynb"]


@pytest.mark.slow
def test_a_canvas_download_goes_back_as_a_canvas_import(new_class, tmp_path):
    course = new_class(
        "Student,ID,SIS User ID,SIS Login ID,Section\nPoints Possible,,,,\n"
        '"Müller, Zoë",4021,007,zm,A\n"Doe, Jo",4022,008,jd,A\n'
    )
    download = {
        "mullerzoe_4021_99_hw1_loans.ipynb": course.solve(
            "007", "return 1"
        ).read_bytes(),
        "mullerzoe_LATE_4021_100_hw1_loans-1.ipynb": course.solve("007").read_bytes(),
        "__MACOSX/._x": b"",
    }
    book = course.grade(submissions=zipped(tmp_path / "submissions.zip", download))
    assert column(book, "status") == {"007": "graded", "008": "missing"}
    assert "Canvas marks this late" in book["007"]["notes"]
    assert course.page("canvas.csv").lstrip("\ufeff").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,faircourse hw1",
        "Points Possible,,,,,5",
        '"Müller, Zoë",4021,007,zm,A,2',
        '"Doe, Jo",4022,008,jd,A,',
    ]
    assert course.grade() == book  # the download is remembered


@pytest.mark.slow
def test_a_moodle_download_with_namesakes_and_a_zip_inside(new_class, tmp_path):
    course = new_class(
        "First name,Last name,ID number\nZoë,Müller,01\nJo,Doe,02\nJo,Doe,03\n"
    )
    stripped = json.loads(course.solve("01").read_bytes()) | {"metadata": {}}
    inner = zipped(tmp_path / "inner.zip", {"mine.ipynb": json.dumps(stripped)})
    download = {
        "Zoe Muller_77_assignsubmission_file_/work.zip": inner.read_bytes(),
        "Jo Doe_78_assignsubmission_file/hw.ipynb": course.solve("03").read_bytes(),
    }
    course.grade(submissions=zipped(tmp_path / "moodle.zip", download))
    exported = {
        row["ID number"]: row["faircourse hw1"] for row in course.rows("moodle.csv")
    }
    assert exported == {"01": "2", "02": "", "03": "2"}


@pytest.mark.parametrize(
    "name",
    [
        "mine/other_2_9_hw.ipynb",
        "me_1_9_Other_2_assignsubmission_file_.ipynb",
        "Me_1_assignsubmission_file_/other_2_9_hw.ipynb",
    ],
)
def test_a_student_cannot_hand_in_as_another_by_naming_a_file(name):
    students = [
        Student("mine", "Me", lms_id="1"),
        Student("theirs", "Other", lms_id="2"),
    ]
    raw = b'{"cells": [], "metadata": {"faircourse": {"student": "theirs"}}}'
    (arrival,) = sort_out(
        [File(name, len(raw), None, lambda: io.BytesIO(raw))], students
    )
    assert arrival.owner == students[0]


@pytest.mark.slow
def test_marks_made_by_hand_are_merged_and_survive_regrading(new_class):
    course = new_class("id,name\n0071,Zoë Müller\n0072,<b>=Jo</b>\n")
    course.solve(
        "0071", "return 1", essay="The borrower's; really,\n\nsays Zoë Müller."
    )
    course.solve("0072", essay="=cmd|' /C calc'!A0 <script>x</script>")
    assert column(course.grade(markers=["ana", "bo"]), "unmarked") == {
        "0071": "1",
        "0072": "1",
    }
    assert "<script>" not in course.page("marking/hw1.2.html")
    assert "<b>" not in course.page("feedback/0072.html")
    for sheet in ("marking/hw1.2_ana_1.csv", "marking/hw1.2_bo_1.csv"):
        (row,) = course.rows(sheet)
        assert "Müller" not in row["answer"]
        assert not row["answer"].startswith("=")
        mark = "2,5" if "borrower" in row["answer"] else "0"
        course.rewrite(sheet, [row | {"points": mark, "comment": "Good. #interval"}])
    rows = course.rows("gradebook.csv")
    course.rewrite("gradebook.csv", [rows[1], rows[0] | {"id": "71", "ex_hw1.1": "1"}])

    for options in ({}, {"force": True}):
        assert column(course.grade(**options), "total") == {"0071": "3.5", "0072": "2"}
    assert "Good. Give each rate" in course.page("feedback/0071.html")

    rows = course.rows("gradebook.csv")
    course.rewrite("gradebook.csv", [rows[0] | {"ex_hw1.1": "9"}])
    with pytest.raises(InputError, match="from 0 to 2"):
        course.grade()
    course.rewrite("gradebook.csv", [rows[0] | {"ex_hw1.1": ""}])
    course.solve("0071", "return 1", essay="Second thoughts.")
    book = course.grade()
    assert book["0071"]["total"] == "2.5"
    assert "changed after marking" in book["0071"]["notes"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (
            ["## a.1 Why?", "**Your answer to a.1**\n\nMine", "## a.2 Next", "Not"],
            "Mine",
        ),
        (
            ["## a.1 Why?", "In a new cell", "**Your answer to a.1**\n\n*Here*"],
            "In a new cell",
        ),
        (["## a.1 Why?", "**Your answer to a.1**\n\n*Here*"], ""),
        (["Heading deleted"], None),
    ],
)
def test_a_written_answer_is_found_wherever_it_was_typed(cells, expected):
    handed_out = ["## a.1 Why?", "**Your answer to a.1**\n\n*Here*", "## a.2 Next"]
    stripped = [new_cell("markdown", source) for source in cells]
    assert added_under("a.1", stripped, handed_out) == expected


@pytest.mark.parametrize(
    "cells",
    [
        [("a.2", "Reworded"), ("a.1", "Mine")],
        [("a.1", "## a.1 Why?"), (None, "Mine"), ("a.2", "Reworded"), (None, "Not")],
        [("a.2", "## a.2 Next\n## a.1 Why?\nMine")],
        [("a.1", "Mine\n## a.2 Next\nNot")],
    ],
    ids=["moved, with no heading", "in a new cell", "merged into", "merged with"],
)
def test_a_written_answer_goes_by_its_cells_label(cells):
    cells = [
        new_cell("markdown", text, metadata=labelled(id and Label(id, "answer")))
        for id, text in cells
    ]
    assert added_under("a.1", cells, ["## a.1 Why?", "## a.2 Next"]) == "Mine"


@pytest.mark.slow
def test_deadline_penalty_extensions_and_totals(new_class, tmp_path):
    saved = {
        "early": "01 16:59",
        "late": "02 17:01",
        "excused": "03 09:00",
        "logged": "09 09:00",
    }
    course = new_class([*saved, "absent"])
    course.path("absent").unlink()
    for id, day in saved.items():
        moment = datetime.fromisoformat(f"2027-03-{day}").timestamp()
        os.utime(course.solve(id), (moment, moment))
    (tmp_path / "more.csv").write_text("id,deadline\nexcused,2027-03-03\n")
    (tmp_path / "times.csv").write_text("id,submitted\nlogged,2027-03-01 17:30\n")
    book = course.grade(
        deadline="2027-03-01 17:00",
        late_penalty=10,
        extensions=tmp_path / "more.csv",
    )
    assert list(column(book, "total").values()) == ["2", "1.6", "2", "0.4", ""]
    noted = [id for id, row in book.items() if "its file's date" in row["notes"]]
    assert noted == ["late", "logged"]

    book = course.grade(times=tmp_path / "times.csv")
    assert list(column(book, "total").values()) == ["2", "2", "2", "1.8", ""]
    assert "none for this student: no penalty" in book["late"]["notes"]
    assert course.graded.changes == [
        "late (Student late), from 1.6 to 2: late penalty from 0.4 to 0 "
        "(no time of submission is known).",
        "logged (Student logged), from 0.4 to 1.8: late penalty from 1.6 to 0.2 "
        "(handed in 2027-03-01 17:30, due 2027-03-01 17:00).",
    ]
    assert course.grade() == book
    assert not course.graded.changes

    first, course.out = course.out, tmp_path / "second"
    course.grade()
    summed = totals([first, course.out]).set_index("id")
    assert summed.loc["late", ["total", "possible"]].to_list() == ["4", "10"]
    assert summed.loc["absent", "no_mark_for"] == "grades; second"


@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs Linux")
@pytest.mark.slow
def test_the_gradescope_bundle_grades_in_gradescopes_layout(new_class, tmp_path):
    course = new_class(["a", "b"])
    home = tmp_path / "autograder"
    with zipfile.ZipFile(write_bundle(course.release)) as bundle:
        assert bundle.getinfo("run_autograder").external_attr >> 16 & 0o100
        assert "setup.sh" in bundle.namelist()
        bundle.extractall(home / "source")
    (home / "venv").symlink_to(sys.prefix)  # in place of setup.sh's download
    (home / "submission").mkdir()
    course.solve("b").rename(home / "submission" / "upload.ipynb")
    (home / "submission_metadata.json").write_text(
        '{"users": [{"email": "b@example.org"}]}'
    )
    subprocess.run(["bash", "source/run_autograder"], cwd=home, check=True)
    (test,) = json.loads((home / "results/results.json").read_text())["tests"]
    assert (test["number"], test["score"], test["max_score"]) == ("hw1.1", 2, 2)
