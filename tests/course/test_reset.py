import pytest
from coursework import METRICS, save, solved

from course_utils.cli import main
from course_utils.course.notebooks import read_notebook
from course_utils.course.record import exercise_notebooks


@pytest.fixture
def folder(tmp_path):
    main(["start", str(tmp_path), "--no-launch"])
    return tmp_path


def edit(path, text):
    notebook = read_notebook(path)
    notebook.cells[1].source = text
    return save(notebook, path).read_bytes()


def test_the_original_comes_back_and_every_edit_is_kept(folder, capsys):
    lesson = folder / "notebooks" / METRICS
    original, edits = lesson.read_bytes(), []
    for text in ("first", "second"):
        edits.append(edit(lesson, text))
        assert main(["reset", "2", str(folder)]) == 0
        assert lesson.read_bytes() == original
    kept = ["02_group_metrics.edited.ipynb", "02_group_metrics.edited-2.ipynb"]
    assert [lesson.with_name(name).read_bytes() for name in kept] == edits
    assert kept[1] in capsys.readouterr().out


@pytest.mark.parametrize(("left", "kept"), [(None, 0), ("same", 0), ("{broken", 1)])
def test_a_deleted_unedited_or_damaged_lesson(folder, monkeypatch, left, kept):
    lesson = folder / "notebooks" / METRICS
    original = lesson.read_bytes()
    lesson.unlink()
    if left:
        lesson.write_bytes(original if left == "same" else left.encode())
    monkeypatch.chdir(lesson.parent)
    assert main(["reset", METRICS]) == 0
    assert lesson.read_bytes() == original
    assert len(list(folder.rglob("*.edited*"))) == kept


def test_answers_are_reset_only_on_request_and_then_count_no_more(folder):
    path = save(solved(), folder / "exercises" / METRICS)
    answers, sets = path.read_bytes(), exercise_notebooks(folder)
    main(["reset", "02", str(folder)])
    assert path.read_bytes() == answers
    main(["reset", "02", str(folder), "--exercises"])
    assert (
        path.with_suffix(".edited.ipynb").read_bytes() == answers != path.read_bytes()
    )
    assert exercise_notebooks(folder) == sets


def test_bad_input_is_explained(folder, capsys):
    assert main(["reset", "29", str(folder)]) == 2
    assert "Choose from: '01'" in capsys.readouterr().err
    assert main(["reset", "02", str(folder / "notebooks" / "elsewhere")]) == 2
    assert "faircourse start" in capsys.readouterr().err
