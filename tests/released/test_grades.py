"""A term that an earlier release set and graded regrades to the same marks."""

import csv

import pytest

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

    assert "Ran 19 " in capsys.readouterr().out  # verdicts of another version are stale
    for name, table in before.items():
        for then, now in zip(table, rows(grades / name), strict=True):
            assert {column: now[column] for column in then} == then
    assert {path: path.read_bytes() for path in grades.glob("marking/*.csv")} == sheets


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
