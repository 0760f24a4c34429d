"""A lecturer's course, from its file to a student's folder, a site and slides."""

import json
import re
import shutil

import pytest
from coursework import answer, cell_with, save

from course_utils.cli import main
from course_utils.course.notebooks import read_notebook
from course_utils.tables import read_table

LESSONS = ["06_impossibility", "30_case_study", "02_group_metrics", "31_loans"]
WORKED = ("SECRET", "SOLUTION", "negatives", "held before trial", "Only someone whose")


def faircourse(*arguments):
    return main(list(map(str, arguments)))


def text_of(path):
    return "\n".join(cell.source for cell in read_notebook(path).cells)


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(params=["from the lecturer's file", "from the pack"])
def started(request, course, tmp_path):
    before = snapshot(course.parent)
    if request.param == "from the pack":
        assert faircourse("pack", "--course", course, "--out", tmp_path / "pack") == 0
    source = tmp_path / "pack" if request.param == "from the pack" else course
    assert (
        faircourse("start", tmp_path / "work", "--course", source, "--no-launch") == 0
    )
    assert snapshot(course.parent) == before
    return tmp_path / "work"


def test_a_student_gets_the_selection_in_order_with_no_dead_link(started):
    def stems(folder):
        return {path.stem for path in (started / folder).glob("[0-9]*.ipynb")}

    assert stems("notebooks") == {"00_start_here", *LESSONS}
    assert stems("exercises") == set(LESSONS) - {"30_case_study"}
    assert (started / "notebooks/data/flats.csv").read_text() == "rent\n900\n"
    contents = text_of(started / "notebooks/contents.ipynb")
    assert re.findall(r"^\| \[.*?\]\((\w+)", contents, re.M) == LESSONS
    for earlier, later in zip(["00_start_here", *LESSONS], LESSONS, strict=False):
        closing = read_notebook(started / f"notebooks/{earlier}.ipynb").cells[-1].source
        assert re.search(r"Next:.*?\((\w+)", closing)[1] == later
    for path in started.glob("*/*.ipynb"):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text_of(path)):
            assert (path.parent / target).exists(), (path.name, target)
    own = text_of(started / "notebooks/30_case_study.ipynb")
    assert own.startswith(
        "# 30 · Case study\nSee [rates](02_group_metrics.ipynb), gaps."
    )


def test_the_folder_remembers_its_course(started, capsys):
    before = snapshot(started)
    (started / "notebooks/31_loans.ipynb").write_text("{")
    assert faircourse("reset", "31", started) == 0
    assert faircourse("start", started, "--no-launch") == 0
    (started / "notebooks/31_loans.edited.ipynb").unlink()
    assert snapshot(started) == before
    assert faircourse("check", started) == 1
    assert "no exercise set" not in capsys.readouterr().err


def test_a_pack_holds_no_answer_note_or_shipped_lesson(course, tmp_path):
    faircourse("pack", "--course", course, "--out", tmp_path / "pack")
    packed = snapshot(tmp_path / "pack")
    assert {path.relative_to(tmp_path / "pack").as_posix() for path in packed} == {
        ".faircourse-published.json",
        "course.toml",
        "notebooks/30_case_study.ipynb",
        "notebooks/data/flats.csv",
        "notebooks/31_loans.ipynb",
        "exercises/31_loans.ipynb",
    }
    theirs, ours = (
        b"".join(files.values()) for files in (packed, snapshot(course.parent))
    )
    for words in (*WORKED, "A note to myself"):
        assert words.encode() in ours
        assert words.encode() not in theirs
    tasks = text_of(tmp_path / "pack/exercises/31_loans.ipynb")
    assert 'check("31.1", private=True)' in tasks


def test_a_new_pack_reaches_students_and_spares_their_work(course, tmp_path, capsys):
    pack, work = tmp_path / "pack", tmp_path / "work"
    faircourse("pack", "--course", course, "--out", pack)
    faircourse("start", work, "--course", pack, "--no-launch")
    (work / "notebooks/data/flats.csv").write_text("mine")
    (course.parent / "mine/data/flats.csv").write_text("newer")
    course.write_text(course.read_text().replace('"06"', '"01"'))
    faircourse("pack", "--course", course, "--out", pack)
    assert faircourse("start", work, "--no-launch") == 0
    assert {p.read_text() for p in work.glob("notebooks/data/*")} == {"mine", "newer"}
    assert (work / "notebooks/01_baseline.ipynb").is_file()
    assert "left where they are: '06_impossibility.ipynb'" in capsys.readouterr().out

    shutil.rmtree(pack)
    assert faircourse("start", work, "--no-launch") == 2
    assert "--course FILE" in capsys.readouterr().err


