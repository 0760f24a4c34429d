import shutil
from dataclasses import replace

from coursework import PRACTICE

from course_utils.cli import main
from course_utils.cli.commands import publish
from course_utils.common import content
from course_utils.course.course_file import shipped_course
from course_utils.publish import sources
from course_utils.publish.front_page import front_page


def test_solutions_and_teaching_notes_come_only_when_asked_for(tmp_path):
    for solutions in (False, True):
        folder = tmp_path / str(solutions)
        sources.stage(content.ROOT, folder, solutions=solutions)
        assert len(list(folder.glob("solutions/*"))) == solutions * len(PRACTICE)
        assert (folder / "docs/examples/hw1_loans.py").exists() == solutions
        guide = (folder / "docs/teaching/README.md").read_text("utf-8")
        assert ("01_baseline.md)" in guide) == solutions


def test_bad_input_gets_a_short_message(tmp_path, monkeypatch, capsys):
    file = shutil.copy(content.PINS, tmp_path)
    assert main(["publish", "site", "--out", str(file)]) == 2
    assert "is a file" in capsys.readouterr().err
    monkeypatch.setattr(publish, "find_spec", lambda name: None)
    assert main(["publish", "slides", "--out", str(tmp_path)]) == 2
    assert "`teach` extra" in capsys.readouterr().err


def test_only_our_own_front_page_speaks_to_lecturers(tmp_path):
    ours = shipped_course()
    ours = replace(ours, parts=ours.parts[3:4])  # one lesson, to be quick
    theirs = replace(ours, file=tmp_path / "course.toml")
    assert "can run a term" in front_page(ours, tmp_path)
    assert "can run a term" not in front_page(theirs, tmp_path)
