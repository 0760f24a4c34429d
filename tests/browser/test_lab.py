"""A learner's first hour in JupyterLab, from the README's command."""

import contextlib
import os
import re
import runpy
import shutil
import subprocess
import sys
import time

import psutil
import pytest
from availability import unavailable

from course_utils.common import content
from course_utils.common.files import write_atomically

expect = pytest.importorskip("playwright.sync_api").expect

DOCUMENT_SETTINGS = (
    ".jupyter/lab/user-settings/@jupyterlab/docmanager-extension/"
    "plugin.jupyterlab-settings"
)
WRONG = "def dummy_accuracy(y_train, y_test): return y_test.mean()"
RIGHT = "def dummy_accuracy(a, b): return (b == round(a.mean())).mean()"
FALSE_DISCOVERIES = """\
def false_positive_rate(y_true, y_pred):
    false_positives = (y_pred == 1) & (y_true == 0)
    return false_positives.sum() / (y_pred == 1).sum()"""


@contextlib.contextmanager
def started(home):
    """Run `python run.py` for a user whose home is `home`, and give its link."""
    script = content.ROOT / "run.py"
    if "core" not in runpy.run_path(str(script))["installed"]():
        unavailable("needs the environment that `python run.py test` makes")
    homes = dict.fromkeys(["HOME", "USERPROFILE"], str(home))
    # An autosave that overlaps one of ours makes JupyterLab ask which to keep.
    write_atomically(home / DOCUMENT_SETTINGS, '{"autosave": false}')
    # Tabs restored from the last start would race the contents page for the front.
    shutil.rmtree(home / ".jupyter/lab/workspaces", ignore_errors=True)
    log = home / "terminal.txt"
    with log.open("w") as terminal:
        lab = psutil.Popen(
            [sys.executable, script, "--no-browser"],
            cwd=home,
            env=os.environ | homes,
            stdin=subprocess.DEVNULL,
            stdout=terminal,
            stderr=terminal,
        )
    try:
        deadline = time.monotonic() + 120
        link = re.compile(r"http://127\.0\.0\.1:\d+/\S*token=\w+(?=\s)")
        while not (found := link.search(log.read_text(errors="replace"))):
            assert lab.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield found[0]
    finally:
        family = [lab, *lab.children(recursive=True)] if lab.poll() is None else []
        for process in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(family)


class Lab:
    def __init__(self, tab, link):
        self.tab, self.page = tab, tab.page
        self.page.goto(link)
        self._await("contents.ipynb")

    def _await(self, name):
        current = self.page.locator("#jp-main-dock-panel .lm-TabBar-tab.lm-mod-current")
        expect(current).to_contain_text(name)
        self.notebook = self.page.locator(f"#{current.get_attribute('data-id')}")
        expect(self.notebook.locator(".jp-Toolbar-kernelName")).to_contain_text(
            "Python"
        )
        self.await_idle()

    def await_idle(self):
        kernel = self.notebook.locator(".jp-Notebook-ExecutionIndicator")
        expect(kernel).to_have_attribute("data-status", "idle")

    def follow(self, target):
        """Click a link on the contents page."""
        self.page.get_by_role("tab", name="contents.ipynb").click()
        self._await("contents.ipynb")
        self.find(f".jp-RenderedMarkdown a[href*='{target}']").click()
        self._await(target.rpartition("/")[2])

    def find(self, selector):
        """Scroll down to something: JupyterLab shows only the cells in view."""
        wanted = self.notebook.locator(f"{selector} >> visible=true").first
        scroller = self.notebook.locator(".jp-WindowedPanel-outer")
        for top in range(0, 60_000, 500):
            if wanted.count():
                break
            scroller.evaluate(f"panel => panel.scrollTop = {top}")
            self.page.wait_for_timeout(150)
        wanted.scroll_into_view_if_needed(timeout=10_000)
        return wanted

    def menu(self, name, item):
        self.page.locator(f".lm-MenuBar-itemLabel:text-is('{name}')").click()
        self.page.locator(f".lm-Menu-itemLabel:text-is('{item}')").click()

    def run_all(self):
        """Run every cell, and return the code cells as they are then saved."""
        self.menu("Edit", "Clear Outputs of All Cells")
        self.menu("Run", "Run All Cells")
        for _ in range(60):
            self.await_idle()  # which it also is, briefly, between two cells
            code = [cell for cell in self.save() if cell["cell_type"] == "code"]
            if all(cell["execution_count"] for cell in code):
                return code
            self.page.wait_for_timeout(2000)
        pytest.fail("Run All stopped before the last cell")

    def save(self):
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url
        ) as saved:
            self.menu("File", "Save Notebook")
        assert saved.value.ok
        return saved.value.request.post_data_json["content"]["cells"]

    def answer(self, code):
        """Type over the first exercise, run it and its check, and give the output."""
        self.find(".cm-content:has-text('def dummy_accuracy')").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        self.page.keyboard.press("Shift+Enter")
        check = self.find(".jp-CodeCell:has(.cm-line:has-text('check(\"01.1\")'))")
        check.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+Enter")
        return check.locator(".jp-OutputArea")


