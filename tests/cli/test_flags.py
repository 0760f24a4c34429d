"""A message names an option as its reader would type it."""

import ast
import inspect
import re
from pathlib import Path

import pytest

import course_utils
from course_utils.audit import audit
from course_utils.cli import main
from course_utils.cli.flags import as_flag
from course_utils.common.errors import InputError
from course_utils.tables import read_predictions

SUBJECT = """audit tables datasets models explain federated mitigation verify theory
plots"""
FLAG = re.compile(r"(?<![\w-])--[a-z]")


def nodes_in(package):
    paths = list(Path(course_utils.__file__).with_name(package).rglob("*.py"))
    assert paths
    for path in paths:
        yield from ast.walk(ast.parse(path.read_text("utf-8")))


@pytest.mark.parametrize("package", SUBJECT.split())
def test_no_string_holds_a_flag(package):
    texts = [str(n.value) for n in nodes_in(package) if isinstance(n, ast.Constant)]
    assert list(filter(FLAG.search, texts)) == []


def test_every_option_named_exists_in_python_and_on_the_command_line(capsys):
    named = {
        node.args[0].value
        for node in nodes_in("tables")
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "option"
    }
    keywords = {*inspect.signature(audit).parameters}
    keywords |= {*inspect.signature(read_predictions).parameters}
    assert {"positive", "sensitive_features"} <= named <= keywords
    with pytest.raises(SystemExit):
        main(["audit", "--help"])
    offered = set(re.findall(r"--[\w-]+", capsys.readouterr().out))
    assert {as_flag(keyword, None).split()[0] for keyword in named} <= offered


@pytest.mark.parametrize(
    ("values", "intersect", "in_python", "on_the_command_line"),
    [
        (["cat", "dog"], False, "with positive=.", "with --positive."),
        ([0.2, 0.7], False, "with threshold=.", "with --threshold (and --score"),
        ([0, 1], True, "with sensitive_features=.", "with --group."),
    ],
)
def test_one_fault_names_the_fix_that_works_where_it_is_read(
    values, intersect, in_python, on_the_command_line, tmp_path, capsys
):
    labels = values if isinstance(values[0], str) else [0, 1]
    with pytest.raises(InputError, match=re.escape(in_python)):
        audit(labels, values, sensitive_features=["a", "b"], intersect=intersect)

    rows = zip(["y", *labels], ["p", *values], "gab", strict=True)
    path = tmp_path / "rows.csv"
    path.write_text("".join(f"{y},{p},{g}\n" for y, p, g in rows))
    columns = ["--label=y", "--prediction=p", "--group=g"]
    assert main(["audit", str(path), *columns, *["--intersect"] * intersect]) == 2
    assert on_the_command_line in capsys.readouterr().err
