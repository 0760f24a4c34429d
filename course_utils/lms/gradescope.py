"""Gradescope: an autograder's bundle, the folders it runs in, and its results.

Source: https://gradescope-autograders.readthedocs.io/en/latest/specs/ and, for the
limits, docs/troubleshooting.md in gradescope/autograder_samples. The names in an export
are as other people's tools read them: we found no account of them by Gradescope.
"""

import io
import json
import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from course_utils.lms import UploadName

# Below the autograder's home: the unpacked bundle, the student's files, our answer.
SOURCE, SUBMISSION, RESULTS = "source", "submission", "results/results.json"

SETTINGS_ADVICE = (
    "In its Autograder Settings, raise the memory to 3 GB or more: the default of "
    "768 MB is below what a student may use, and ends the whole run when reached."
)

_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
# The base image's Python may be too old for the course.
python3 -m pip install --target uv uv
uv/bin/uv venv --python 3.11 /autograder/venv
uv/bin/uv pip install --python /autograder/venv -r requirements.txt -c constraints.txt
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
export PYTHONPATH="$PWD/source"
exec venv/bin/python -m {} "$PWD"
"""


def bundle(
    module: str, files: Mapping[str, Path], needs: Sequence[str], pins: Path
) -> bytes:
    """Zip `files` with scripts that install `needs` and run `python -m module HOME`."""
    scripts = {"setup.sh": _SETUP, "run_autograder": _RUN.format(module)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, script in scripts.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # executable
            archive.writestr(entry, script)
        archive.writestr("requirements.txt", "\n".join(needs) + "\n")
        for name, path in {"constraints.txt": pins, **files}.items():
            archive.write(path, name)
    return buffer.getvalue()


def upload_named(name: str) -> UploadName | None:
    """Read a name such as submission_20417733, a folder in an export."""
    found = re.fullmatch(r"submission_\d{5,}", name)
    return UploadName("Gradescope", "", name) if found else None


def submitters(home: Path) -> list[str | None]:
    """The student id and the email of each account that the submission is from."""
    users = json.loads((home / "submission_metadata.json").read_bytes())["users"]
    return [user.get(field) for user in users for field in ("sid", "email")]


def results(
    output: str, tests: Sequence[tuple[str, str, float, int, str]] | None = None
) -> dict[str, Any]:
    """Lay out results.json. A test is (id, title, points, possible, message)."""
    if tests is None:
        return {"score": 0, "output": output}
    keys = ("number", "name", "score", "max_score", "output")
    # A failure shows an input and its answer, and resubmitting is free.
    hidden = {"visibility": "after_published"}
    rows = [dict(zip(keys, test, strict=True)) | hidden for test in tests]
    return {"output": output, "tests": rows}