def test_nothing_is_written_over_the_lecturers_own_files(course, capsys):
    before = snapshot(course.parent)
    for arguments, words in [
        (["start", course.parent, "--no-launch"], "originals"),
        (["pack", "--out", course.parent], "would be overwritten"),
        (["new", "31_other"], "has a lesson 31"),
        (["new", "17_mine"], "from 30 up"),
        (["new", "32 my lesson"], "30_case_study"),
        (["build", "02"], "comes built"),
    ]:
        assert faircourse(*arguments, "--course", course) == 2
        assert words in capsys.readouterr().err
    assert snapshot(course.parent) == before


@pytest.mark.slow
def test_the_lecturer_can_do_their_own_exercises(course, tmp_path, capsys):
    faircourse("start", tmp_path / "work", "--course", course, "--no-launch")
    solved = read_notebook(course.parent / "solutions/31_loans.ipynb")
    path = save(solved, tmp_path / "work/exercises/31_loans.ipynb")
    capsys.readouterr()
    assert faircourse("check", path, "--json") == 0
    assert json.loads(capsys.readouterr().out)["points"] == 2
    faircourse("start", tmp_path / "work", "--no-launch")
    assert "2 of 2" in (tmp_path / "work/notebooks/contents.ipynb").read_text("utf-8")


@pytest.mark.slow
def test_the_lecturers_set_is_released_and_graded_beside_ours(course, tmp_path, capsys):
    (tmp_path / "r.csv").write_text("id,name\n1,One\n")
    options = [
        "--course",
        course,
        "--roster",
        tmp_path / "r.csv",
        "--out",
        tmp_path / "hw",
    ]
    for left_out, words in (("03", "Choose from: '06'"), ("30", "has no checks")):
        assert faircourse("release", left_out, *options) == 2
        assert words in capsys.readouterr().err
    assert faircourse("release", "02", "31", *options) == 0
    path = tmp_path / "hw/students/1/31_loans.ipynb"
    assert not any(words in path.read_text("utf-8") for words in WORKED)
    notebook = read_notebook(path)
    answer(notebook, "false_positive_rate", "return args[1][args[0] == 0].mean()")
    cell_with(notebook, "Your answer to").source = "Lost work."
    save(notebook, path)
    assert faircourse("grade", tmp_path / "hw", "--out", tmp_path / "out") == 0
    assert read_table(tmp_path / "out/gradebook.csv")["ex_31.1"].to_list() == ["2"]
    page = (tmp_path / "out/marking/31.2.html").read_text("utf-8")
    for words in ("What does a false positive cost", "held before trial", "Lost work."):
        assert words in page


@pytest.mark.slow
@pytest.mark.parametrize("solutions", [[], ["--solutions"]])
def test_the_site_has_the_selection_alone(course, tmp_path, solutions):
    pytest.importorskip("myst_nb")
    site = tmp_path / "site"
    assert (
        faircourse("publish", "site", "--course", course, "--out", site, *solutions)
        == 0
    )
    lessons = {path.stem for path in site.glob("notebooks/[0-9]*.html")}
    assert lessons == {"00_start_here", *LESSONS}
    for name in ("solutions/31_loans.html", "docs/teaching/31_loans.html"):
        assert (site / name).exists() == bool(solutions)
    home = (site / "index.html").read_text("utf-8")
    assert "Spring &lt;term&gt; &amp; more" in home
    assert "<term>" not in home


@pytest.mark.slow
def test_a_broken_link_is_reported_and_nothing_is_published(course, tmp_path, capsys):
    pytest.importorskip("myst_nb")
    notes = course.parent / "docs/teaching/31_loans.md"
    notes.write_text("# A\n\n[Gone](gone.md) `[code](x.md)`")
    out = ["--out", tmp_path / "site", "--solutions"]
    assert faircourse("publish", "site", "--course", course, *out) == 2
    error = capsys.readouterr().err
    assert re.search(r"31_loans\.md:3.*gone", error)
    assert "x.md" not in error
    assert not (tmp_path / "site").exists()


def test_slides_for_lessons_with_and_without_exercises(course, tmp_path):
    pytest.importorskip("myst_nb")
    assert faircourse("publish", "slides", "--course", course, "--out", tmp_path) == 0
    index = (tmp_path / "index.html").read_text("utf-8")
    assert re.findall(r'href="(\d\w+)\.html', index) == LESSONS
    assert "SECRET" not in (tmp_path / "30_case_study.html").read_text("utf-8")
