import json
import os
import socket
import subprocess
import sys
import time
import urllib.request

import psutil
import pytest

from course_utils.cli import main


@pytest.mark.slow
def test_start_serves_the_contents_page_on_loopback(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path / "mon cours é"
    command = ["-m", "course_utils", "start", folder, "--no-browser", f"--port={port}"]
    environment = os.environ | {
        "JUPYTER_TOKEN": "t",
        "JUPYTER_RUNTIME_DIR": str(tmp_path),
    }
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path):
        for _ in range(600):
            try:
                return direct.open(f"http://127.0.0.1:{port}/{path}?token=t")
            except OSError:
                assert lab.poll() is None
                time.sleep(0.2)
        raise TimeoutError

    with subprocess.Popen([sys.executable, *command], env=environment) as lab:
        try:
            assert "/lab/tree/notebooks/contents.ipynb" in get("").url
            page = json.load(get("api/contents/notebooks/contents.ipynb"))["content"]
            kernels = json.load(get("api/kernelspecs"))["kernelspecs"]
            sockets = psutil.Process(lab.pid).net_connections()
        finally:
            lab.terminate()
    assert page["metadata"]["kernelspec"]["name"] in kernels
    assert {one.laddr.ip for one in sockets} == {"127.0.0.1"}


def test_a_busy_port_is_explained(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["start", str(tmp_path), f"--port={busy.getsockname()[1]}"]) == 2
    assert "in use" in capsys.readouterr().err
