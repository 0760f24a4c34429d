"""A released assignment: its students, its frozen exercise sets and its secret."""

import hmac
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from course_utils.checks.exercise import Exercise, Written
from course_utils.checks.own_tasks import variant_for
from course_utils.checks.sets import ExerciseSet, load_set
from course_utils.checks.tasks import labelled_cells
from course_utils.classroom.handout import Handout, linking_only_to
from course_utils.common import stores
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.course.cells import label_of
from course_utils.course.notebooks import read_notebook
from course_utils.lms import Person

RECORD = Path("key", "release.json")
SETS = Path("key", "sets")
PUBLIC = Path("key", "public.json")  # what handouts carry of the private sets

_UNSAFE_IN_PATHS = re.compile(r'[<>:"/\\|?*%\x00-\x1f]|^\.|\.$')
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.I)
_THROUGH_FLOAT = re.compile(r"(\d{1,15})[.,]0+")


@dataclass(frozen=True)
class Student(Person):
    """`folder` is by default the id, as a file name on any system."""

    folder: str = ""
    team: str = ""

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
        usual = {"folder": _escaped(self.id), "username": "", "team": ""}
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
    varied: bool = True
    one_file: bool = False
    source: str = ""  # where its notebooks install the course from, if they do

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
        kind = (
            not data.get("same_tasks"),
            bool(data.get("one_file")),
            data.get("source", ""),
        )
        return cls(folder, title, secret, stems, students, data["variants"], *kind)

    def save(self) -> None:
        record = {
            "title": self.title,
            "secret": self.secret,
            "sets": self.stems,
            "students": [student.as_record() for student in self.students],
            "variants": self.variants,
        }
        chosen = {
            "same_tasks": not self.varied,
            "one_file": self.one_file,
            "source": self.source,
        }
        stores.save(
            self.folder / RECORD, record | {k: v for k, v in chosen.items() if v}
        )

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

    @cached_property
    def sections(self) -> dict[str, str]:
        """Where each exercise is taught, by its id."""
        return {
            id: f"Lesson {key}, “{heading}”" if key.isdigit() else heading
            for key, exercise_set in self.sets.items()
            for id, heading in exercise_set.sections.items()
        }

    @cached_property
    def worked_answers(self) -> dict[str, str]:
        """The author's answer cell for each public task, by its id."""
        return {
            label.exercise: cell.source
            for one in self.sets.values()
            for cell in labelled_cells(read_notebook(one.notebook).cells, one)
            if (label := label_of(cell)) and label.role == "answer"
        }

    def team_of(self, student: Student) -> list[Student]:
        """All who hand in with a student. The team's work is filed under the first."""
        if not student.team:
            return [student]
        return [one for one in self.students if one.team == student.team]

    def is_lead(self, student: Student) -> bool:
        return self.team_of(student)[0].id == student.id

    def draw(self, *purpose: str) -> str:
        """The HMAC of `purpose` under the secret, in hex: repeatable, unguessable."""
        message = "\0".join(purpose).encode(errors="replace")
        return hmac.new(self.secret.encode(), message, "sha256").hexdigest()

    def enrol(self, student: Student) -> None:
        """Choose a student's tasks, or their team's, whoever else is enrolled."""
        self.students.append(student)
        self.variants[student.id] = {
            one.id: self._variant(student, one)
            for one in self.exercises.values()
            if self.varied and isinstance(one, Exercise) and one.variants
        }

    def _variant(self, student: Student, exercise: Exercise) -> int:
        count = len(exercise.variants)
        if self.one_file:
            return variant_for(self.id, student.team or student.id, exercise.id, count)
        whose = ("team", student.team) if student.team else (student.id,)
        return 1 + int(self.draw("variant", *whose, exercise.id), 16) % count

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
        # Colab opens a notebook alone, with no other beside it.
        beside = [] if self.source else [s.notebook.name for s in self.sets.values()]
        return linking_only_to(beside, self.linked_cells_for(student, key))

    def linked_cells_for(self, student: Student, key: str) -> list[NotebookNode]:
        """The same with every link kept, as 0.2 handed them out."""
        variants = self.variants[student.id]
        return self._handouts[key].cells(variants, in_team=bool(student.team))

    def tasks(self, variants: Mapping[str, int], key: str) -> list[NotebookNode]:
        """A set's cells, in these variants."""
        return self._handouts[key].tasks(variants)

    @cached_property
    def _handouts(self) -> dict[str, Handout]:
        public = stores.load(self.folder / PUBLIC).get("sets", {})
        return {
            key: Handout(
                exercise_set=exercise_set,
                release=self.id,
                public=public.get(key, {}),
                varied=self.varied,
                one_file=self.one_file,
                teams=any(one.team for one in self.students),
                source=self.source,
            )
            for key, exercise_set in self.sets.items()
        }
