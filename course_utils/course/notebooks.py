"""Reading and writing notebook files."""

import hashlib
import json
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically

# The version of what this course keeps in a notebook's metadata.
FORMAT = 1
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def new_notebook(cells: list[NotebookNode], **course_metadata: Any) -> NotebookNode:
    """A notebook on the course's kernel, with cell ids that survive a rebuild."""
    taken: set[str] = set()
    for cell in cells:
        cell.id = _digest(cell.source)[:10]
        while cell.id in taken:
            cell.id = _digest(cell.id)[:10]
        taken.add(cell.id)
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        "faircourse": {"format": FORMAT, **course_metadata},
    }
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def read_notebook(path: Path) -> NotebookNode:
    """Read an author's notebook, outputs and all."""
    parse_work(path.read_bytes(), str(path))  # for its message, if the file is damaged
    return nbformat.read(path, as_version=4)


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    write_atomically(path, nbformat.writes(notebook) + "\n")


def parse_work(raw: bytes, name: str) -> NotebookNode:
    """Read a learner's notebook: the type and source of each cell, and our metadata.

    Editors break the schema in many harmless ways, so nothing else is looked at.
    """
    try:
        data = decode_json(raw)
        cells = [
            {
                "cell_type": cell["cell_type"],
                "source": "".join(cell.get("source") or ""),
            }
            for cell in data["cells"]
        ]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{name} is damaged, or is not a notebook: {_damage(raw, error)}. "
            "JupyterLab keeps an earlier save in the .ipynb_checkpoints folder "
            "beside it; or rename the file and `faircourse start` brings a fresh one."
        ) from error
    match data:
        case {"metadata": {"faircourse": dict(ours)}}:
            return nbformat.from_dict(
                {"cells": cells, "metadata": {"faircourse": ours}}
            )
    return nbformat.from_dict({"cells": cells, "metadata": {"faircourse": {}}})


def decode_json(raw: bytes) -> Any:
    try:
        return json.loads(raw)  # detects UTF-8, UTF-16 and their byte order marks
    except UnicodeDecodeError:
        return json.loads(raw.decode("cp1252"))


def _damage(raw: bytes, error: Exception) -> str:
    if not raw.strip():
        return "the file is empty"
    if b"\n<<<<<<<" in raw:
        return "it holds the <<<<<<< marks of a merge conflict"
    if isinstance(error, json.JSONDecodeError):
        return f"its JSON breaks at line {error.lineno}"
    return "it has no readable list of cells"


def fingerprint(notebook: NotebookNode) -> str:
    """Identify a notebook by what is typed in it. Running it changes nothing."""
    typed = [[cell.cell_type, cell.source] for cell in notebook.cells if cell.source]
    return _digest(json.dumps(typed))


def saved_fingerprint(path: Path) -> str | None:
    """The fingerprint of a file, or None if it is not a readable notebook."""
    try:
        return fingerprint(parse_work(path.read_bytes(), path.name))
    except InputError:
        return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
