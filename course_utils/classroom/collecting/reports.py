"""Finding the PDFs that belong to a written answer."""

import base64
import hashlib
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

# Our copy of a file that was handed in, or the content of an attachment.
Report = Path | bytes

_HEAD = 1024  # readers look this far for a PDF's signature


def content_of(report: Report) -> bytes:
    return report.read_bytes() if isinstance(report, Path) else report


def digest_of(report: Report) -> str:
    return hashlib.sha256(content_of(report)).hexdigest()[:8]


def attached(bundle: Any) -> bytes | None:
    """The PDF in a cell's attachment, if it holds one."""
    content = bundle.get("application/pdf") if isinstance(bundle, dict) else None
    try:
        raw = base64.b64decode("".join(content or ""))
    except (TypeError, ValueError):
        return None
    return raw if b"%PDF-" in raw[:_HEAD] else None


def named_in(text: str, files: Mapping[str, Path], folder: str) -> dict[str, Path]:
    """The student's PDFs that `text` names or links to, by the name as it is typed.

    Of files with one name, a typed path wins, then the one beside the notebook.
    """

    def nearness(path: str) -> tuple[bool, bool]:
        within = path.removeprefix(f"{folder}/")
        return "/" in within and within in text, posixpath.dirname(path) == folder

    found: dict[str, Path] = {}
    for path in sorted((p for p in files if p.lower().endswith(".pdf")), key=nearness):
        name = posixpath.basename(path)
        forms = name, name.replace(" ", "%20"), quote(name, errors="replace")
        pattern = rf"(?<![\w-])(?:{'|'.join(map(re.escape, forms))})"
        for typed in re.findall(pattern, text, re.IGNORECASE | re.ASCII):
            if found.get(typed) != files[path]:
                with files[path].open("rb") as file:
                    if b"%PDF-" in file.read(_HEAD):
                        found[typed] = files[path]
    return found
