"""The cell that installs the course, and what it then adds to a host."""

import importlib.util
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from course_utils import __version__
from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.common.notes import notes_kept
from course_utils.course.course_file import shipped_course
from course_utils.execution import JUDGED_OUTSIDE
from course_utils.hosted import packages, prepare, preparing
from course_utils.hosted.cell import install_cell
from course_utils.hosted.source import checked_source
from scripts.try_colab import VERSIONS

GIT = "git+https://example.org/me/faircourse@v1"
WHEEL = f"https://example.org/faircourse-{__version__}-py3-none-any.whl"
PROJECT = tomllib.loads((content.ROOT / "pyproject.toml").read_text())["project"]


def colab_versions():
    lines = VERSIONS.read_text().splitlines()
    pins = (line.split("==") for line in lines if not line.startswith("#"))
    return {canonicalize_name(name): version for name, version in pins}


@pytest.fixture
def host(monkeypatch, tmp_path):
    """Colab's packages and the course, with a pip that records what it is asked."""
    host = SimpleNamespace(asked=[], pins=[], failures=0)
    host.has = colab_versions() | {"faircourse": __version__}

    def pip(wanted, pins):
        host.asked.append({canonicalize_name(Requirement(one).name) for one in wanted})
        host.pins.append(pins)
        if failed := len(host.asked) <= host.failures:
            return SimpleNamespace(returncode=int(failed), stderr="ERROR: no route")
        host.has |= dict.fromkeys(host.asked[-1], "99")
        return SimpleNamespace(returncode=0)

    def distributions():
        for name, version in host.has.items():
            yield SimpleNamespace(name=name, version=version)

    extras = [
        f'{line}; extra == "{extra}"'
        for extra, lines in PROJECT["optional-dependencies"].items()
        for line in lines
    ]
    declared = SimpleNamespace(
        requires=lambda name: [*PROJECT["dependencies"], *extras],
        distributions=distributions,
    )
    monkeypatch.setattr(packages, "metadata", declared)
    monkeypatch.setattr(packages, "_pip_install", pip)
    monkeypatch.setattr(
        packages, "version_of", lambda name: host.has.get(canonicalize_name(name))
    )
    monkeypatch.chdir(tmp_path)
    return host


def test_every_floor_admits_colabs_version():
    has = colab_versions()
    needs = {
        canonicalize_name(r.name): r for r in map(Requirement, PROJECT["dependencies"])
    }
    assert needs.keys() > packages.LOCAL_ONLY
    assert [n for n in needs if n in has and has[n] not in needs[n].specifier] == []


def test_only_what_is_missing_is_added_and_the_rest_is_held(host, capsys):
    host.has["odd-system-package"] = "1.0-ubuntu~1"
    prepare()
    (asked,), (pins,) = host.asked, host.pins
    assert {"fairlearn", "aif360"} <= asked
    assert not asked & {*colab_versions(), "jupyterlab", "nbval", "torch"}
    assert {f"{name}=={v}" for name, v in colab_versions().items()} <= set(pins)
    assert sum(pin.startswith(("pandas=", "fairlearn=", "odd-")) for pin in pins) == 2
    assert "Note" not in capsys.readouterr().out
    prepare()
    assert len(host.asked) == 1


def test_an_extra_keeps_the_hosts_torch(host):
    host.has["torch"] = "2.11.0+cpu"
    prepare(extra="deep")
    assert "captum" in host.asked[0] and "torch" not in host.asked[0]
    assert "torch==2.11.0+cpu" in host.pins[0]


def test_our_pins_give_way_but_never_the_hosts(host):
    host.failures = 1
    prepare()
    assert not any(pin.startswith("fairlearn") for pin in host.pins[1])
    assert "ipython==7.34.0" in host.pins[1]


def test_a_failure_is_short_and_the_cell_can_be_run_again(host):
    host.failures = 2
    with pytest.raises(preparing.NotReady) as failure:
        prepare()
    first, said = failure.value._render_traceback_()
    assert "fairlearn" in first and said == "ERROR: no route"
    prepare()
    assert "fairlearn" in host.has


def test_a_library_that_is_too_old_is_named_and_left(host, capsys):
    host.has["pandas"] = "1.5.3"
    prepare()
    assert "pandas is 1.5.3" in capsys.readouterr().out
    assert "pandas" not in host.asked[0]


def test_nothing_happens_in_a_full_installation_or_a_grader(host, monkeypatch, capsys):
    cell = install_cell(GIT, extra="deep", files={"a.csv": b"1"}).source
    host.has["jupyterlab"] = "4.2"
    exec(cell, {})
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace())
    monkeypatch.setenv(JUDGED_OUTSIDE, "1")
    exec(cell, {})
    assert (host.asked, capsys.readouterr().out) == ([], "")
    monkeypatch.delenv(JUDGED_OUTSIDE)
    exec(cell, {})
    assert host.asked


def test_carried_files_never_replace_a_learners(host, tmp_path):
    (tmp_path / "mine.csv").write_text("edited")
    files = {"mine.csv": b"original", "data/né.csv": b"\xff1"}
    exec(install_cell(GIT, files=files).source, {})
    assert (tmp_path / "mine.csv").read_text() == "edited"
    assert (tmp_path / "data/né.csv").read_bytes() == b"\xff1"


def test_each_shipped_lesson_with_an_extra_has_its_models():
    assert {one.number for one in shipped_course().lessons if one.extra} == set(
        preparing.MODELS
    )


def test_the_address_reaches_pip_as_one_word_and_a_failure_is_short(monkeypatch):
    url, calls = checked_source(f"{WHEEL}?a=$(b)&c;d"), []

    def run(command, **options):
        calls.append((command, options))
        return SimpleNamespace(returncode=1, stderr=b"ERROR: 404" + b"\nnoise" * 50)

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(Exception, match="did not install") as failure:
        exec(install_cell(url).source, {})
    ((command, options),) = calls
    assert command[-2:] == ["--no-deps", f"faircourse @ {url}"]
    assert "shell" not in options
    lines = failure.value._render_traceback_()
    assert len(lines) == 3 and lines[-1] == "ERROR: 404"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("", "cannot be"),
        ("faircourse", "cannot be"),
        ("--index-url=https://example.org/a", "cannot be"),
        ("git@example.org:me/faircourse.git", "cannot be"),
        ("git+https://example.org/", "cannot be"),
        ("https://[oops/faircourse.git", "cannot be"),
        (f'{GIT}" and more', "cannot be"),
        (f"{GIT}\nprint(1)", "cannot be"),
        ("git+https://me:secret@example.org/faircourse", "holds a login"),
        ("https://example.org/me/faircourse", "git+https"),
        ("https://example.org/faircourse.whl", "full name"),
        ("https://example.org/numpy-2.0-py3-none-any.whl", "not the course"),
    ],
)
def test_an_address_that_cannot_work_is_refused(given, cause):
    with pytest.raises(InputError) as refusal:
        checked_source(given)
    assert cause in str(refusal.value) and "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "doubt"),
    [
        (GIT, None),
        (WHEEL, None),
        (WHEEL.replace(__version__, "0.1"), "not this version"),
        ("git+file:///home/me/faircourse", "cannot reach"),
    ],
)
def test_a_doubtful_address_is_used_with_a_note(given, doubt):
    with notes_kept() as notes:
        assert checked_source(given) == given
    assert [doubt in one for one in notes] == [True] * bool(doubt)
