"""What a learner's folder holds: its course, the versions delivered, the exercises."""

from pathlib import Path

from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.course.course_file import read_course
from course_utils.course.lessons import Course
from course_utils.course.notebooks import saved_fingerprint

RECORD = ".faircourse.json"
# In the name of a notebook that `reset` has put aside.
KEPT = ".edited"


def folder_around(place: Path) -> Path | None:
    """The learner's folder that holds a file or folder, if one does."""
    outwards = (place.resolve(), *place.resolve().parents)
    return next((one for one in outwards if (one / RECORD).is_file()), None)


def default_folder() -> Path:
    """The course folder that we are in, or else the usual one."""
    return folder_around(Path.cwd()) or Path.home() / "faircourse-work"


def course_of(folder: Path) -> Course:
    """The course that a folder was last started with."""
    file = stores.load(folder / RECORD, expendable=True).get("course")
    if file and not Path(str(file)).is_file():
        raise InputError(
            f"{folder} follows the course in {file}, which is gone. Put it back, or "
            f"start again with {option('course', 'FILE')}. Your work is safe."
        )
    return read_course(Path(file) if file else None)


def versions_delivered(folder: Path) -> dict[str, list[str]]:
    """Without a readable record, every notebook that differs counts as changed."""
    delivered = stores.load(folder / RECORD, expendable=True).get("delivered", {})
    try:
        return {name: list(map(str, versions)) for name, versions in delivered.items()}
    except (TypeError, AttributeError):
        return {}


def exercise_notebooks(folder: Path) -> list[Path]:
    """One notebook per exercise set: of several versions, the last one worked on."""
    folder = folder / "exercises" if (folder / "exercises").is_dir() else folder
    delivered = versions_delivered(folder.parent)
    by_set: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("*.ipynb")):
        name, _, version = path.stem.partition(".v")
        if KEPT not in path.stem:
            by_set.setdefault(name if version[:1].isdigit() else path.stem, []).append(
                path
            )

    def recency(name: str, path: Path) -> tuple[bool, float]:
        fresh = saved_fingerprint(path) in delivered.get(f"exercises/{name}.ipynb", ())
        return not fresh, path.stat().st_mtime

    return [
        max(paths, key=lambda path: recency(name, path))
        for name, paths in by_set.items()
    ]
