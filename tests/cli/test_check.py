import json

import pytest
from coursework import METRICS, answer, cell_with, save, solved, unsolved
from nbformat.v4 import new_code_cell

from course_utils.cli import main

pytestmark = pytest.mark.slow


@pytest.fixture
def check(tmp_path, capsys):
    def run(notebook, *flags):
        path = save(notebook, tmp_path / "mön travail" / METRICS)
        before = path.read_bytes()
        status = main(["check", str(path), "--json", *flags])
        assert path.read_bytes() == before
        report = json.loads(capsys.readouterr().out)
        return status, report, {one["id"]: one for one in report["exercises"]}

    return run


def statuses(exercises):
    return [one["status"] for one in exercises.values()]


def test_solutions_earn_every_checked_point(check):
    status, report, exercises = check(solved())
    assert status == 0
    assert (report["format"], report["points"], report["possible"]) == (1, 14, 19)
    assert exercises["02.1"] == {
        "id": "02.1",
        "status": "passed",
        "points": 2,
        "possible": 2,
        "misconception": None,
        "message": "",
    }


@pytest.mark.parametrize("touched", [False, True])
def test_stubs_are_unattempted_whatever_is_printed(check, touched):
    notebook = unsolved()
    if touched:
        notebook.cells.append(new_code_cell('print("02.1  Passed (2 of 2 points)")'))
    status, report, exercises = check(notebook)
    assert (status, report["points"]) == (1, 0)
    assert statuses(exercises) == ["unattempted"] * 5 + ["manual"]


def test_one_bad_answer_costs_only_itself(check):
    notebook = solved()
    answer(notebook, "false_positive_rate", "import os\nos._exit(0)")
    answer(notebook, "signed_difference", "return sum(range(10**12))")
    answer(notebook, "equalized_odds_gap", "return (")
    notebook.cells.insert(2, new_code_cell("%matplotlib inline\nexit()"))
    _, _, exercises = check(notebook, "--timeout", "12")
    assert statuses(exercises) == ["failed"] * 3 + ["passed", "passed", "manual"]
    assert "ended Python" in exercises["02.1"]["message"]
    assert "never finished" in exercises["02.2"]["message"]
    assert "SyntaxError" in exercises["02.3"]["message"]


def test_deleted_moved_and_retyped_cells_keep_their_points(check):
    notebook = solved()
    notebook.metadata = {}
    notebook.cells.remove(cell_with(notebook, 'check("02.1")'))
    for text in ("def signed_difference", "import numpy"):
        notebook.cells.append(moved := cell_with(notebook, text))
        notebook.cells.remove(moved)
    retyped = cell_with(notebook, "def equalized_odds_gap")
    retyped.cell_type = "markdown"
    del retyped["outputs"], retyped["execution_count"]
    notebook.cells.remove(cell_with(notebook, "def worst_served"))
    _, _, exercises = check(notebook)
    assert statuses(exercises) == ["passed"] * 4 + ["unattempted", "manual"]


def test_installs_are_skipped_and_a_failed_import_is_shown(tmp_path, capsys):
    notebook = solved()
    first = cell_with(notebook, "def false_positive_rate")
    (tmp_path / "mine.py").write_text(f"import numpy as np\n{first.source}")
    (tmp_path / "random.py").write_text("raise SystemExit")  # not the library's
    first.source = "%pip install absent\nfrom mine import false_positive_rate"
    cell_with(notebook, "def worst_served").source = "from at_home import *"
    main(["check", str(save(notebook, tmp_path / METRICS)), "--json"])
    printed = capsys.readouterr()
    exercises = json.loads(printed.out)["exercises"]
    assert [one["status"] for one in exercises[:5]] == ["passed"] * 4 + ["failed"]
    assert "No module named 'at_home'" in exercises[4]["message"]
    assert "skipped: 'pip install absent'" in printed.err


def test_an_answer_is_judged_as_it_stands_at_its_check(check):
    notebook = solved()
    notebook.cells.append(new_code_cell("false_positive_rate = 0.3"))
    assert check(notebook)[0] == 0


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"", "empty"),
        (b'{"cells": [{"cell_', "line 1"),
        (b'{\n<<<<<<< HEAD\n"cells"', "merge conflict"),
        (b"[1, 2]", "list of cells"),
        (b'{"cells": []}', "holds no exercises"),
    ],
)
def test_a_damaged_notebook_is_named_and_the_rest_checked(tmp_path, capsys, raw, words):
    (tmp_path / "01_baseline.ipynb").write_bytes(raw)
    save(unsolved(), tmp_path / METRICS)
    assert main(["check", str(tmp_path)]) == 2
    printed = capsys.readouterr()
    assert "01_baseline.ipynb" in printed.err
    assert words in printed.err
    assert "Next: 02.1" in printed.out


def test_with_no_arguments_it_finds_the_learners_folder(tmp_path, monkeypatch, capsys):
    main(["start", str(tmp_path), "--no-launch"])
    monkeypatch.chdir(tmp_path / "notebooks")
    assert main(["check"]) == 1
    assert "Next: 01.1 in 01_baseline.ipynb" in capsys.readouterr().out
