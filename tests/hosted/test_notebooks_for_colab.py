"""`publish colab` and `release --source`."""

import csv
import random
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from availability import unavailable
from coursework import LESSONS, METRICS, PRACTICE, answer, cell_with, save
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_utils.checks.sets import load_set
from course_utils.classroom.assignment import Assignment
from course_utils.cli import main
from course_utils.common import content
from course_utils.course.notebooks import read_notebook
from course_utils.hosted import carried
from course_utils.publish import colab
from scripts.try_colab import HOMEWORK, as_colab_saves

GIT = "git+https://example.org/me/faircourse@v1"
COURSE = """\
title = "Spring"
[[part]]
title = "One"
lessons = [
  "02",
  { lesson = "mine/30_flats.ipynb", files = ["mine/a.csv", "mine/b.png"] },
]
"""


def publish(out, *more):
    return main(["publish", "colab", f"--out={out}", f"--source={GIT}", *more])


def links(notebook):
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return re.findall(r"\]\(([^)]*\.ipynb[^)]*)\)", "\n".join(prose))


@pytest.fixture
def course(tmp_path):
    text = "[rates](02_group_metrics.ipynb) ![map](b.png) ![pasted](attachment:c.png)"
    cells = [
        new_markdown_cell(text, attachments={"c.png": {"image/png": "QUJD"}}),
        new_code_cell("open('a.csv').read()"),
        new_markdown_cell("SECRET", metadata={"tags": ["solution"]}),
    ]
    save(new_notebook(cells=cells), tmp_path / "mine/30_flats.ipynb")
    (tmp_path / "mine/a.csv").write_text("rent\n900\n")
    (tmp_path / "mine/b.png").write_bytes(b"PNG")
    (tmp_path / "course.toml").write_text(COURSE)
    assert main(["new", "31_loans", f"--course={tmp_path}"]) == 0
    return f"--course={tmp_path}"


@pytest.mark.slow
def test_every_notebook_installs_the_course_and_links_to_the_others(tmp_path):
    assert publish(tmp_path, "--github=https://github.com/me/x/tree/main/colab/") == 0
    paths = tmp_path.rglob("*.ipynb")
    pages = {p.relative_to(tmp_path).as_posix(): read_notebook(p) for p in paths}
    assert {f"notebooks/{one.filename}" for one in LESSONS} < pages.keys()
    sets = {name for name in pages if not name.startswith("notebooks/")}
    assert sets == {f"exercises/{one.filename}" for one in PRACTICE}
    in_colab = "https://colab.research.google.com/github/me/x/blob/main/colab/"
    local = [one for page in pages.values() for one in links(page)]
    assert {one.removeprefix(in_colab) for one in local} <= pages.keys()
    assert len(local) > len(pages) and all(one.startswith(in_colab) for one in local)
    for page in pages.values():
        assert GIT in page.cells[0].source
        assert not any("BEGIN SOLUTION" in cell.source for cell in page.cells)
    deep = [n[:12] for n in sorted(pages) if '"deep"' in pages[n].cells[0].source]
    assert deep == ["notebooks/13", "notebooks/23"]
    nbformat.validate(pages[f"notebooks/{METRICS}"])


def test_a_lecturers_lesson_carries_its_files_and_no_answer(
    course, tmp_path, monkeypatch
):
    out = tmp_path / "out"
    assert publish(out, course) == 0
    lesson = read_notebook(out / "notebooks/30_flats.ipynb")
    nbformat.validate(lesson)
    assert cell_with(lesson, "pasted").source == (
        "rates ![map](data:image/png;base64,UE5H) ![pasted](data:image/png;base64,QUJD)"
    )
    assert "SECRET" not in str(lesson) and not list(out.rglob("*.py"))
    tasks = read_notebook(out / "exercises/31_loans.ipynb")
    assert cell_with(tasks, 'check("31.1"').source.endswith("private=True)")
    (alone := tmp_path / "alone").mkdir()
    monkeypatch.chdir(alone)
    carried.unpack(lesson.cells[0].source.split('"""')[1])
    assert (alone / "a.csv").read_text() == "rent\n900\n"


