import subprocess
import sys

import pytest
from coursework import save
from nbformat.v4 import new_code_cell, new_notebook

from course_utils.checks.prose import _rounds_to, stated


@pytest.mark.parametrize(
    ("phrase", "right", "wrong"),
    [
        ("45%", 0.454, 0.456),
        ("44.85%", 0.44847, 0.4486),
        ("by 3.8 points", 0.0384, 3.8),
        ("1,795 people", 1795, 1796),
        ("−0.25", -0.254, 0.25),
        ("0.3", 0.34, float("nan")),
    ],
)
def test_a_figure_must_be_its_value_rounded(phrase, right, wrong):
    assert _rounds_to(phrase, right, slack=0)
    assert not _rounds_to(phrase, wrong, slack=0)


def test_the_warning_says_how_to_get_this_lesson_back(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "work/notebooks/06_impossibility.ipynb")
    with pytest.raises(AssertionError, match="`faircourse reset 06`"):
        stated({"45%": 0.5})


@pytest.mark.slow
def test_nbval_fails_when_the_text_drifts(tmp_path):
    cells = [
        "from course_utils.checks.prose import claim, stated",
        'stated({"45%": 0.45}); claim("it holds", True)',
        'stated({"45%": 0.47})',
        'claim("the gap shrinks", False)',
    ]
    path = save(
        new_notebook(cells=list(map(new_code_cell, cells))), tmp_path / "a.ipynb"
    )
    command = [sys.executable, "-m", "pytest", "--nbval-lax", path]
    report = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True
    ).stdout
    assert "2 failed, 2 passed" in report
    assert "this run gives 0.47" in report
