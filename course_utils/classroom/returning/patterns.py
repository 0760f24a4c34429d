"""Patterns across a class that a lecturer may want to look at. None is a verdict."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

import numpy as np
import pandas as pd

from course_utils.checks.exercise import PUBLIC_VERSION, Written
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.marking.scorecards import Scorecard
from course_utils.classroom.returning.names import author
from course_utils.course.stubs import model_answer

_FEWEST_WORDS = 20  # shorter answers agree by chance
_RUN = 3  # words in a row
_ALIKE = 0.6  # of the runs in either answer, the share that is in both
_FEWEST_MARKS = 3  # from a marker, to compare them with another
_MODEL = "the model answer"


def patterns(
    assignment: Assignment,
    cards: Sequence[Scorecard],
    pasted: Mapping[str, Sequence[Scorecard]],
) -> Iterator[str]:
    """`pasted` has, by exercise id, the cards for which `is_pasted` holds."""
    for id, exercise in assignment.exercises.items():
        if whose := pasted.get(id):
            yield (
                f"{id}: these answers solve the public version of the task, not their "
                f"own, as a pasted solution would: {'; '.join(map(_who, whose))}."
            )
        if isinstance(exercise, Written):
            essays = {
                _who(card): answer.text
                for card in cards
                for work in card.submission.works.values()
                for answer in work.answers
                if answer.question == id
            }
            essays[_MODEL] = model_answer(assignment.worked_answers.get(id, ""))
            for group in near_identical(essays):
                yield f"{id}: these answers are nearly the same: {'; '.join(group)}."
            yield from _markers(id, cards)


def is_pasted(assignment: Assignment, card: Scorecard, id: str) -> bool:
    """Where an honest mistake gives the same results, only the code itself tells."""
    mark, key = card.marks[id], id.partition(".")[0]
    if mark.misconception == PUBLIC_VERSION:
        return True
    if (
        mark.status != "failed"
        or id not in assignment.variants[card.submission.student.id]
    ):
        return False
    public = _bare(assignment.worked_answers.get(id, ""))
    cells = card.submission.works[key].notebook().cells
    return bool(public) and any(public in _bare(cell.source) for cell in cells)


def _bare(code: str) -> str:
    return re.sub(r"#.*|\s", "", code)


def near_identical(texts: Mapping[str, str]) -> list[list[str]]:
    """Group the keys of texts that share most of their runs of three words."""
    long = {k: t for k, t in texts.items() if len(t.split()) >= _FEWEST_WORDS}
    if len(long) < 2:
        return []
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # scikit-learn would count these, but importing it takes longer than the report.
    held = [(at, run) for at, text in enumerate(long.values()) for run in _runs(text)]
    rows = np.array([at for at, _ in held], int)
    columns, distinct = pd.factorize(np.array([run for _, run in held], object))
    runs = coo_array((np.ones(len(held)), (rows, columns)), (len(long), len(distinct)))
    both, sizes = (runs @ runs.T).tocoo(), np.bincount(rows)
    alike = both.data >= _ALIKE * (sizes[both.row] + sizes[both.col] - both.data)
    pairs = coo_array(
        (both.data[alike], (both.row[alike], both.col[alike])), both.shape
    )
    groups = defaultdict(list)
    for key, group in zip(long, connected_components(pairs)[1], strict=True):
        groups[group].append(key)
    return [keys for keys in groups.values() if len(keys) > 1]


def _runs(text: str) -> set[str]:
    words = re.findall(r"\w\w+", text.lower())
    return {" ".join(words[at : at + _RUN]) for at in range(len(words) - _RUN + 1)}


def _markers(id: str, cards: Sequence[Scorecard]) -> Iterator[str]:
    given = defaultdict(list)
    for mark in (card.marks[id] for card in cards):
        points = mark.before if mark.by_hand else mark.points
        if mark.marker and points is not None:
            given[mark.marker].append(points)
    enough = {name: own for name, own in given.items() if len(own) >= _FEWEST_MARKS}
    if len({fmean(own) for own in enough.values()}) < 2:
        return
    from scipy.stats import kruskal

    if (p := kruskal(*enough.values()).pvalue) < 0.05:
        means = (f"{n} {fmean(own):.1f} over {len(own)}" for n, own in enough.items())
        yield (
            f"{id}: the markers' mean marks differ more than chance usually makes "
            f"them ({'; '.join(means)}; Kruskal-Wallis p = {p:.2g}). "
            "Have them mark the same five answers."
        )


def _who(card: Scorecard) -> str:
    return author(card.submission.student)
