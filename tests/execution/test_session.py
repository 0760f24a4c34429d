"""A session runs cells and calls in a worker, and replaces a worker that is lost."""

import pytest

from course_utils.execution.errors import KernelLost
from course_utils.execution.launcher import _spawn_in_scratch
from course_utils.execution.limits import ResourceLimits
from course_utils.execution.session import Session

pytestmark = pytest.mark.slow


def test_a_lost_worker_is_replaced_on_systems_without_fork():
    with Session(_spawn_in_scratch, ResourceLimits()) as session:
        assert session.run("kept = 1") is None
        assert "ended Python" in session.run("import os; os._exit(0)")
        assert session.run("assert kept == 1") is None


def test_a_call_sees_the_cells_variables_and_the_sessions_time_limit(tmp_path):
    def look(namespace, name, seconds):
        return [namespace[name], seconds]

    (tmp_path / "beside.txt").write_text("here")
    with Session.in_folder(tmp_path, seconds=20) as session:
        session.run("text = open('beside.txt').read()")
        assert session.call(look, "text", seconds=5) == ["here", 20]
        with pytest.raises(KernelLost, match="ended Python"):
            session.call(look, "absent", seconds=5)
