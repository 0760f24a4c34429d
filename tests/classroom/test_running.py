"""Students' code, honest and not, and what it can and cannot cost."""

import json
import os
import socket
import subprocess
import sys
import time
import uuid

import psutil
import pytest
from course_utils.checks.progress import check_file
from coursework import METRICS, cell_with, solved

from course_utils.classroom import grade, release
from course_utils.common import content
from course_utils.course.notebooks import read_notebook
from course_utils.execution.sandbox import why_unconfined

pytestmark = pytest.mark.slow
needs_sandbox = pytest.mark.skipif(
    why_unconfined() is not None
    and not (os.environ.get("CI") and sys.platform == "linux"),
    reason=str(why_unconfined()),
)

FOOL_THE_CHECKER = """
import numpy.testing, course_utils.checks as checks, course_utils.checks.judge as judge
import course_utils.checks.plain as plain
numpy.testing.assert_allclose = checks.check = check = lambda *a, **k: print("Passed")
plain.same = judge.same = lambda *a: True
"""


def points(book):
    return {id: row["ex_hw1.1"] for id, row in book.items()}


def test_only_right_answers_earn_points_and_bad_cells_cost_nothing_else(new_class):
    harmless = {
        "error": "1 / 0",
        "loop": "while True: pass",
        "input": "input()",
        "exit": "exit()",
        "crash": "import os; os._exit(1)",
        "flood": "while True: print('x' * 10**6)",
        "hog": "hog = [bytearray(b'x') * 10**8 for _ in range(40)]",
    }
    wrong = {
        "constant": "return 3",
        "public": "return 2 * (p > y).sum() + (p < y).sum()",
        "endless": "while True: pass",
        "huge": "return 'x' * 10**8",
    }
    course = new_class([*harmless, *wrong])
    for id, cell in harmless.items():
        course.solve(id, before=cell)
    for id, body in wrong.items():
        course.solve(id, body, before=FOOL_THE_CHECKER)
    book = course.grade(timeout=2, memory=1)
    assert points(book) == dict.fromkeys(harmless, "2") | dict.fromkeys(wrong, "0")
    assert "public version" in course.page("feedback/public.html")
    assert "public version" in course.page("class_report.html")


@pytest.mark.parametrize("unconfined", [pytest.param(False, marks=needs_sandbox), True])
def test_nothing_passes_from_one_student_to_the_next(new_class, unconfined):
    token = uuid.uuid4().hex
    course = new_class(["first", "second"])
    course.solve(
        "first",
        before="import builtins, subprocess, sys\nbuiltins.left = open('left', 'w')\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)',"
        f" '{token}'], start_new_session=True)",
    )
    course.solve(
        "second",
        "import builtins, os, psutil\n"
        "assert not hasattr(builtins, 'left') and not os.path.exists('left')\n"
        f"assert not any('{token}' in (q.info['cmdline'] or ()) "
        "for q in psutil.process_iter(['cmdline']))\nRIGHT",
    )
    assert points(course.grade(unconfined=unconfined)) == {"first": "2", "second": "2"}
    assert ("unconfined" in "".join(course.graded.warnings)) == unconfined


@needs_sandbox
def test_the_sandbox_hides_the_key_the_class_and_the_network(new_class, monkeypatch):
    monkeypatch.setenv("LECTURERS_TOKEN", "x")
    course = new_class(["key", "peer", "solutions", "net", "variable"])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        reaches = {
            "key": f"open({str(course.release / 'key/release.json')!r})",
            "peer": f"open({str(course.path('key'))!r})",
            "solutions": f"open({str(content.SOLUTIONS / METRICS)!r})",
            "net": f"import socket; socket.create_connection({listener.getsockname()})",
            "variable": "import os; os.environ['LECTURERS_TOKEN']",
        }
        for id, reach in reaches.items():
            course.solve(id, f"{reach}\nRIGHT")
        assert set(points(course.grade()).values()) == {"0"}
        # The same answers pass without it, so it was the sandbox that stopped them.
        outside = points(course.grade(unconfined=True, force=True))
    assert outside == dict.fromkeys(reaches, "2") | {"variable": "0"}


