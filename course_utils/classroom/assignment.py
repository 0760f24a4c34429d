"""A released assignment: its students, its frozen exercise sets and its secret."""

import hmac
import re
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from course_utils.checks.exercise import Exercise, Written
from course_utils.checks.sets import ExerciseSet, load_set
from course_utils.checks.tasks import filled_in
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.course.lessons import is_shipped
from course_utils.course.links import relinked
from course_utils.course.notebooks import new_cell, read_notebook
from course_utils.course.stubs import without_solutions
from course_utils.lms import Person

RECORD = Path("key", "release.json")
SETS = Path("key", "sets")

_UNSAFE_IN_PATHS = re.compile(r'[<>:"/\\|?*%\x00-\x1f]|^\.|\.$')
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.I)
_THROUGH_FLOAT = re.compile(r"(\d{1,15})[.,]0+")
_NOTICE = (
    "> **This copy is yours.** Some tasks differ from your classmates' and from the "
    "public ones. Save it and hand in this file. It is run afresh, on new inputs."
)


@dataclass(frozen=True)
class Student(Person):
    """`folder` is by default the id, as a file name on any system."""

    folder: str = ""

    def __post_init__(self) -> None:
        folder = self.folder or _escaped(self.id)
        if not self.folder and _RESERVED_ON_WINDOWS.match(folder):
            folder = f"%{ord(folder[0]):02X}{folder[1:]}"
        object.__setattr__(self, "folder", folder)

    @classmethod
    def from_record(cls, record: dict[str, str]) -> "Student":
        return cls(**{"folder": _escaped(record["id"])} | record)

    def as_record(self) -> dict[str, str]:
        """Keys that 0.2 did not have are left out unless they say something."""
        usual = {"folder": _escaped(self.id), "username": ""}
        return {k: v for k, v in asdict(self).items() if usual.get(k) != v}


def _escaped(id: str) -> str:
    return _UNSAFE_IN_PATHS.sub(lambda unsafe: f"%{ord(unsafe[0]):02X}", id)


def whole_id(text: str) -> str:
    """An id as it was before it passed through a float.

    >>> whole_id("1001.0"), whole_id("1001.5")
    ('1001', '1001.5')
    """
    found = _THROUGH_FLOAT.fullmatch(text)
    return found[1] if found else text


def loose_id(id: str) -> str:
    """The same text for an id and for whatever a spreadsheet makes of it."""
    return whole_id(id.lstrip("'")).lstrip("0").casefold()


@dataclass
class Assignment:
    """A release. `stems` names its sets; `variants[student][exercise]` is a number."""

    folder: Path
    title: str
    secret: str
    stems: list[str]
    students: list[Student] = field(default_factory=list)
    variants: dict[str, dict[str, int]] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Path) -> "Assignment":
        data = stores.load(folder / RECORD)
        if not data:
            raise InputError(
                f"{folder} is not a release: it has no {RECORD.as_posix()}. Give the "
                "folder that `faircourse release` wrote. "
                f"A download goes in {option('submissions')}."
            )
        students = [Student.from_record(student) for student in data["students"]]
        title, secret, stems = data["title"], data["secret"], data["sets"]
        return cls(folder, title, secret, stems, students, data["variants"])

    def save(self) -> None:
        record = {
            "title": self.title,
            "secret": self.secret,
            "sets": self.stems,
            "students": [student.as_record() for student in self.students],
            "variants": self.variants,
        }
        stores.save(self.folder / RECORD, record)

    @property
    def id(self) -> str:
        """A public name for the release, from which the secret cannot be recovered."""
        return self.draw("release")[:12]

    @cached_property
    def sets(self) -> dict[str, ExerciseSet]:
        loaded = (load_set(self.folder / SETS / f"{stem}.py") for stem in self.stems)
        return {one.key: one for one in loaded}

    @cached_property
    def exercises(self) -> dict[str, Exercise | Written]:
        return {id: e for one in self.sets.values() for id, e in one.exercises.items()}

    @property
    def possible(self) -> int:
        return sum(exercise.points for exercise in self.exercises.values())

    def draw(self, *purpose: str) -> str:
        """The HMAC of `purpose` under the secret, in hex: repeatable, unguessable."""
        message = "\0".join(purpose).encode(errors="replace")
        return hmac.new(self.secret.encode(), message, "sha256").hexdigest()

    def enrol(self, student: Student) -> None:
        """Choose a student's tasks, without regard to who else is enrolled."""
        self.students.append(student)
        self.variants[student.id] = {
            one.id: 1
            + int(self.draw("variant", student.id, one.id), 16) % len(one.variants)
            for one in self.exercises.values()
            if isinstance(one, Exercise) and one.variants
        }

    def matching(self, text: str) -> list[Student]:
        """Those with an id, which a spreadsheet may have altered, or else an email."""
        everyone, loose = self.students if text else [], loose_id(text)
        return (
            [one for one in everyone if one.id == text]
            or [one for one in everyone if loose_id(one.id) == loose]
            or [one for one in everyone if one.email.casefold() == text.casefold()]
        )

    def find(self, text: str, where: str) -> Student:
        """Return the one student who matches an id."""
        found = self.matching(text)
        if len(found) != 1:
            raise InputError(
                f"{where}: the id {text!r} fits {len(found)} students of this release. "
                "Write it as the roster does."
            )
        return found[0]

    def cells_for(self, student: Student, key: str) -> list[NotebookNode]:
        """The cells of a student's copy of one set. It links only to their files."""
        beside = {one.notebook.name for one in self.sets.values()}

        def if_beside(path: str, target: str, anchor: str) -> str | None:
            return target + anchor if path in beside else None

        cells = self.linked_cells_for(student, key)
        for cell in cells:
            if cell.cell_type == "markdown":
                cell.source = relinked(cell.source, "", if_beside)
        return cells

    def linked_cells_for(self, student: Student, key: str) -> list[NotebookNode]:
        """The same with every link kept, as 0.2 handed them out."""
        variants, private = self.variants[student.id], not is_shipped(key)
        tasks = filled_in(self._stubs[key], self.sets[key], variants, private=private)
        return [new_cell("markdown", _NOTICE, "notice"), *tasks]

    @cached_property
    def _stubs(self) -> dict[str, list[NotebookNode]]:
        return {
            key: without_solutions(read_notebook(one.notebook), key).cells
            for key, one in self.sets.items()
        }
