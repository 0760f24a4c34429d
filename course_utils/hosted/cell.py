"""The cell that installs the course, and how Colab is told to fold a cell."""

import json
from collections.abc import Mapping

from nbformat import NotebookNode

from course_utils.course.notebooks import new_cell
from course_utils.hosted import carried

# pip is given a list, not a shell line, so the address is never more than text.
_INSTALL = """\
# @title Run this cell first: it installs the course, if it is not here
import importlib.util
import re
import subprocess
import sys

if not importlib.util.find_spec("course_utils"):
    _source = {source}
    print("Installing the course...", flush=True)
    _pip = [sys.executable, "-m", "pip", "install", "--no-deps"]
    _done = subprocess.run([*_pip, f"faircourse @ {{_source}}"], capture_output=True)
    if _done.returncode:
        _said = _done.stderr.decode(errors="replace").strip()

        class NotInstalled(Exception):
            def _render_traceback_(self):
                return list(self.args)

        raise NotInstalled(
            f"The course did not install from {{_source}}",
            "Run this cell again. If that fails too, show your lecturer what pip said:",
            *(re.findall("(?:fatal|ERROR): .*", _said) or _said.splitlines())[-3:],
        )
    importlib.invalidate_caches()

from course_utils.hosted import prepare

prepare({arguments})"""
_TITLE = "# @title "


def install_cell(
    source: str,
    *,
    extra: str = "",
    models: str = "",
    files: Mapping[str, bytes] | None = None,
) -> NotebookNode:
    """`source` is from `checked_source`. The rest is passed on to `prepare`."""
    named = {"extra": extra, "models": models}
    arguments = [f"{key}={json.dumps(text)}" for key, text in named.items() if text]
    if files:
        arguments.append(f'files="""\n{carried.as_text(files)}"""')
    code = _INSTALL.format(source=json.dumps(source), arguments=", ".join(arguments))
    cell = new_cell("code", code, "install")
    cell.metadata.update(jupyter={"source_hidden": True}, cellView="form")
    return cell


def fold_as_in_jupyterlab(cell: NotebookNode) -> None:
    """Colab hides only the code of a form, and shows the form's title in its place."""
    hidden = cell.metadata.get("jupyter", {}).get("source_hidden")
    if cell.cell_type != "code" or not hidden or cell.source.startswith((_TITLE, "%%")):
        return
    cell.metadata = NotebookNode(cell.metadata, cellView="form")
    if cell.source.startswith("# "):
        cell.source = _TITLE + cell.source.removeprefix("# ")
    else:
        cell.source = f"{_TITLE}Run this cell; you need not read it\n{cell.source}"
