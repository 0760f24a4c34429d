"""A small term from start to end, against totals worked by hand."""

import csv
import json
import re
import zipfile

import nbformat
import pytest
from coursework import answer, cell_with

from course_utils.checks.own_tasks import variant_for
from course_utils.classroom.assignment import Assignment
from course_utils.cli import main
from course_utils.course.notebooks import read_notebook

ROSTER = "Identifier,Full name,ID number,Email address,Group\n" + "".join(
    f"Participant 7{n},{name},00{n},s{n}@example.org,{team}\n"
    for n, name, team in [(1, "Ann A", "Red"), (2, "Ben B", "red"), (3, "Cy C", "Blue")]
)
JOINER = "Participant 74,Di D,004,s4@example.org,Blue\n"


def run(*arguments):
    assert main([str(one) for one in arguments]) == 0


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def column(path, name):
    return [row[name] for row in rows(path)]


def worked(release, who, *, right=True, essay=None):
    """The handout as someone hands it in who typed `who` and read their task."""
    notebook = read_notebook(release / "handout" / "hw1_loans.ipynb")
    first = cell_with(notebook, "STUDENT_ID =")
    first.source = first.source.replace('""', f'"{who}"', 1)
    costs = re.findall(r"costs \*\*(\d+)", cell_with(notebook, "to see your").source)
    cost = costs[variant_for(Assignment.load(release).id, who, "hw1.1", len(costs)) - 1]
    body = f"return {cost} * (p > y).sum() + (p < y).sum()" if right else "return y[0]"
    answer(notebook, "total_cost", f"y, p = args\n{body}")
    if essay:
        cell_with(notebook, "Your answer").source += f"\n\n{essay}"
    return nbformat.writes(notebook)


