"""An audit's JSON keeps every key that it had, and every number."""

import json

import pytest

from course_utils.cli import main

SENTENCES = ("finding", "warnings")


def leaves(data, path=()):
    if isinstance(data, dict | list) and not set(SENTENCES) & set(path):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(item, (*path, key))
    else:
        yield path, type(data).__name__ if set(SENTENCES) & set(path) else data


@pytest.mark.parametrize("name", ["decisions", "scores", "weights"])
def test_the_same_command_gives_the_same_report(stored, name, capsys):
    then = json.loads((stored / f"audits/{name}.json").read_bytes())
    assert main(["audit", str(stored / "audits/people.csv"), *then["arguments"]]) == 0
    now = dict(leaves(json.loads(capsys.readouterr().out)))
    expected = dict(leaves(then["report"]))
    assert {path: now[path] for path in expected} == pytest.approx(expected)