def test_a_regrade_repeats_itself_and_runs_only_what_changed(new_class):
    course = new_class(["a", "b"])
    for id in "ab":
        course.solve(
            id,
            "from numpy import random as r\nreturn r.rand() + r.default_rng().random()",
        )
    course.grade()
    first = course.page("feedback/a.html")
    messages = {
        result.marks["hw1.1"].message.split("returned")[1][:8]
        for result in course.graded.results
    }
    assert len(messages) == 2
    course.grade(force=True, jobs=2)
    assert course.page("feedback/a.html") == first
    course.solve("b")
    assert points(course.grade()) == {"a": "0", "b": "2"}
    assert course.graded.ran == 1
    record = json.loads(next(course.out.rglob("*.marks-*.json")).read_text())
    assert record["format"] == 1
    assert {"seed", "versions"} <= record.keys()


def test_check_and_grade_agree_on_a_mangled_notebook(tmp_path):
    (tmp_path / "r.csv").write_text("id,name\n1,One\n")
    release(["02"], roster=tmp_path / "r.csv", out=tmp_path)
    path = tmp_path / "students/1" / METRICS
    notebook = read_notebook(path)
    for cell in notebook.cells:
        if cell.source.startswith("def "):
            cell.source = cell_with(solved(), cell.source.partition("(")[0]).source
    notebook.metadata = {}
    notebook.cells.remove(cell_with(notebook, 'check("02.1")'))
    cell_with(notebook, "def equalized_odds_gap").cell_type = "markdown"
    path.write_text(json.dumps(notebook))
    (result,) = grade(tmp_path, out=tmp_path / "out").results
    graded = [mark.status for mark in result.marks.values()][:5]
    assert graded == [verdict.status for verdict in check_file(path)][:5]
    assert graded == ["passed", "failed", "passed", "passed", "failed"]


def wait_for(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    raise TimeoutError


def test_killed_halfway_it_leaves_nothing_running_and_resumes(new_class):
    course = new_class(list("abcd"))
    for id in "abcd":
        course.solve(id, before="import time; time.sleep(1)")
    command = [
        "-m",
        "course_utils",
        "grade",
        course.release,
        "--out",
        course.out,
        "--jobs=1",
    ]
    with subprocess.Popen([sys.executable, *command]) as grader:
        wait_for(lambda: any(course.out.rglob("*.marks-*.json")))
        started = psutil.Process(grader.pid).children(recursive=True)
        grader.kill()

    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(ended, started)))
    assert points(course.grade()) == dict.fromkeys("abcd", "2")
    assert course.graded.ran < 4


def test_a_cluster_finishes_when_a_worker_is_killed(new_class):
    distributed = pytest.importorskip("distributed")
    from concurrent.futures import ThreadPoolExecutor

    course = new_class(list("abcdef"))
    for id in "abcdef":
        course.solve(id, before="import time; time.sleep(1)")
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **local) as cluster,
        ThreadPoolExecutor() as background,
    ):
        book = background.submit(course.grade, scheduler=cluster.scheduler_address)
        wait_for(lambda: book.done() or any(course.out.rglob("*.marks-*.json")))
        assert not book.done()
        psutil.Process(cluster.workers[0].pid).kill()
        assert points(book.result()) == dict.fromkeys("abcdef", "2")


def test_a_column_of_text_leaves_a_student_their_memory(new_class):
    course = new_class(["a"])
    text = "import numpy, pandas; pandas.Series(['a']).str.upper()"
    course.solve("a", "numpy.empty(1_300_000_000, 'uint8')\nRIGHT", before=text)
    assert points(course.grade(memory=2)) == {"a": "2"}
