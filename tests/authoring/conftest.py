import pytest
from coursework import save
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_utils.cli import main

COURSE = """\
# A note to myself.
title = "Spring <term> & more"

[[part]]
title = "Week 1: measuring"
lessons = [
    "06",
    { lesson = "mine/30_case_study.ipynb", files = ["mine/data/flats.csv"] },
    "02",
]
"""


@pytest.fixture
def course(tmp_path):
    """Two of our lessons, a plain notebook with no exercises, and a new lesson 31."""
    folder = tmp_path / "my course"
    cells = [
        new_markdown_cell(
            "See [rates](02_group_metrics.ipynb), [gaps](03_uncertainty.ipynb)."
        ),
        new_markdown_cell("#### A deep heading\n\nWhat is the end solution?"),
        new_code_cell("print(open('data/flats.csv').read())"),
        new_markdown_cell("SECRET", metadata={"tags": ["solution"]}),
    ]
    save(new_notebook(cells=cells), folder / "mine/30_case_study.ipynb")
    (folder / "mine/data").mkdir()
    (folder / "mine/data/flats.csv").write_text("rent\n900\n")
    (folder / "course.toml").write_text(COURSE)
    assert main(["new", "31_loans", "--course", str(folder), "--title=A | B"]) == 0
    return folder / "course.toml"
