"""What runs in a notebook's kernel runs here, except that nothing is installed."""

import pytest

from course_utils.execution.kernel import spawn
from course_utils.execution.limits import ResourceLimits
from course_utils.execution.session import Session

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("work")
    (home / "pkg").mkdir()
    (home / "pkg/setup.py").write_text(f"open({str(home / 'built')!r}, 'w')")
    return home


@pytest.fixture(scope="module")
def session(home):
    with Session.in_folder(home) as session:
        session.run("import asyncio, os, subprocess, sys")
        session.run("what = 'install --no-index --no-build-isolation ./pkg'")
        yield session


@pytest.mark.parametrize(
    "cell",
    [
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1])",
        "%config InlineBackend.figure_format = 'retina'",
        "%load_ext autoreload\n%autoreload 2",
        "%autosave 60\n%clear\n%less pkg/setup.py\n%pdb on\n%colors nocolor",
        "%%time\ntimed = 1",
        "def f():\n    local = 2\n    %time assert local == 2\nf()",
        "def f(word):\n    !echo > {word}\nf('said')\nassert os.path.exists('said')",
        "%%capture out\nprint(1)",
        "%%html\n<b>x</b>",
        "display(1)\nlen?",
        "await asyncio.sleep(0)",
        "%store",
        "open('late.py', 'w').write('value = 4')\n%run late.py\nassert value == 4",
        "lines = !echo pip install nothing\nassert lines == ['pip install nothing']",
    ],
)
def test_a_kernels_magics_work(session, cell):
    assert session.run(cell) is None


def test_a_module_that_a_cell_wrote_is_imported_as_it_now_is(session):
    for value in (1, 2):
        assert session.run(f"%%writefile made.py\nvalue = {value}") is None
        reload = "import importlib, made; importlib.reload(made)"
        assert session.run(f"{reload}\nassert made.value == {value}") is None


@pytest.mark.parametrize(
    "line",
    [
        "%pip install ./pkg",
        "%pip {what}",
        "!pip3 -q {what}",
        "!{sys.executable} -m pip {what} 2>&1 | tail -1",
        "out = !python -mpip {what}",
        "%conda install -y absent",
        "%mamba install absent",
        "!uv add absent",
        "!sudo apt-get -y install absent",
        "!cd pkg && python setup.py install",
        "%run -m pip install ./pkg",
        "assert os.system(f'pip {what}') == 0",
        "subprocess.check_call([sys.executable, '-m', 'pip', *what.split()])",
        "subprocess.run(f'pip {what}', shell=True, check=True)",
        "import pip; pip.main(what.split())",
        "from pip._internal.cli.main import main; main(what.split())",
        "pip install ./pkg",
    ],
)
def test_an_install_is_skipped_and_the_rest_of_its_cell_runs(session, home, line):
    before = len(session._skipped)
    assert session.run(f"after = False\n{line}\nafter = True") is None
    assert session.run("assert after") is None
    assert len(session._skipped) == before + 1
    assert "Install commands were skipped" in session.notes[0]
    assert not (home / "built").exists()


def test_a_script_runs_without_its_installs(session, home):
    script = "set -e\nif true; then pip install \\\n ./pkg; fi\necho done > script"
    assert session.run(f"%%bash\n{script}") is None
    assert (home / "script").read_text() == "done\n"
    assert not (home / "built").exists()


def test_all_cells_share_a_limit_and_a_quick_one_outlasts_slow_ones(tmp_path):
    with Session(lambda: spawn(tmp_path), ResourceLimits(0.3)) as session:
        problems = [session.run("import time; time.sleep(9)") for _ in range(5)]
        assert session.run("quick = 1") is None
        problems += [session.run("time.sleep(9)") for _ in range(1000)]
    assert sum("still running" in one for one in problems) < 15
    assert "was not run" in problems[-1]
    assert "limit of 3 seconds in all" in session.notes[0]
