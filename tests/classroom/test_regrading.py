"""A gradebook over several runs: what is added, what is kept, and what is said."""

import json
import shutil
import threading
from types import SimpleNamespace

import pytest

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.marking.lateness import update_policy
from course_utils.classroom.options import Options
from course_utils.classroom.turns import taking_turns
from course_utils.common.errors import InputError
from course_utils.common.notes import InputWarning, notes_to


def totals(book):
    return [row["total"] for row in book.values()]


def hand_in(course, folder, name, path):
    target = course.release.with_name(folder) / name
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, target)
    return course.release.with_name(folder)


@pytest.mark.slow
def test_new_submissions_add_and_only_a_flag_replaces(new_class):
    course = new_class(["a", "b", "c"])
    first = hand_in(course, "first", "a/hw.ipynb", course.solve("a"))
    hand_in(course, "first", "b/hw.ipynb", course.solve("b", "return 1"))
    assert totals(course.grade(submissions=first)) == ["2", "0", ""]

    late = hand_in(course, "late", "b/again.ipynb", course.solve("b"))
    hand_in(course, "late", "c/hw.ipynb", course.solve("c"))
    hand_in(course, "late", "a/hw.ipynb", course.roster)
    book = course.grade(submissions=late)
    assert totals(book) == ["2", "2", "2"]
    assert "a/hw.ipynb, sent earlier, stands" in book["a"]["notes"]
    change = "b (Student b), from 0 to 2: new work (hw1.1 from 0 to 2)."
    assert course.graded.changes[0] == change
    assert change in course.page("changes.log")

    shutil.rmtree(late)
    with pytest.warns(InputWarning, match="is gone"):
        assert course.grade() == book
    with pytest.warns(InputWarning, match="later work .* stands"):
        assert totals(course.grade(submissions=first)) == ["2", "2", "2"]
    assert totals(course.grade(replace=True)) == ["2", "0", ""]


@pytest.mark.slow
@pytest.mark.parametrize("dropped", [None, "version"])
def test_only_a_cell_changed_in_the_copy_that_was_opened_counts(new_class, dropped):
    def save(rows):
        kept = [{k: v for k, v in row.items() if k != dropped} for row in rows]
        course.rewrite("gradebook.csv", kept)

    course = new_class(["a", "b"])
    course.solve("a")
    course.solve("b", "return 1")
    old = course.grade()
    course.solve("b")
    course.grade()
    save([old["a"] | {"ex_hw1.1": "1"}, old["b"]])
    book = course.grade()
    assert totals(book) == ["1", "2"]
    assert course.graded.changes == [
        "a (Student a), from 2 to 1: set by hand (hw1.1 from 2 to 1)."
    ]
    save([book["b"] | {"ex_hw1.1": "0"}])  # the old value, but typed
    (course.out / "gradebook.csv").rename(course.out / "gradebook.CSV")
    assert totals(course.grade()) == ["1", "0"]


@pytest.mark.slow
def test_a_download_has_no_times_and_that_is_said_once(new_class):
    course = new_class(["a", "b"])
    for id, name in {
        "a": "anon_aaaaa_1_h.ipynb",
        "b": "LATE_anon_bbbbb_2_h.ipynb",
    }.items():
        source = hand_in(course, "download", name, course.solve(id, essay="Because."))
    with pytest.warns(InputWarning, match="no penalty was taken from 1 student"):
        book = course.grade(submissions=source, deadline="2001-01-01", late_penalty=10)
    assert totals(book) == ["2", "2"]
    to_look_at = course.page("class_report.html").partition("To look at")[2]
    assert ("Student a" in to_look_at, "Student b" in to_look_at) == (False, True)

    sheet = course.out / "marking/hw1.2_sheet_1.csv"
    rows = [f"{row['code']},3,Dobře" for row in course.rows(sheet)]
    sheet.unlink()
    sheet.with_suffix(".CSV").write_text(
        "\n".join(["code,points,comment", *rows]), "cp1250"
    )
    assert totals(course.grade(encoding="cp1250")) == ["5", "5"]
    assert "Dobře" in course.page("feedback/a.html")


@pytest.mark.slow
def test_no_submission_stops_the_class(new_class):
    odd = {
        "nested": {"x": json.loads("[" * 400 + "]" * 400), "set": ["hw1"]},
        "variants": {"variants": {"hw1.1": 1e99, "x": [1]}, "format": "one"},
    }
    cells = {
        "surrogate": "# \ud800",
        "digits": f'# \ncheck("hw1.1", variant={"9" * 5000})',
        "printer": "for _ in range(1500): print('x' * 10**6 + str(_))",
        "shadow": "%%writefile json.py\nraise SystemExit",
    }
    wrong = {
        "raises": "raise ValueError('\\ud800\\x00')",
        "deep": "x = []\nfor _ in range(400): x = [x]\nreturn x",
    }
    course = new_class([*odd, *cells, *wrong, "many", "module"])
    for id in [*odd, *cells, "many"]:
        notebook = json.loads(course.solve(id).read_bytes())
        notebook["metadata"]["faircourse"] |= odd.get(id, {})
        first = [cells.get(id, "x = 1")] * (3000 if id == "many" else 1)
        notebook["cells"][:0] = [{"cell_type": "code", "source": one} for one in first]
        course.path(id).write_text(json.dumps(notebook))
    for id, body in wrong.items():
        course.solve(id, body)
    course.path("module").with_name("mine.py").write_text("text = open('x.txt').read()")
    course.path("module").with_name("x.txt").write_text("here")
    course.solve(
        "module", "assert mine.text\nRIGHT", before="!pip install a\nimport mine"
    )
    book = course.grade(memory=1)
    assert totals(book) == ["2"] * 6 + ["0"] * 2 + ["2"] * 2
    assert {row["status"] for row in book.values()} == {"graded"}
    assert "skipped: 'pip install a'" in book["module"]["notes"]

    course.path("module").with_name("x.txt").write_text("")
    assert (course.grade()["module"]["total"], course.graded.ran) == ("0", 1)


