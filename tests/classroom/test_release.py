import json

import pytest
from coursework import LESSONS

from course_utils.checks import flaws
from course_utils.checks.saved import check_file
from course_utils.checks.sets import load_set
from course_utils.classroom import release
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.grading import _check_complete
from course_utils.classroom.releasing.roster import Columns, read_roster
from course_utils.cli import main
from course_utils.common.errors import InputError
from course_utils.common.notes import InputWarning
from course_utils.course.notebooks import read_notebook

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)
    Points Possible,,,,,10
"Müller, Zoë",4021,007,zm,A,9
"Student, Test",9,,abc,A,
"""


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        ("id,name\n007,Zoë Müller\n", "utf-8-sig", "Zoë Müller"),
        ("Class list\n\nName; ID \nZoë Müller;007\n;\n", "cp1252", "Zoë Müller"),
        ("id\tname\n007\tZoë Müller\n", "utf-16", "Zoë Müller"),
        (CANVAS, "utf-8", "Müller, Zoë"),
        (
            "LastName,FirstName,ID,SIS User ID\n Points Possible,,,\n"
            "Müller,Zoë,4021,007\nStudent,Test,9,\n",
            "utf-8",
            "Müller, Zoë",
        ),
        ("id,name\n007.0,Zoë Müller\n", "utf-8", "Zoë Müller"),
        (
            "First name,Last name,ID number,Groups\nZoë,Müller,007,A\n",
            "utf-8",
            "Zoë Müller",
        ),
    ],
)
def test_rosters_as_they_are_saved(tmp_path, text, encoding, name):
    (tmp_path / "r.csv").write_text(text, encoding=encoding)
    assert [(s.id, s.name) for s in read_roster(tmp_path / "r.csv")] == [("007", name)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id,name\na,One\nA,Two\n", "used twice"),
        ("id,name\n1,One\n,Two\n", "row 3"),
        ("id,name\n1.23E+11,One\n", "rounded"),
        ("id,name\n1e+16,One\n", "rounded"),
        ("Nr,Vorname\n1,One\n", "'Nr', 'Vorname'.*id_column=, name_columns="),
        ("who,what\n1,One\n", "columns id and name"),
    ],
)
def test_an_unusable_roster_is_explained(tmp_path, text, words):
    (tmp_path / "r.csv").write_text(text)
    with pytest.raises(InputError, match=words):
        read_roster(tmp_path / "r.csv")


def test_options_say_which_column_is_which(tmp_path):
    path = tmp_path / "r.csv"
    path.write_text("ID;Vorname;Nachname;Nr;Post\nx;Eva;Alt;7,0;e@x\ny;Bo;Neu;;b@x\n")
    students = read_roster(path, columns=Columns("nr", ("Vorname", "Nachname"), "Post"))
    assert [(s.id, s.name, s.email) for s in students] == [
        ("7", "Eva Alt", "e@x"),
        ("b@x", "Bo Neu", "b@x"),
    ]


def test_ids_that_use_their_decimal_point_keep_it(new_class):
    students = Assignment.load(new_class(["1.0", "1.1"]).release).students
    assert [one.id for one in students] == ["1.0", "1.1"]


def test_windows_can_hold_every_new_folder_and_old_ones_stay(new_class):
    course = new_class(["Aux", "com1.x", "connie"])
    record = course.release / "key/release.json"
    data = json.loads(record.read_text())
    data["students"] += [{"id": id, "name": "From 0.2"} for id in ("prn", "7.0")]
    record.write_text(json.dumps(data))
    assert course.enrol(["prn", "7.0"]) == []
    folders = [one.folder for one in Assignment.load(course.release).students]
    assert folders == ["%41ux", "%63om1.x", "connie", "prn", "7.0"]


def test_a_release_that_was_cut_short_is_not_graded(new_class):
    course = new_class(["a"])
    record = course.release / "key/release.json"
    before = record.read_text()
    course.enrol(["a", "b"])
    record.write_text(before)
    with pytest.warns(InputWarning, match="Not enrolled: 'b'"):
        _check_complete(Assignment.load(course.release))
    record.write_text(json.dumps(json.loads(before) | {"students": []}))
    with pytest.raises(InputError, match="cut short"):
        course.grade()
    assert not course.out.exists()


def test_an_id_cannot_leave_the_students_folder(new_class):
    students = new_class(["../key", ".."]).release / "students"
    assert len(list(students.glob("*/hw1_loans.ipynb"))) == 2


def test_a_late_enrolment_changes_nobody_else(new_class):
    course = new_class(["b", "c"])
    course.solve("b")
    before = {id: course.path(id).read_bytes() for id in "bc"}
    assert [student.id for student in course.enrol(["a", "b"])] == ["a"]
    assert {id: course.path(id).read_bytes() for id in "bc"} == before
    assert [s.id for s in Assignment.load(course.release).students] == ["b", "c", "a"]


@pytest.mark.slow
def test_every_lesson_releases_with_its_own_tasks_and_no_solution(tmp_path):
    (tmp_path / "r.csv").write_text("id,name\n1,One\n")
    release([one.number for one in LESSONS], roster=tmp_path / "r.csv", out=tmp_path)
    assignment = Assignment.load(tmp_path)
    for exercise_set in assignment.sets.values():
        handout = read_notebook(tmp_path / "students/1" / exercise_set.notebook.name)
        text = "\n".join(cell.source for cell in handout.cells)
        assert "SOLUTION" not in text
        assert "](../" not in text
        assert assignment.secret not in str(handout)
        for cell in read_notebook(exercise_set.notebook).cells:
            if "solution" in cell.metadata.get("tags", ()):
                assert cell.source not in text
        for id, number in handout.metadata.faircourse.variants.items():
            assert exercise_set.exercises[id].variant(number).brief in text
            assert f'check("{id}", variant={number})' in text
            assert number > 0


@pytest.mark.slow
def test_the_documented_private_set_is_sound_and_the_lecturer_can_check_it(
    new_class, monkeypatch
):
    example = new_class(["a"]).example
    assert flaws(load_set(example).exercises["hw1.1"]) == []
    monkeypatch.setenv("FAIRCOURSE_SETS", str(example.parent))
    assert check_file(example.with_suffix(".ipynb"))[0].status == "passed"


def test_commands_name_bad_input(new_class, capsys):
    course = new_class(["a"])
    roster, folder = ["--roster", str(course.roster)], str(course.release)
    for arguments, words in [
        (["release", "99", *roster, "--out", folder], "no exercise set"),
        (["release", "02", *roster, "--out", folder], "already a release"),
        (["grade", str(course.out), "--out", str(course.out)], "not a release"),
        (
            ["grade", folder, "--out", str(course.out), "--deadline", "1/2/27"],
            "one way",
        ),
        (
            ["grade", folder, "--out", str(course.out), "--late-penalty", "5"],
            "--late-penalty needs a --deadline",
        ),
        (
            ["grade", folder, "--out", str(course.out), "--submissions", roster[1]],
            "zip",
        ),
    ]:
        assert main(arguments) == 2
        assert words in capsys.readouterr().err
