"""A learner's folder from an earlier release keeps its answers, points and lessons."""

import json

import pytest
from nbclient import NotebookClient

from course_utils.checks import Exercise
from course_utils.checks.sets import find_set, load_set
from course_utils.cli import main
from course_utils.course.course_file import shipped_course
from course_utils.course.notebooks import read_notebook
from course_utils.course.progress import standings

ANSWERED = ("02_group_metrics.ipynb", "06_impossibility.ipynb")
# Between them these use every package but `explain`, and take two minutes.
IN_EVERY_RUN = ("01", "02", "03", "05", "06", "07", "09", "11", "14", "16")


def test_starting_again_keeps_every_answer_and_every_point(stored):
    folder = stored / "learner"
    before = {name: (folder / "exercises" / name).read_bytes() for name in ANSWERED}
    assert main(["start", str(folder), "--no-launch"]) == 0
    assert {
        name: (folder / "exercises" / name).read_bytes() for name in before
    } == before
    found = {one.notebook.name: (one.earned, one.stale) for one in standings(folder)}
    assert found == dict(zip(ANSWERED, [(14, True), (14, True)], strict=True))
    beside = {path.name[:2] for path in folder.glob("*/*.v*.ipynb")}
    assert beside <= {"02", "06"}  # all that was untouched is simply replaced


@pytest.mark.slow
@pytest.mark.parametrize("stripped", [False, True], ids=["as saved", "as Colab saves"])
def test_old_answers_pass_todays_checks(stored, stripped, capsys):
    path = stored / "learner/exercises" / ANSWERED[stripped]
    if stripped:
        notebook = json.loads(path.read_bytes()) | {"metadata": {"colab": {}}}
        for cell in notebook["cells"]:
            cell["metadata"] = {"id": cell.pop("id")}
        path.write_text(json.dumps(notebook))
    assert main(["check", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["points"] == 14
    fresh = [one.notebook for one in standings(stored / "learner") if not one.stale]
    assert fresh == [path]


def test_ids_points_mistakes_and_variants_still_stand(stored):
    frozen = sorted(stored.glob("term/key/sets/[0-9]*.py"))
    assert len(frozen) >= 16
    for released in map(load_set, frozen):
        current = find_set(released.key).exercises
        for id, then in released.exercises.items():
            assert (type(current[id]), current[id].points) == (type(then), then.points)
            if isinstance(then, Exercise):
                now = current[id]
                assert {m.id for m in now.mistakes} >= {m.id for m in then.mistakes}
                briefs = [variant.brief for variant in then.variants]
                assert [one.brief for one in now.variants][: len(briefs)] == briefs


@pytest.mark.slow
@pytest.mark.parametrize(
    "number",
    [
        pytest.param(n, marks=() if n in IN_EVERY_RUN else pytest.mark.exhaustive)
        for n in (lesson.number for lesson in shipped_course().lessons)
    ],
)
def test_a_released_lesson_runs_to_its_end(stored, number):
    folder = stored / "learner/notebooks"
    path = next(folder.glob(f"{number}_*.ipynb"), None) or pytest.skip("a newer lesson")
    # This raises where Run All would stop. A prose check that disagrees does not.
    ran = NotebookClient(read_notebook(path)).execute(cwd=folder)
    assert all(cell.execution_count for cell in ran.cells if cell.cell_type == "code")