@pytest.mark.slow
def test_a_fault_in_a_judge_is_an_error_and_no_mark(new_class):
    course = new_class(["a"])
    course.solve("a")
    with (course.release / "key/sets/hw1_loans.py").open("a") as checks:
        checks.write(
            "\nfor one in EXERCISES[0].variants:"
            "\n    vars(one)['judge'] = lambda case, returned: case.hidden['typo']\n"
        )
    row = course.grade()["a"]
    assert (row["status"], row["ex_hw1.1"]) == ("error", "")
    assert "KeyError('typo')" in row["notes"]


def test_unconfined_is_said_before_any_code_runs(new_class, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    runs = "course_utils.classroom.marking.runs"
    monkeypatch.setattr(f"{runs}.why_unconfined", lambda: "bubblewrap does not work")
    monkeypatch.setattr(f"{runs}.map_unordered", stop)
    monkeypatch.setattr(f"{runs}.remedy", lambda: "Mend it so.")
    said = []
    with notes_to(said.append), pytest.raises(KeyboardInterrupt):
        new_class(["a"]).grade()
    assert "unconfined" in said[0]
    assert said[0].endswith("Mend it so.")


def test_a_second_run_waits_for_the_first(tmp_path):
    waiting, order = threading.Event(), []

    def second():
        with taking_turns(tmp_path):
            order.append("second")

    thread = threading.Thread(target=second)
    with notes_to(lambda _: waiting.set()), taking_turns(tmp_path):
        thread.start()
        assert waiting.wait(60)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


@pytest.fixture
def times(new_class, tmp_path):
    course = new_class("id,name,email\n007,Al Ames,al@x\n008,Bo Best,bo@x\n")

    def read(*lines, **options):
        (path := tmp_path / "times.csv").write_text("\n".join(lines), "utf-8")
        assignment = Assignment.load(course.release)
        policy = update_policy(assignment, course.out, Options(times=path, **options))
        return {id: time[5:16] for id, time in policy.times.items()}

    return read


def test_the_latest_of_two_times_counts_in_either_order(times):
    rows = ["7,2027-03-01 12:00", "7.0,2027-03-04 12:00", "007,"]
    for order in (rows, rows[::-1]):
        with pytest.warns(InputWarning, match="several times for '007'"):
            assert times("id,submitted", *order) == {"007": "03-04T12:00"}


def test_times_add_up_and_a_blank_withdraws_one(times):
    times("id,submitted", "007,2027-03-01 12:00")
    assert list(times("id,submitted", "008,2027-03-02 12:00")) == ["007", "008"]
    assert list(times("id,submitted", "007,")) == ["008"]


def test_moodles_worksheet_gives_times(times):
    with pytest.warns(InputWarning, match="fits 'Cy Else'"):
        assert times(
            "Identifier,Full name,Email address,Last modified (submission)",
            'Participant 8,A. Ames,AL@x,"Monday, 1 March 2027, 5:00 PM"',
            "Participant 7,Bo Best,bo@x,-",
            'Participant 9,Cy Else,cy@x,"Monday, 1 March 2027, 5:00 PM"',
        ) == {"007": "03-01T17:00"}


def test_options_name_the_columns_of_any_other_table_of_times(times):
    lines = "Post,Abgabe", 'bo@x,"Montag, 1. März 2027, 17:00"', "al@x,-"
    with pytest.raises(InputError, match="id_column= and time_column="):
        times(*lines)
    assert times(*lines, id_column="Post", time_column="Abgabe") == {
        "008": "03-01T17:00"
    }


def test_canvas_s_report_of_late_work_gives_this_assignment_s_times(
    new_class, tmp_path, monkeypatch
):
    course = new_class(
        'Student,ID,SIS User ID,Section\n"A, Al",41,42,s\n"B, Bo",42,41,s\n'
    )
    (report := tmp_path / "late.csv").write_text(
        "Student Name,Student ID,Course Name,Assignment Name,Due Date,Submitted Date\n"
        'Al,41,Fair ML,Faircourse HW1,"Mar 1, 2027","Mar 2, 2027 at 5:30:10 PM CST"\n'
        'Bo,42,Fair ML,Essay,"Mar 1, 2027","Mar 9, 2027 at 1:00:00 PM CST"\n'
    )
    assignment = Assignment.load(course.release)
    options = Options(times=report, deadline="2027-03-01 17:00")
    with pytest.raises(InputError, match="CST may name more than one zone"):
        update_policy(assignment, course.out, options)
    monkeypatch.setattr("time.tzname", ("CST", "CDT"))
    policy = update_policy(assignment, course.out, options)
    work = SimpleNamespace(untouched=False, handed_in=None, marked_late=False)
    late = [policy.lateness(Submission(s, {"hw1": work})) for s in assignment.students]
    assert [(one.days, one.remark) for one in late] == [(2, ""), (0, "")]

    assignment.title = "Week 1"
    with pytest.warns(InputWarning, match="no late work for 'Week 1', only for"):
        update_policy(assignment, course.out, options)
