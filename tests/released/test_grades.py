"""A term that an earlier release set and graded regrades to the same marks."""

import csv
import shutil

import pytest

from course_utils.classroom import Options, grade
from course_utils.classroom.marking import runs
from course_utils.cli import main

pytestmark = pytest.mark.slow


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_regrade_runs_every_set_again_and_changes_no_mark(stored, capsys):
    grades = stored / "grades"
    tables = ["gradebook.csv", "canvas.csv", "moodle.csv"]
    before = {name: rows(grades / name) for name in tables}
    sheets = {path: path.read_bytes() for path in grades.glob("marking/*.csv")}
    keen = before["gradebook.csv"][0]
    assert (keen["ex_02.2"], keen["ex_02.6"], keen["late_days"]) == ("2.5", "1.5", "1")

    assert main(["grade", str(stored / "term"), "--out", str(grades)]) == 0

    printed = capsys.readouterr().out
    assert "Ran 19 " in printed  # verdicts of another version are stale
    assert "changed:" not in printed
    for name, table in before.items():
        for then, now in zip(table, rows(grades / name), strict=True):
            assert {column: now[column] for column in then} == then
    assert {path: path.read_bytes() for path in grades.glob("marking/*.csv")} == sheets


def test_late_work_adds_to_a_gradebook_whose_download_is_gone(stored, monkeypatch):
    def nothing_runs(*arguments):
        yield from ()

    monkeypatch.setattr(runs, "map_unordered", nothing_runs)
    shutil.rmtree(stored / "term/students")
    (stored / "late").mkdir()
    options = Options(submissions=stored / "late")
    keen, brief, _ = grade(
        stored / "term", out=stored / "grades", options=options
    ).results
    assert (len(keen.submission.works), len(brief.submission.works)) == (17, 2)
    assert keen.marks["02.6"].points == brief.marks["02.6"].points == 1.5


def test_a_late_joiner_is_added_and_nobody_else_changes(stored):
    term = stored / "term"
    before = {path: path.read_bytes() for path in term.glob("students/*/*")}
    with (stored / "roster.csv").open("a") as roster:
        roster.write("004,Late\n")
    sets = [f"{number:02}" for number in range(1, 17)]
    sets.append(str(term / "key/sets/hw1_loans.py"))
    arguments = ["--roster", str(stored / "roster.csv"), "--out", str(term)]
    assert main(["release", *sets, *arguments]) == 0
    assert len(list(term.glob("students/004/*.ipynb"))) == 17
    assert {path: path.read_bytes() for path in before} == before
