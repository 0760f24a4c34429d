"""Reading and writing notebook files."""

import hashlib
import itertools
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically
from course_utils.common.text import decode
from course_utils.course.cells import label_of, labelled

MOST_CELLS = 50_000

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class Unreadable(InputError):
    """The message is for the notebook's author; `cause` alone suits anyone else."""

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.cause = cause


def new_cell(
    kind: str, source: str, id: str | None = None, **more: Any
) -> NotebookNode:
    """A cell, made without nbformat's slow validation and random id."""
    cell = NotebookNode(cell_type=kind, id=id, source=source, metadata=NotebookNode())
    cell.update(
        {"execution_count": None, "outputs": []} if kind == "code" else {}, **more
    )
    return cell


def new_notebook(cells: list[NotebookNode], **course_metadata: Any) -> NotebookNode:
    """A notebook on the course's kernel. Cells keep their ids, or get a free one."""
    given, seen = {cell.get("id") for cell in cells}, {None}
    free = (id for n in itertools.count(1) if (id := f"cell-{n}") not in given)
    for cell in cells:
        cell.id = next(free) if cell.get("id") in seen else cell.id
        seen.add(cell.id)
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        "faircourse": {"format": stores.FORMAT, **course_metadata},
    }
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4}
    return nbformat.from_dict(notebook | {"nbformat_minor": 5})


def read_notebook(path: Path) -> NotebookNode:
    """Read a whole notebook, outputs and all."""
    with _reading(path.read_bytes(), str(path)) as data:
        notebook = nbformat.v4.to_notebook(data)
        if not all(isinstance(cell.source, str) for cell in notebook.cells):
            raise TypeError
        return notebook


def as_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.v4.writes(notebook)}\n".encode(errors="replace")


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    write_atomically(path, as_bytes(notebook))


def parse_work(raw: bytes, name: str) -> NotebookNode:
    """Read a learner's notebook: each cell's type, source and label, and our metadata.

    Editors break the schema in many harmless ways, so nothing else is looked at.
    """
    with _reading(raw, name) as data:
        if len(data["cells"]) > MOST_CELLS:
            cause = f"it has over {MOST_CELLS:,} cells"
            raise Unreadable(f"{name} is too long: {cause}.", cause)
        cells = [
            {
                "cell_type": _as_text(cell["cell_type"]),
                "source": _as_text(cell.get("source") or ""),
                "metadata": labelled(label_of(cell)),
            }
            for cell in data["cells"]
        ]
        ours = {"faircourse": _plain(_our_metadata(data))}
        return nbformat.from_dict({"cells": cells, "metadata": ours})


def _as_text(lines: Any) -> str:
    """JSON can spell half of a character, which Python can neither run nor save."""
    return "".join(lines).encode(errors="replace").decode()


def _plain(ours: dict[str, Any]) -> dict[str, Any]:
    """Only values of the kinds that we write: an editor may leave anything there."""
    kept: dict[str, Any] = {k: v for k, v in ours.items() if isinstance(v, str | int)}
    if isinstance(variants := ours.get("variants"), dict):
        kept["variants"] = {id: n for id, n in variants.items() if type(n) is int}
    return kept


@contextmanager
def _reading(raw: bytes, name: str) -> Iterator[Any]:
    """Yield a notebook's JSON, and explain any failure to make sense of it."""
    data = None
    try:
        data = decode_json(raw, name)
        if isinstance(number := _our_metadata(data).get("format"), int):
            stores.check_format(max(number, 1), name)
        yield data
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        match data:
            case {"nbformat": int(version)} if version > 4:
                raise stores.LaterFormat(
                    f"{name} is in a later notebook format, {version}, and this "
                    "faircourse reads 4. Save it in that format, or upgrade."
                ) from error
        cause = _damage(raw, error)
        raise Unreadable(
            f"{name} is damaged, or is not a notebook: {cause}. "
            "JupyterLab keeps an earlier save in the .ipynb_checkpoints folder "
            "beside it; or rename the file and `faircourse start` brings a fresh one.",
            cause,
        ) from error


def _our_metadata(data: Any) -> dict[str, Any]:
    match data:
        case {"metadata": {"faircourse": dict(ours)}}:
            return ours
    return {}


def decode_json(raw: bytes, name: object = "a notebook") -> Any:
    return json.loads(decode(raw, name))


def _damage(raw: bytes, error: Exception) -> str:
    if not raw.strip():
        return "the file is empty"
    if b"\n<<<<<<<" in raw:
        return "it holds the <<<<<<< marks of a merge conflict"
    if isinstance(error, json.JSONDecodeError):
        return f"its JSON breaks at line {error.lineno}"
    if isinstance(error, RecursionError):
        return "its JSON is nested too deeply"
    return "it has no readable list of cells"


def fingerprint(notebook: NotebookNode) -> str:
    """Identify a notebook by what is typed in it. Running it changes nothing."""
    typed = [[cell.cell_type, cell.source] for cell in notebook.cells if cell.source]
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()


def saved_fingerprint(path: Path) -> str | None:
    """The fingerprint of a file, or None if it is not a readable notebook."""
    try:
        return fingerprint(parse_work(path.read_bytes(), path.name))
    except InputError:
        return None
