"""What a student sees in a handout: their own tasks, and checks with no solution."""

import base64
import json
import re
import zlib
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from coursework import answer, cell_with, save
from nbclient import NotebookClient

from course_utils.checks import Case, Exercise, Fault, Mistake
from course_utils.checks.judge import try_answer
from course_utils.checks.portable import packed, unpacked
from course_utils.checks.public_cases import public_part, try_publicly
from course_utils.checks.recordings import recorded, replaying
from course_utils.checks.saved import check_file
from course_utils.checks.sets import find_set, load_set
from course_utils.classroom import release
from course_utils.classroom.assignment import Assignment
from course_utils.common.errors import InputError
from course_utils.common.notes import InputWarning
from course_utils.course.notebooks import read_notebook


@pytest.fixture
def released(tmp_path):
    def of(lesson, roster="id,name\n007,Al\nb2,Bo\n", **options):
        (tmp_path / "roster.csv").write_text(roster)
        out = tmp_path / "week"
        release([str(lesson)], roster=tmp_path / "roster.csv", out=out, **options)
        return Assignment.load(out)

    return of


def signed(assignment, who):
    (path,) = assignment.folder.glob("handout/*")
    notebook = read_notebook(path)
    first = cell_with(notebook, "STUDENT_ID =")
    first.source = first.source.replace('""', f'"{who}"', 1)
    return notebook


def shown(notebook, folder):
    NotebookClient(notebook, allow_errors=True).execute(cwd=folder)
    outputs = [one for cell in notebook.cells for one in cell.get("outputs", ())]
    assert {one.ename for one in outputs if "ename" in one} <= {"CheckFailed"}
    return "\n".join(one.get("text") or one.get("evalue", "") for one in outputs)


@pytest.mark.slow
def test_one_file_shows_and_checks_the_tasks_that_are_graded(released, tmp_path):
    assignment = released("02", one_file=True)
    assert not (assignment.folder / "students").exists()
    notebook = signed(assignment, " 7")
    varied = [one for one in find_set("02").checked if one.variants]
    for one in varied:
        own = f"find_exercise({one.id!r}).variant({assignment.variants['007'][one.id]})"
        cell_with(notebook, f"def {one.name}(").source = (
            f"from course_utils.checks.sets import find_exercise\n{one.name} = "
            f"{own}.solution"
        )
    path = save(notebook, tmp_path / "02_group_metrics.ipynb")
    passed = [one.id for one in check_file(path) if one.status == "passed"]
    assert passed == [one.id for one in varied]
    text = shown(notebook, tmp_path)
    for one in varied:
        assert f"{one.id}  Passed" in text
        (output,) = cell_with(notebook, f'show_task("{one.id}"').outputs
        brief = one.variant(assignment.variants["007"][one.id]).brief
        assert output.data["text/markdown"].startswith(brief)


@pytest.mark.slow
def test_a_private_set_names_a_mistake_with_none_of_its_code(
    released, example, tmp_path
):
    assignment = released(example, one_file=True)
    notebook = signed(assignment, "B2")
    cost = 2 + assignment.variants["b2"]["hw1.1"]
    answer(
        notebook, "total_cost", f"p, y = args\nreturn {cost} * sum(p > y) + sum(p < y)"
    )
    text = shown(notebook, tmp_path)
    assert "The costs have changed places" in text
    assert "Names the borrower's." in text
    (blob,) = re.findall('"""(.*)"""', cell_with(notebook, "load_checks").source, re.S)
    assert b"y_pred >" not in zlib.decompress(base64.b64decode(blob))

    code, essay = check_file(save(notebook, tmp_path / "home" / "hw1_loans.ipynb"))
    assert (code.misconception, essay.status) == ("swapped-costs", "manual")


@pytest.mark.parametrize(
    ("given", "diagnosis"),
    [
        (lambda y, p: -(2 * sum(p > y) + sum(p < y)), "opposite-sign"),
        (lambda y, p: 2 * sum(p > 1 - y) + sum(p < 1 - y), "swapped-classes"),
        (lambda y, p: 2 if y > p else 1, "truth-of-an-array"),
        (lambda y, p: "3", "returns-text"),
    ],
)
def test_public_cases_give_the_general_diagnoses(example, given, diagnosis):
    public = public_part(load_set(example).exercises["hw1.1"], 0)
    assert try_publicly(public, {"total_cost": given}).misconception == diagnosis


