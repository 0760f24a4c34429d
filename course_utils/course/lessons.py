"""A course, its parts and its lessons, as a course file describes them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from course_utils.common.errors import InputError
from course_utils.common.wording import unknown

CONTENTS = "contents.ipynb"
OPENING = "00_start_here.ipynb"
REFERENCE = {
    "choosing_a_metric.ipynb": "Choosing a metric",
    "glossary.ipynb": "Glossary",
    "bibliography.ipynb": "Bibliography",
}
FIRST_OWN_NUMBER = 30
LAB = "lab"  # starts the key of a lesson's lab, as in lab02


def is_shipped(key: str) -> bool:
    """Whether a lesson's number, or an exercise set's key, is one of ours."""
    number = key.removeprefix(LAB) if len(key) == len("lab01") else key
    return number.isdecimal() and int(number) < FIRST_OWN_NUMBER


def number_in(name: str) -> str:
    """The number or key that starts a file's name.

    >>> number_in("2"), number_in("02_group_metrics.ipynb"), number_in("hw1_loans")
    ('02', '02', 'hw1')
    """
    key = name.partition("_")[0]
    return key.zfill(2) if key.isdecimal() else key


@dataclass(frozen=True)
class Practice:
    """A lesson's exercises or its lab: the worked notebook or, in a pack, the tasks."""

    notebook: Path

    @property
    def key(self) -> str:
        return number_in(self.notebook.stem)

    @property
    def kind(self) -> str:
        return "lab" if self.key.startswith(LAB) else "exercises"

    @property
    def filename(self) -> str:
        return self.notebook.name

    @property
    def checks(self) -> Path | None:
        """The set's Python file, which a pack leaves out."""
        path = self.notebook.with_suffix(".py")
        return path if path.is_file() else None


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """One entry of a course file, with the files that belong to it.

    `exercises` is the notebook of worked solutions or, in a pack, of bare tasks.
    """

    notebook: Path
    title: str
    question: str = ""
    minutes: int | None = None
    needs: tuple[str, ...] = ()
    extra: str | None = None
    elective: bool = False
    exercises: Path | None = None
    notes: Path | None = None
    files: tuple[Path, ...] = ()
    lab: Path | None = None
    slides: Path | None = None

    @property
    def stem(self) -> str:
        return self.notebook.stem

    @property
    def number(self) -> str:
        return number_in(self.stem)

    @property
    def filename(self) -> str:
        """The name of the lesson, and of its exercises, in a learner's folder."""
        return self.notebook.name

    @property
    def shipped(self) -> bool:
        return is_shipped(self.number)

    @property
    def files_by_name(self) -> dict[str, Path]:
        """Its data and pictures, by their paths in a learner's folder."""
        top = self.notebook.parent
        return {f"notebooks/{p.relative_to(top).as_posix()}": p for p in self.files}

    @property
    def checks(self) -> Path | None:
        """The exercise set's Python file, which a pack leaves out."""
        return Practice(self.exercises).checks if self.exercises else None

    @property
    def practice(self) -> list[Practice]:
        return [Practice(path) for path in (self.exercises, self.lab) if path]


@dataclass(frozen=True)
class Part:
    title: str
    elective: bool
    lessons: tuple[Lesson, ...]

    @property
    def heading(self) -> str:
        return f"{self.title} (elective)" if self.elective else self.title


@dataclass(frozen=True)
class Course:
    """`root` holds what every course shares: the reference pages and the manual."""

    file: Path
    root: Path
    title: str
    parts: tuple[Part, ...]

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for part in self.parts for lesson in part.lessons]

    @property
    def shipped(self) -> bool:
        return self.file.parent == self.root and self.file.name == "course.toml"

    def lesson(self, name: str) -> Lesson:
        """Find a lesson by its number, or by a name that starts with it."""
        by_number = {lesson.number: lesson for lesson in self.lessons}
        if number_in(name) not in by_number:
            raise InputError(unknown(f"lesson of {self.title!r}", name, by_number))
        return by_number[number_in(name)]

    def after(self, lesson: Lesson) -> list[Lesson]:
        """The lessons that follow one. The core path steps over the electives."""
        later = self.lessons[self.lessons.index(lesson) + 1 :]
        return [one for one in later if lesson.elective or not one.elective]

    def unmet_needs(self) -> Iterator[str]:
        """Name each lesson that builds on one which does not come before it."""
        earlier = set()
        for lesson in self.lessons:
            if unmet := ", ".join(one for one in lesson.needs if one not in earlier):
                yield f"Lesson {lesson.number} builds on {unmet}, not taught before it."
            earlier.add(lesson.number)
