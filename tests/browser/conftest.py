import functools
import http.server
import os
import threading

import pytest
from availability import unavailable
from browsing import Tab
from filelock import FileLock

from course_utils.cli import main
from scripts.run_tests import system_chromium

QUIET = ["--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    """One for each module: Playwright's event loop must not outlive these tests."""
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=120_000)
    with playwright.sync_playwright() as driver:
        try:
            chromium = driver.chromium.launch(
                executable_path=system_chromium(), args=QUIET
            )
        except playwright.Error as error:
            unavailable(f"needs Chromium: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once for all of xdist's workers, since it takes a minute."""
    own = tmp_path_factory.getbasetemp()
    out = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "the sité"
    with FileLock(out.with_suffix(".lock")):
        assert out.exists() or main(["publish", "site", "--out", str(out)]) == 0
    return out


@pytest.fixture
def new_tab(browser):
    contexts = []

    def opened(width=1280, height=900, **options):
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, **options))
        contexts[-1].set_default_timeout(120_000)
        return Tab(contexts[-1])

    yield opened
    for context in contexts:
        context.close()


class Silent(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve():
    """Serve a folder on loopback, and give its address."""
    servers = []

    def served(folder):
        handler = functools.partial(Silent, directory=folder)
        servers.append(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=servers[-1].serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield served
    for server in servers:
        server.shutdown()
        server.server_close()
