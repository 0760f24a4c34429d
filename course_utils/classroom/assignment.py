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
from course_utils.course.notebooks import new_cell, read_notebook
from course_utils.course.stubs import without_solutions
from course_utils.lms import Person

RECORD = Path("key", "release.json")
SETS = Path("key", "sets")

_UNSAFE_IN_PATHS = re.compile(r'[<>:"/\\|?*%\x00-\x1f]|^\.|\.$')
_NOTICE = (
    "> **This copy is yours.** Some tasks differ from your classmates' and from the "
    "public ones. Save it and hand in this file. It is run afresh, on new inputs."
)


class Student(Person):
    @property
    def folder(self) -> str:
        """The id, as a file name on any system."""
        return _UNSAFE_IN_PATHS.sub(lambda unsafe: f"%{ord(unsafe[0]):02X}", self.id)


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
        students = [Student(**student) for student in data["students"]]
        title, secret, stems = data["title"], data["secret"], data["sets"]
        return cls(folder, title, secret, stems, students, data["variants"])

    def save(self) -> None:
        record = {
            "title": self.title,
            "secret": self.secret,
            "sets": self.stems,
            "students": [asdict(student) for student in self.students],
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

    def find(self, text: str, where: str) -> Student:
        """Return the student with an id, which a spreadsheet may have altered."""
        loose = text.lstrip("'0").casefold()
        found = [one for one in self.students if one.id == text] or [
            one for one in self.students if one.id.lstrip("'0").casefold() == loose
        ]
        if len(found) != 1:
            raise InputError(
                f"{where}: the id {text!r} fits {len(found)} students of this release. "
                "Write it as the roster does."
            )
        return found[0]

    def cells_for(self, student: Student, key: str) -> list[NotebookNode]:
        """The cells of a student's copy of one set."""
        variants, private = self.variants[student.id], not is_shipped(key)
        tasks = filled_in(self._stubs[key], self.sets[key], variants, private=private)
        return [new_cell("markdown", _NOTICE, "notice"), *tasks]

    @cached_property
    def _stubs(self) -> dict[str, list[NotebookNode]]:
        return {
            key: without_solutions(read_notebook(one.notebook), key).cells
            for key, one in self.sets.items()
        }
