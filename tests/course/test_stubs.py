import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_utils.common.errors import InputError
from course_utils.course.stubs import without_solutions


def test_nothing_of_a_solution_is_left():
    cells = [
        new_code_cell(
            "def f():\n    # BEGIN SOLUTION\n    return SECRET\n    # END SOLUTION",
            outputs=[new_output("stream", text="SECRET")],
            metadata={"note": "SECRET"},
        ),
        new_code_cell("# BEGIN SOLUTION\nx = SECRET\n# STUB: x = 0\n# END SOLUTION"),
        new_markdown_cell("<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->"),
        new_markdown_cell("SECRET", metadata={"tags": ["solution"]}),
    ]
    stubs = without_solutions(new_notebook(cells=cells, metadata={"a": "SECRET"}), "t")
    assert "SECRET" not in str(stubs)
    assert [cell.source for cell in stubs.cells] == [
        "def f():\n    return ...  # replace the dots",
        "x = 0",
        "*Write your answer here.*",
    ]


@pytest.mark.parametrize("source", ["# BEGIN SOLUTION\nx", "### begin solution\nx"])
def test_a_marker_that_would_leak_is_refused(source):
    with pytest.raises(InputError, match="Cell 1"):
        without_solutions(new_notebook(cells=[new_code_cell(source)]), "t")