def download(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def from_moodle(path, by_uploader):
    name = "{}_assignsubmission_file/hw1_loans.ipynb".format
    return download(path, {name(who): text for who, text in by_uploader.items()})


def mark(out, points_by_word):
    for sheet in (out / "marking").glob("hw1.2_*.csv"):
        table = rows(sheet)
        for row in table:
            (row["points"],) = [
                n for w, n in points_by_word.items() if w in row["answer"]
            ]
        with sheet.open("w", newline="") as file:
            writer = csv.DictWriter(file, table[0])
            writer.writeheader()
            writer.writerows(table)


@pytest.mark.slow
def test_a_term(tmp_path, monkeypatch, capsys, example):
    monkeypatch.chdir(tmp_path)
    roster = tmp_path / "roster.csv"
    roster.write_text(ROSTER)
    w1, w2, w3, g1, g2, g3 = (tmp_path / f"{a}{n}" for a in "wg" for n in (1, 2, 3))

    def release(week, *flags):
        run("release", example, "--roster", roster, "--out", week, "--one-file", *flags)

    def grade(week, out, work=None):
        given = ["--submissions", from_moodle(week / "in.zip", work)] if work else []
        run("grade", week, "--out", out, "--jobs", 1, *given)
        return column(out / "gradebook.csv", "total")

    # Week 1. The code is worth 2 and the essay 3. Ben is wrong, and appeals.
    release(w1)
    work = {
        "Ann A_71": worked(w1, "001", essay="alpha"),
        "Ben B_72": worked(w1, "2", right=False, essay="beta"),
        "Cy C_73": worked(w1, "003"),
    }
    assert grade(w1, g1, work) == ["2", "0", "2"]
    assert "Graded 3 of 3 notebooks." in capsys.readouterr().err
    mark(g1, {"alpha": 3, "beta": 1})
    (g1 / "adjustments.csv").write_text(
        "id,exercise,points,reason\n2,hw1.1,1,The task was <unclear>.\n"
    )
    assert grade(w1, g1) == ["5", "2", "2"]
    assert "set by hand: The task was <unclear>" in capsys.readouterr().out
    with zipfile.ZipFile(g1 / "feedback_moodle.zip") as back:
        page = back.read("Ben B_72_assignsubmission_file_/feedback.html").decode()
        assert len(back.namelist()) == 3
    for words in ("1 of 2, set by your lecturer", "&lt;unclear&gt;", "y[0]", "beta"):
        assert words in page
    assert "alpha" not in page

    # Week 2. Di joins after the release, and uses the same file. Cy is ill.
    release(w2)
    handout = (w2 / "handout/hw1_loans.ipynb").read_bytes()
    roster.write_text(ROSTER + JOINER)
    release(w2)
    assert (w2 / "handout/hw1_loans.ipynb").read_bytes() == handout
    work = {
        "Ann A_71": worked(w2, "001", right=False),
        "Ben B_72": worked(w2, "001", right=False),
        "Di D_74": worked(w2, "004"),
    }
    assert grade(w2, g2, work) == ["0", "0", "", "2"]
    ben = rows(g2 / "gradebook.csv")[1]
    assert ben["status"] == "wrong-copy"
    assert "the id '001', which is someone else's" in ben["notes"]

    # Week 3, in teams. Blue's group has the number that is Ann's as a participant.
    release(w3, "--teams", "group")
    work = {"Red_5": worked(w3, "red", essay="gamma"), "Blue_71": worked(w3, "Blue")}
    grade(w3, g3, work)
    assert [len(rows(sheet)) for sheet in g3.glob("marking/hw1.2_*.csv")] == [1]
    mark(g3, {"gamma": 2})
    (g3 / "adjustments.csv").write_text(
        "id,points,reason\n002,-1.5,Did not take part.\nBlue,+1,A good talk.\n"
    )
    assert grade(w3, g3) == ["4", "2.5", "3", "3"]
    assert set(column(g3 / "gradebook.csv", "status")) == {"graded"}
    with zipfile.ZipFile(g3 / "feedback_moodle.zip") as back:
        pages = {name.split("_")[1]: back.read(name) for name in back.namelist()}
    # Moodle reads these as groups' numbers, and shows each page to all of a group.
    assert list(pages) == ["5", "71"]
    assert b"gamma" in pages["5"]
    assert b"Did not take part" not in pages["5"]
    assert b"A good talk" in pages["71"]
    assert "does not tell 'Ben B' why" in capsys.readouterr().err
    assert "Did not take part" in (g3 / "feedback/002.html").read_text("utf-8")

    (tmp_path / "excused.csv").write_text("id,assignment\n3,g2\n004,g1\n")
    flags = [
        "--weights",
        "1,1,2",
        "--excused",
        "excused.csv",
        "--out",
        "term.csv",
        "--imports",
        "Term",
    ]
    run("totals", g1, g2, g3, *flags)
    # Ann (1 + 0 + 2 x .8) / 4, Ben (.4 + 0 + 2 x .5) / 4, the others (.4 + 2 x .6) / 3.
    assert column(tmp_path / "term.csv", "percent") == ["65", "35", "53.33", "53.33"]
    run("totals", g1, g2, g3, *flags, "--drop-lowest", 1)
    assert column(tmp_path / "term.csv", "dropped") == ["g2", "g2", "g1", "g2"]
    last = rows(tmp_path / "term_moodle.csv")
    assert [(row["ID number"], row["Term"]) for row in last] == [
        ("001", "86.67"),
        ("002", "46.67"),
        ("003", "60"),
        ("004", "60"),
    ]


@pytest.mark.slow
def test_canvas_gets_a_notebook_under_each_uploads_name(tmp_path, example):
    roster, week, out = tmp_path / "roster.csv", tmp_path / "week", tmp_path / "out"
    roster.write_text(
        "Student,ID,SIS User ID,Section,group_name\n"
        '"A, Ann",41,001,s,Red\n"B, Ben",42,002,s,Red\n"C, Cy",43,003,s,\n'
    )
    flags = ["--roster", roster, "--out", week, "--one-file", "--teams", "group_name"]
    run("release", example, *flags)
    files = {
        "red_42_900_hw1_loans.ipynb": worked(week, "Red"),
        "ccy_LATE_43_901_hw1_loans-1.ipynb": worked(week, "0033", right=False),
    }
    out.mkdir()
    (out / "adjustments.csv").write_text("id,points,reason\n001,-1,A private matter.\n")
    inbox = download(tmp_path / "in.zip", files)
    run("grade", week, "--out", out, "--submissions", inbox, "--jobs", 1)
    assert column(out / "gradebook.csv", "total") == ["1", "2", "0"]
    assert "perhaps mistyped" in column(out / "gradebook.csv", "notes")[2]
    with zipfile.ZipFile(out / "feedback_canvas.zip") as back:
        assert back.namelist() == list(files)
        teams = back.read("red_42_900_hw1_loans.ipynb").decode()
    nbformat.validate(json.loads(teams))
    assert "2 of 5 points" in teams
    assert "private matter" not in teams
