"""The course as it is installed: the wheel, run.py and the doctor."""

import json
import os
import runpy
import subprocess
import sys
import tomllib
import zipfile

import pytest
from coursework import METRICS, save, solved
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from course_utils.cli import main
from course_utils.common import content
from course_utils.course import doctor


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.mark.slow
def test_the_wheel_starts_and_checks_without_the_checkout(tmp_path):
    python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=content.ROOT)
    site = tmp_path / "sité packages"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    outside = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    where = "from course_utils import content as c; print(c.PINS.is_file(), c.ROOT)"
    assert python("-c", where, **outside).stdout.startswith(f"True {site}")

    python("-m", "course_utils", "start", "work", "--no-launch", **outside)
    assert (tmp_path / "work/notebooks/contents.ipynb").is_file()
    save(solved(), tmp_path / "work/exercises" / METRICS)
    checked = python("-m", "course_utils", "check", "work", "--json", **outside)
    assert json.loads(checked.stdout)["points"] == 14

    installed = {path: path.read_bytes() for path in site.rglob("*.ipynb")}
    for command in (["new", "30_mine"], ["build"], ["pack", "--out=pack"]):
        done = python("-m", "course_utils", *command, **outside)
        assert done.returncode == 0, done.stdout + done.stderr
    assert (tmp_path / "pack/exercises/30_mine.ipynb").is_file()
    assert {path: path.read_bytes() for path in site.rglob("*.ipynb")} == installed


def test_help_loads_no_heavy_library():
    imported = python("-X", "importtime", "-m", "course_utils", "--help").stderr
    assert "course_utils.cli" in imported
    assert not any(name in imported for name in ("numpy", "pandas", "IPython"))


def test_a_kernel_does_not_wait_for_nbformat():
    imported = python(
        "-X", "importtime", "-c", "import course_utils.checks.prose"
    ).stderr
    assert "course_utils.checks.sets" in imported
    assert "nbformat" not in imported


def test_every_dependency_has_a_pin_that_it_allows():
    project = tomllib.loads((content.ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for one in project["optional-dependencies"].values() for line in one]
    lines = content.PINS.read_text().splitlines()
    pins = dict(
        line.split()[0].split("==") for line in lines if not line.startswith("#")
    )
    for need in map(Requirement, [*project["dependencies"], *extras]):
        assert pins[canonicalize_name(need.name)] in need.specifier


@pytest.fixture
def run_py(tmp_path):
    """run.py's functions, for a copy of it in an empty folder."""
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_bytes((content.ROOT / name).read_bytes())
    module = runpy.run_path(str(tmp_path / "run.py"))["main"].__globals__
    module["PYTHON"].parent.mkdir(parents=True)
    module["PYTHON"].touch()
    module["hand_over"] = lambda *arguments: 0
    return module


def test_set_up_runs_until_it_succeeds_and_then_only_on_change(run_py, tmp_path):
    def start(pip_works):
        calls = []

        def succeeds(*command, quiet=False):
            calls.append(command)
            return pip_works or "install" not in command

        run_py["succeeds"] = succeeds
        return run_py["main"]([]), bool(calls)

    assert start(pip_works=False) == (2, True)
    assert start(pip_works=True) == (0, True)
    assert start(pip_works=True) == (0, False)
    (tmp_path / "constraints.txt").write_text("numpy==3.0\n")
    assert start(pip_works=True) == (0, True)


@pytest.mark.parametrize(
    ("online", "cause"), [(True, "no wheel for"), (False, "check your connection")]
)
def test_a_missing_wheel_is_told_from_a_lost_connection(run_py, capsys, online, cause):
    def succeeds(*command, quiet=False):
        return "install" not in command or (online and "--dry-run" in command)

    run_py["succeeds"] = succeeds
    assert run_py["main"]([]) == 2
    said = capsys.readouterr().err
    assert cause in said and ("connection" in said) != online


def test_a_half_unpacked_package_is_installed_again(run_py):
    site = run_py["VENV"] / "lib/python3.11/site-packages"
    for name, files in {"whole": ["INSTALLER", "RECORD"], "half": ["RECORD"]}.items():
        (site / f"{name}.dist-info").mkdir(parents=True)
        for file in files:
            (site / f"{name}.dist-info" / file).touch()
    run_py["discard_half_installed"]()
    assert [path.name for path in site.iterdir()] == ["whole.dist-info"]


@pytest.mark.slow
def test_the_doctor_passes_a_healthy_installation(capsys):
    assert main(["doctor"]) == 0
    assert "kernel starts" in capsys.readouterr().out


@pytest.mark.slow
def test_the_doctor_explains_a_broken_one(tmp_path, monkeypatch, capsys):
    (tmp_path / "pandas.py").write_text("raise ImportError('not the real one')")
    (tmp_path / "kernels/python3").mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Old", "language": "python"}
    (tmp_path / "kernels/python3/kernel.json").write_text(json.dumps(spec))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    installed = doctor._installed
    monkeypatch.setattr(
        doctor, "_installed", lambda name: None if name == "aif360" else installed(name)
    )
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    for words in ("aif360 is missing", "Rename pandas.py", "kernel does not start"):
        assert words in report


def test_a_command_installs_only_the_extra_that_it_needs(run_py):
    def installs(*arguments):
        calls = []
        run_py["succeeds"] = lambda *command, quiet=False: not calls.append(command)
        run_py["main"](list(arguments))
        targets = [str(call[-1]) for call in calls if "--editable" in call]
        return [target.removeprefix(str(run_py["ROOT"])) for target in targets]

    assert installs() == [""]
    assert installs("publish", "colab") == []
    assert installs("publish", "site") == ["[teach]"]
    assert installs("data", "fetch", "bert") == ["[deep]"]
    assert installs("publish", "slides") == installs("check") == []
    assert installs("data", "fetch", "language") == []
    assert "deep" in run_py["needed"](["data", "fetch", "language"])
