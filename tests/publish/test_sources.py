import shutil

import pytest

from course_utils.cli import main
from course_utils.cli.commands import publish
from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.course.manifest import LESSONS
from course_utils.publish import site, sources


def test_solutions_and_teaching_notes_come_only_when_asked_for(tmp_path):
    for solutions in (False, True):
        folder = tmp_path / str(solutions)
        sources.stage(content.ROOT, folder, solutions=solutions)
        assert len(list(folder.glob("solutions/*"))) == solutions * len(LESSONS)
        assert (folder / "docs/examples/hw1_loans.py").exists() == solutions
        guide = (folder / "docs/teaching/README.md").read_text("utf-8")
        assert ("01_baseline.md)" in guide) == solutions


def test_a_broken_link_is_reported_and_nothing_is_published(tmp_path, monkeypatch):
    (tmp_path / "course/docs").mkdir(parents=True)
    (tmp_path / "course/docs/a.md").write_text("# A\n\n[Gone](gone.md) `[code](x.md)`")
    monkeypatch.setattr(sources, "_navigation", lambda *_, **__: {"M": ["docs/a.md"]})
    monkeypatch.setattr(sources.pages, "site_home", lambda: "# Home")
    with pytest.raises(InputError, match=r"a\.md:3.*gone") as raised:
        site.publish_site(tmp_path / "out", root=tmp_path / "course")
    assert "x.md" not in str(raised.value)
    assert not (tmp_path / "out").exists()


def test_bad_input_gets_a_short_message(tmp_path, monkeypatch, capsys):
    file = shutil.copy(content.PINS, tmp_path)
    assert main(["publish", "site", "--out", str(file)]) == 2
    assert "is a file" in capsys.readouterr().err
    monkeypatch.setattr(publish, "find_spec", lambda name: None)
    assert main(["publish", "slides", "--out", str(tmp_path)]) == 2
    assert "`teach` extra" in capsys.readouterr().err