def test_a_lesson_runs_and_a_slider_redraws_its_figure(tmp_path, new_tab):
    with started(tmp_path) as link:
        lab = Lab(new_tab(), link)
        expect(lab.notebook).to_contain_text("Next: Start here")
        lab.tab.keep_picture("lab-contents")

        lab.follow("notebooks/01_baseline.ipynb")
        outputs = [output for cell in lab.run_all() for output in cell["outputs"]]
        assert [one for one in outputs if one["output_type"] == "error"] == []
        assert len(lab.find(".jp-OutputArea img").get_attribute("alt")) > 30
        lab.tab.keep_picture("lab-lesson")

        form = lab.find(".fc-live form:has-text('insurance claims')")
        form.get_by_role("radio").first.click()
        lab.page.keyboard.press("ArrowDown")  # which must not move to the next cell
        expect(form.get_by_role("radio").nth(1)).to_be_checked()
        lab.page.keyboard.press("Tab")
        lab.page.keyboard.press("Enter")
        expect(form.get_by_role("status")).to_contain_text(re.compile("Right|Not yet"))
        form = lab.find(".fc-live form:has-text('overall error rate')")
        form.get_by_label("Your answer").fill("99")
        lab.page.keyboard.press("Enter")
        expect(form.get_by_role("status")).to_contain_text("Not yet")

        lab.follow("notebooks/06_impossibility.ipynb")
        lab.run_all()
        handle, figure = lab.find(".noUi-handle"), lab.find(".jupyter-widgets img")
        before = figure.get_attribute("src")
        handle.hover()
        box = handle.bounding_box()
        lab.page.mouse.down()
        lab.page.mouse.move(box["x"] - 60, box["y"], steps=10)
        lab.page.mouse.up()
        expect(figure).not_to_have_attribute("src", before)
        lab.tab.keep_picture("lab-slider")
        assert [one for one in lab.tab.faults if one.startswith("request to")] == []

        lab.await_idle()
        lab.save()
    saved = next(tmp_path.rglob("notebooks/06_impossibility.ipynb")).read_text("utf-8")
    assert "widget-view" not in saved  # which would reopen as "model not found"


def test_answers_are_told_their_mistake_then_pass_and_are_kept(tmp_path, new_tab):
    with started(tmp_path) as link:
        lab = Lab(new_tab(), link)
        lab.follow("exercises/01_baseline.ipynb")
        label = lab.page.locator(
            "#jp-main-dock-panel .lm-mod-current .lm-TabBar-tabLabel"
        )
        before = "label => getComputedStyle(label, '::before').content"
        assert "Exercises" in label.evaluate(before)
        lab.run_all()
        expect(lab.answer(WRONG)).to_contain_text("a dummy that always answers 1")
        lab.tab.keep_picture("lab-wrong")
        expect(lab.answer(RIGHT)).to_contain_text("Passed (2 of 2 points)")
        lab.await_idle()
        lab.save()
        lab.page.close()

    with started(tmp_path) as link:
        lab = Lab(new_tab(), link)
        expect(lab.notebook).to_contain_text("Next: exercise 01.2")
        expect(lab.notebook).to_contain_text(re.compile(r"○\s*2 of \d+"))
        lab.tab.keep_picture("lab-progress")
        lab.follow("exercises/01_baseline.ipynb")
        expect(lab.find(".cm-content:has-text('def dummy_accuracy')")).to_have_text(
            RIGHT
        )


@pytest.mark.exhaustive
def test_what_the_readme_shows(tmp_path, new_tab):
    def keep_picture(name, first, last):
        first.evaluate("cell => cell.scrollIntoView({block: 'center'})")
        top, bottom = first.bounding_box(), last.bounding_box()
        height = bottom["y"] + bottom["height"] - top["y"] + 8
        lab.tab.keep_picture(name, clip=bottom | {"y": top["y"] - 4, "height": height})

    with started(tmp_path) as link:
        lab = Lab(new_tab(width=1060, height=1300, device_scale_factor=1.5), link)
        lab.follow("notebooks/02_group_metrics.ipynb")
        first = lab.find("h3:has-text('Separation: compare people')")
        keep_picture(
            "lesson", first, lab.find(".jp-CodeCell:has-text('draw.separation(ten))')")
        )

        lab.follow("exercises/02_group_metrics.ipynb")
        answer = lab.find(".jp-CodeCell:has-text('def false_positive_rate')")
        answer.locator(".cm-content").click()
        lab.page.keyboard.press("ControlOrMeta+a")
        lab.page.keyboard.insert_text(FALSE_DISCOVERIES)
        lab.run_all()
        check = lab.find(".jp-CodeCell:has-text('check(\"02.1\")')")
        expect(check).to_contain_text("match the false discovery rate")
        keep_picture("check", answer, check)