def test_an_open_task_is_failed_or_left_open_and_keeps_its_secrets():
    exercise = Exercise(
        id="hw1.1",
        title="Any multiple",
        points=1,
        name="multiple",
        cases=lambda _: [Case({"n": n}, {"label": "secret"}) for n in (3, 5)],
        solution=lambda n: 7919 * n,
        judge=lambda case, x: Fault("secret") if x % case.inputs["n"] else None,
        mistakes=[Mistake("adds", lambda n: n + 1, "Multiply.")],
        hints=[],
    )
    public = public_part(exercise, 0)
    assert not re.search(f"secret|{7919 * 3}", json.dumps(public))
    assert try_publicly(public, {"multiple": lambda n: 1 + n}).misconception == "adds"
    assert try_publicly(public, {"multiple": lambda n: n / 0}).status == "failed"
    for unknown in (lambda n: 2 * n, lambda n: n - 1):
        assert try_publicly(public, {"multiple": unknown}) is None


def test_a_recording_gives_the_outcomes_of_its_function():
    table = pd.DataFrame({"a": [1, 2], "b": ["x", None]}, index=[9, 9])
    results = [table, {1: table["a"]}, pd.Series([[1], [2]]), len, None, np.eye(2)]
    inputs = [{"at": at} for at in range(len(results) + 1)]
    outcomes = recorded(results.__getitem__, inputs)
    assert outcomes[-1]["raised"] == "IndexError"
    assert recorded(replaying(zip(inputs, outcomes, strict=True)), inputs) == outcomes


def test_public_cases_tell_the_solution_from_every_mistake():
    exercises = [one for one in find_set("02").checked if not one.judge]
    parts = {one.id: public_part(one, 0) for one in exercises}
    checkable = [one for one in exercises if "unchecked" not in parts[one.id]]
    assert len(checkable) >= 3
    for one in checkable:
        assert try_publicly(parts[one.id], {one.name: one.solution}).status == "passed"
        for mistake in one.mistakes:
            verdict = try_publicly(parts[one.id], {one.name: mistake.answer})
            assert verdict.unsolved
            assert verdict == try_answer(one, mistake.answer, 0)


def test_what_is_not_data_is_not_shipped(example):
    one = load_set(example).exercises["hw1.1"]
    one = replace(one, cases=lambda _: [Case({"f": len})], hints=["Count."])
    assert public_part(one, 0) == {
        "unchecked": "an input is a builtin_function_or_method",
        "hints": ["Count."],
    }


def test_tables_and_arrays_keep_their_types():
    table = pd.DataFrame({"a": [1, 2], "b": ["x", "y"], 3: [np.nan, 0.5]}, index=[9, 4])
    pd.testing.assert_frame_equal(unpacked(packed(table)), table)
    for array in (np.zeros((0, 3)), np.array(["a", "bc"]), np.array([True])):
        np.testing.assert_array_equal(unpacked(packed(array)), array, strict=True)


def test_without_variants_or_feedback_a_handout_is_the_plain_task(released, example):
    assignment = released(
        example, one_file=True, variants=False, instant_feedback=False
    )
    text = (assignment.folder / "handout/hw1_loans.ipynb").read_text("utf-8")
    assert "costs **2**" in text
    assert not re.search("STUDENT_ID|load_checks", text)


def test_teams_that_are_nearly_spelt_alike_are_pointed_out(released):
    with pytest.warns(InputWarning, match=r"the teams 'Red' and 'Red\.'"):
        released("02", "id,name,team\n1,A,Red\n2,B,Red.\n3,C,red\n", teams="team")


def test_a_team_shares_its_tasks_and_nobody_changes_team(released):
    roster = "id,name,Team\n" + "".join(f"{n},S{n},t{n % 2}\n" for n in range(1, 9))
    assignment = released("02", roster, teams="team")
    for team in ("1357", "2468"):
        assert all(assignment.variants[n] == assignment.variants[team[0]] for n in team)
    with pytest.raises(InputError, match="S1 already has the tasks of team 't1'"):
        released("02", roster.replace("S1,t1", "S1,t0"), teams="team")
    with pytest.raises(InputError, match="Give teams= again"):
        released("02", roster)
    with pytest.raises(InputError, match="Did you mean 'Team'"):
        released("02", roster, teams="teams")
    with pytest.raises(InputError, match="released in another way"):
        released("02", roster, teams="team", one_file=True)
