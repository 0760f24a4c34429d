"""How far a learner has come, read from their folder without running anything."""

import contextlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from course_utils.common import content
from course_utils.common.files import write_atomically
from course_utils.course.manifest import LESSONS, Lesson
from course_utils.course.notebooks import (
    decode_json,
    fingerprint,
    parse_work,
    saved_fingerprint,
)
from course_utils.course.workspace import RECORD, exercise_notebooks

# What `faircourse check` last found. Only a cache: deleting it loses no work.
CHECKED = ".faircourse-checked.json"
CHECKED_FORMAT = 1

_TASK = re.compile(r"^## (\d\d\.\d+) .*\((\d+) points?\)$", re.MULTILINE)
_WRITTEN = re.compile(r"\*\*Your answer to (\d\d\.\d+)\*\*")
_PASSED = re.compile(r"^(\d\d\.\d+)  Passed \(", re.MULTILINE)


@dataclass(frozen=True)
class Standing:
    """One exercise set that has been begun. `points` leaves out written answers."""

    lesson: Lesson
    notebook: Path
    points: dict[str, int]
    passed: frozenset[str]

    @property
    def earned(self) -> int:
        return sum(self.points[one] for one in self.points.keys() & self.passed)

    @property
    def unsolved(self) -> list[str]:
        return [one for one in self.points if one not in self.passed]


def standings(folder: Path) -> list[Standing]:
    """The sets that the learner has changed and saved, the latest last."""
    lessons = {lesson.stem: lesson for lesson in LESSONS}
    checked = _read_checked(folder)
    found = []
    for path in sorted(exercise_notebooks(folder), key=lambda one: one.stat().st_mtime):
        lesson = lessons.get(path.stem.partition(".")[0])
        if lesson is None:
            continue
        shipped = parse_work((content.EXERCISES / lesson.filename).read_bytes(), "")
        typed = saved_fingerprint(path)
        if typed in (None, fingerprint(shipped)):
            continue
        text = "\n".join(cell.source for cell in shipped.cells)
        written = _WRITTEN.findall(text)
        points = {one: int(n) for one, n in _TASK.findall(text) if one not in written}
        match checked.get(path.name):
            case {"fingerprint": then, "passed": list(passed)} if then == typed:
                pass
            case _:
                passed = _passed_in_outputs(path)
        found.append(Standing(lesson, path, points, frozenset(map(str, passed))))
    return found


def remember(notebook: Path, passed: Iterable[str]) -> None:
    """Note a check's results, if the notebook is in a learner's exercises folder."""
    folder = notebook.resolve().parent.parent
    if notebook.resolve().parent.name != "exercises" or not (folder / RECORD).is_file():
        return
    checked = _read_checked(folder)
    checked[notebook.name] = {
        "fingerprint": saved_fingerprint(notebook),
        "passed": [*passed],
    }
    with contextlib.suppress(OSError):  # a folder that is read-only is still checked
        record = {"format": CHECKED_FORMAT, "checked": checked}
        write_atomically(folder / CHECKED, json.dumps(record, indent=1))


def _read_checked(folder: Path) -> dict[str, object]:
    try:
        return dict(json.loads((folder / CHECKED).read_bytes())["checked"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _passed_in_outputs(path: Path) -> list[str]:
    try:
        cells = decode_json(path.read_bytes())["cells"]
        outputs = (output for cell in cells for output in cell.get("outputs") or ())
        return _PASSED.findall("\n".join("".join(o.get("text", "")) for o in outputs))
    except (ValueError, TypeError, AttributeError):
        return []
