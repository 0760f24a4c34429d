"""A file from a later release is refused, and left as it is."""

import json

import pytest
from coursework import METRICS, save, unsolved

from course_utils.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["start", ".", "--no-launch"])
    return tmp_path


def refused(arguments, path, capsys):
    before = path.read_bytes()
    assert main(arguments) == 2
    assert "newer version" in capsys.readouterr().err
    return path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "command"),
    [
        (".faircourse.json", "start . --no-launch"),
        (".faircourse.json", "reset 02"),
        (".faircourse-checked.json", "start . --no-launch"),
        (".faircourse-checked.json", f"check exercises/{METRICS}"),
        (".faircourse-published.json", "publish slides --out ."),
    ],
)
def test_a_later_store(folder, name, command, capsys):
    (folder / name).write_text(json.dumps({"format": 2, "delivered": {}}))
    assert refused(command.split(), folder / name, capsys)


def test_a_later_course_file(folder, capsys):
    (folder / "c.toml").write_text("format = 2\nnew_key = 1")
    assert refused(["new", "30_a", "--course=c.toml"], folder / "c.toml", capsys)


def test_a_later_notebook_is_neither_checked_nor_replaced(folder, capsys):
    notebook = unsolved()
    notebook.metadata.faircourse.format = 2
    path = save(notebook, folder / "exercises" / METRICS)
    assert refused(["check", str(path)], path, capsys)
    before = path.read_bytes()
    assert main(["start", ".", "--no-launch"]) == 0
    assert path.read_bytes() == before
