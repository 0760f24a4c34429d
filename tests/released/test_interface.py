"""A program written against an earlier release still imports, calls and parses."""

import ast
import fnmatch
import inspect
import json
import pickle
import pkgutil

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from course_utils import cli
from course_utils.course.notebooks import parse_work
from scripts.pin_release import flags, parameters

pytestmark = pytest.mark.slow  # it imports every module, and so PyTorch


@pytest.fixture(scope="module")
def interface(pins):
    return json.loads((pins / "interface.json").read_bytes())


@pytest.fixture(scope="module")
def withdrawn(pins):
    text = (pins / "withdrawn.txt").read_text("utf-8")
    lines = [line.partition("#")[0].strip() for line in text.splitlines()]
    return lambda name: any(fnmatch.fnmatchcase(name, line) for line in lines)


def accepts_old_calls(then, now):
    """Old parameters keep their names, places and defaults; new ones are optional."""

    def positional(declared):
        return [one.rstrip("=") for one in declared if one[0] not in ":*"]

    def required(declared):
        return {
            one.lstrip(":") for one in declared if one[-1] != "=" and "*" not in one
        }

    return (
        positional(now)[: len(positional(then))] == positional(then)
        and {one.strip(":=") for one in then} <= {one.strip(":=") for one in now}
        and required(now) <= required(then)
    )


@pytest.mark.parametrize(
    ("now", "accepted"),
    [
        (["a", "b=", "new=", ":c=", ":newer="], True),
        (["b=", "a", ":c="], False),
        (["a", "b", ":c="], False),
        (["a", ":b=", ":c="], False),
        (["a", "b="], False),
        (["a", "b=", ":c=", ":new"], False),
    ],
)
def test_which_changes_break_a_call(now, accepted):
    assert accepts_old_calls(["a", "b=", ":c="], now) == accepted


def test_every_name_is_there_and_takes_its_old_arguments(interface, withdrawn):
    pytest.importorskip("torch")
    broken = []
    for name, then in interface["names"].items():
        if withdrawn(name):
            continue
        try:
            now = pkgutil.resolve_name(name)
        except (ImportError, AttributeError) as error:
            broken.append(f"{name}: {error}")
            continue
        if then is not None and not accepts_old_calls(then, parameters(now) or []):
            broken.append(f"{name}: took {then}, takes {inspect.signature(now)}")
    assert not broken, "\n".join(broken)


def imports_in(path):
    sources = [path.read_text("utf-8")]
    if path.suffix == ".ipynb":
        cells = parse_work(path.read_bytes(), path.name).cells
        sources = [cell.source for cell in cells if cell.cell_type == "code"]
    for source in map(TransformerManager().transform_cell, sources):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and "course_utils" in node.module:
                yield from (f"{node.module}:{alias.name}" for alias in node.names)


def test_no_public_name_is_withdrawn(interface, withdrawn, stored):
    exported = interface["exported"]
    public = {f"{module}:{name}" for module in exported for name in exported[module]}
    for path in [*stored.glob("learner/*/*.ipynb"), *stored.glob("term/key/sets/*")]:
        public.update(imports_in(path))
    members = {name for name in interface["names"] if name.rpartition(".")[0] in public}
    assert "course_utils.checks.rates:RATES" in public
    assert [name for name in public | members if withdrawn(name)] == []


def test_a_star_import_gives_what_it_gave(interface):
    pytest.importorskip("torch")
    for module, names in interface["exported"].items():
        namespace = {}
        exec(f"from {module} import *", namespace)
        assert set(names) <= namespace.keys()


def test_an_old_path_gives_the_same_object_as_the_new():
    old = pickle.loads(b"ccourse_utils.errors\nInputError\n.")
    assert old is pkgutil.resolve_name("course_utils.common.errors:InputError")


def test_every_command_keeps_its_flags(interface):
    now = dict(flags(cli._parser(), "faircourse"))
    for command, then in interface["commands"].items():
        assert set(then) <= set(now[command])
