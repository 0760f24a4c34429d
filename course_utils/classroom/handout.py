"""One set of a release, as the notebook that a student gets."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from nbformat import NotebookNode

from course_utils.checks.public_cases import Public
from course_utils.checks.sets import ExerciseSet
from course_utils.checks.tasks import filled_in
from course_utils.classroom.handout_cells import (
    for_everyone,
    public_cases_cell,
    sign_in_cell,
)
from course_utils.course.lessons import is_shipped
from course_utils.course.links import relinked
from course_utils.course.notebooks import new_cell, read_notebook
from course_utils.course.stubs import without_solutions
from course_utils.hosted.cell import fold_as_in_jupyterlab, install_cell

_NOTICE = (
    "> **This copy is yours.** Some tasks differ from your classmates' and from the "
    "public ones. Save it and hand in this file. It is run afresh, on new inputs."
)
_PLAIN_NOTICE = "> Save this file and hand it in. It is run afresh, on new inputs."
_FOR_A_TEAM = " Your team has the same tasks, and hands in one copy."
_ON_COLAB = " On Colab, get the file with *File > Download > Download .ipynb*."


@dataclass(frozen=True, kw_only=True)
class Handout:
    """`public` has, for each exercise of a private set, the cases of every version."""

    exercise_set: ExerciseSet
    release: str
    public: Mapping[str, list[Public]]
    varied: bool
    one_file: bool
    teams: bool
    source: str

    def cells(
        self, variants: Mapping[str, int], *, in_team: bool
    ) -> list[NotebookNode]:
        """All the cells for a student who has these variants."""
        notice = _NOTICE if self.varied else _PLAIN_NOTICE
        if in_team and not self.one_file:
            notice += _FOR_A_TEAM
        if self.source:
            notice += _ON_COLAB
        cells = [new_cell("markdown", notice, "notice")]
        if self.one_file and self.varied:
            cells.append(sign_in_cell(self.release, teams=self.teams))
            public = self.tasks({})
            tasks = list(for_everyone(public, self.exercise_set, private=self._private))
        else:
            tasks = self.tasks(variants)
        if parts := self._public_parts(variants):
            cells.append(public_cases_cell(parts))
        cells += tasks
        if self.source:
            for cell in cells:
                fold_as_in_jupyterlab(cell)
            cells.insert(0, install_cell(self.source))
        return cells

    def tasks(self, variants: Mapping[str, int]) -> list[NotebookNode]:
        """The set's own cells, in these variants."""
        return filled_in(
            self._stubs, self.exercise_set, variants, private=self._private
        )

    def _public_parts(self, own: Mapping[str, int]) -> dict[str, list[Public]]:
        """Of each exercise, the student's version, or all that signing in can give."""
        return {
            id: versions[1:]
            if self.one_file and id in own
            else [versions[own.get(id, 0)]]
            for id, versions in self.public.items()
        }

    @property
    def _private(self) -> bool:
        return not is_shipped(self.exercise_set.key)

    @cached_property
    def _stubs(self) -> list[NotebookNode]:
        worked = read_notebook(self.exercise_set.notebook)
        return without_solutions(worked, self.exercise_set.key).cells


def linking_only_to(
    names: Collection[str], cells: list[NotebookNode]
) -> list[NotebookNode]:
    """Turn every link to another file into plain text."""

    def if_beside(path: str, target: str, anchor: str) -> str | None:
        return target + anchor if path in names else None

    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, "", if_beside)
    return cells