def test_a_file_too_large_to_carry_is_named(course, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(colab, "MOST_CARRIED", 1000)
    (tmp_path / "mine/a.csv").write_bytes(random.Random(0).randbytes(1000))
    assert publish(tmp_path / "out", course) == 0
    assert "a.csv is too large" in capsys.readouterr().err
    assert (tmp_path / "out/notebooks/a.csv").is_file()


def test_solutions_are_withdrawn_by_the_next_build(course, tmp_path):
    out = tmp_path / "out"
    assert publish(out, course, "--solutions") == 0
    assert (out / "solutions" / METRICS).is_file()
    assert publish(out, course) == 0
    assert not (out / "solutions").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["colab"], "needs --source"),
        (["colab", "--source=faircourse"], "--source cannot be"),
        (["colab", f"--source={GIT}", "--github=me/x"], "--github cannot be"),
        (["site", f"--source={GIT}"], "only with `publish colab`"),
    ],
)
def test_bad_flags_write_nothing(arguments, cause, tmp_path, capsys):
    assert main(["publish", *arguments, f"--out={tmp_path / 'out'}"]) == 2
    assert cause in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.fixture
def release(tmp_path):
    def run(*more, roster="s1,Ada\ns2,Bo\n"):
        (path := tmp_path / "roster.csv").write_text(f"id,name\n{roster}")
        where = [f"--roster={path}", f"--out={tmp_path / 'week'}"]
        return main(["release", str(HOMEWORK), *where, *more])

    return run


def test_a_release_keeps_its_source(release, tmp_path, capsys):
    assert release(f"--source={GIT}") == release(roster="late,Cy\n") == 0
    late = read_notebook(tmp_path / "week/students/late/hw1_loans.ipynb")
    nbformat.validate(late)
    assert GIT in late.cells[0].source
    assert release(f"--source={GIT}.1") == 2
    assert f"install from {GIT}," in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("kind", [[], ["--one-file"]], ids=["each", "one file"])
def test_what_colab_saves_is_graded_with_no_install(release, tmp_path, kind):
    assert release(f"--source={GIT}", *kind) == 0
    for id in ("s1", "s2"):
        folder = tmp_path / "week" / ("handout" if kind else f"students/{id}")
        notebook = read_notebook(folder / "hw1_loans.ipynb")
        if id == "s1":
            if kind:
                sign_in = cell_with(notebook, "STUDENT_ID =")
                sign_in.source = sign_in.source.replace('""', '"s1"', 1)
            task = Assignment.load(tmp_path / "week").variants["s1"]["hw1.1"]
            cost = (
                load_set(HOMEWORK).exercises["hw1.1"].variant(task).brief.split("**")[1]
            )
            body = f"y, p = args\nreturn {cost} * (p > y).sum() + (p < y).sum()"
            answer(notebook, "total_cost", body)
        (tmp_path / "in" / id).mkdir(parents=True)
        (tmp_path / "in" / id / "Copy of hw1.ipynb").write_text(
            as_colab_saves(notebook)
        )
    where = [f"--submissions={tmp_path / 'in'}", f"--out={tmp_path / 'out'}"]
    assert main(["grade", str(tmp_path / "week"), "--jobs=1", *where]) == 0
    with (tmp_path / "out/gradebook.csv").open(encoding="utf-8-sig") as file:
        done, idle = csv.DictReader(file)
    assert (done["status"], done["total"], done["notes"]) == ("graded", "2", "")
    assert idle["status"] == "untouched"


@pytest.mark.exhaustive
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_with_colabs_versions(source):
    if not (python := shutil.which("python3.13")):
        unavailable("Colab's Python, 3.13, is not on the path.")
    script = content.ROOT / "scripts/try_colab.py"
    command = [sys.executable, script, f"--from={source}", f"--python={python}"]
    assert subprocess.call(command) == 0
