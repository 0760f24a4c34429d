"""The lecturer's page: what to reteach, and what to look at."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from course_utils.checks.diagnosis import GENERAL
from course_utils.checks.exercise import Exercise, Written
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.marking.scorecards import Scorecard
from course_utils.classroom.returning.markup import with_code
from course_utils.classroom.returning.names import author
from course_utils.classroom.returning.patterns import is_pasted, patterns
from course_utils.common.files import write_atomically
from course_utils.report.pages import render

_GENERAL = {"no-return": "The function returns nothing.", **GENERAL}


def write_class_report(
    assignment: Assignment,
    cards: Sequence[Scorecard],
    unmatched: Sequence[str],
    warnings: Sequence[str],
    out: Path,
) -> None:
    """A team's work counts once, as its first member's."""
    works = [c for c in cards if assignment.is_lead(c.submission.student)]
    checked = [e for e in assignment.exercises.values() if isinstance(e, Exercise)]
    named, unnamed = list[dict[str, Any]](), list[dict[str, Any]]()
    pasted: dict[str, list[Scorecard]] = defaultdict(list)
    for one in checked:
        own = list[Scorecard]()
        for card in (c for c in works if c.marks[one.id].status == "failed"):
            (pasted[one.id] if is_pasted(assignment, card, one.id) else own).append(
                card
            )
        named += _misconceptions(assignment, one, own)
        unnamed += _alike(one, own)
    report = render(
        "class.html",
        title=f"{assignment.title}: class report",
        unit="Students" if len(works) == len(cards) else "Submissions",
        statuses=Counter(map(_standing, cards)),
        exercises=[_tally(one, works) for one in assignment.exercises.values()],
        misconceptions=sorted(named, key=lambda one: -one["students"]),
        unnamed=sorted(unnamed, key=lambda one: -len(one["students"])),
        sections=assignment.sections,
        patterns=list(patterns(assignment, works, pasted)),
        remarked=[(c.submission, _standing(c)) for c in works if c.submission.remarks],
        unmatched=unmatched,
        warnings=warnings,
        author=author,
        with_code=with_code,
    )
    write_atomically(out / "class_report.html", report)


def _standing(card: Scorecard) -> str:
    if card.submission.status != "missing" or card.total is None:
        return card.submission.status
    return "handed in part" if card.submission.works else "marked by hand"


def _tally(exercise: Exercise | Written, cards: Sequence[Scorecard]) -> dict[str, Any]:
    marks = [card.marks[exercise.id] for card in cards]
    points = [mark.points for mark in marks if mark.points is not None]
    statuses = Counter(mark.status for mark in marks)
    known = points and not statuses["unmarked"]
    mean = f"{sum(points) / len(points):.1f}" if known else ""
    return {"exercise": exercise, "statuses": statuses, "mean": mean}


def _misconceptions(
    assignment: Assignment, exercise: Exercise, cards: Sequence[Scorecard]
) -> Iterator[dict[str, Any]]:
    """Each mistake, in the words that its students' versions of the task use."""
    told: dict[str, Counter[str]] = defaultdict(Counter)
    for card in cards:
        if id := card.marks[exercise.id].misconception:
            variants = assignment.variants[card.submission.student.id]
            own = exercise.variant(variants.get(exercise.id, 0))
            says = _GENERAL | {one.id: one.message for one in own.mistakes}
            told[id][says.get(id, "")] += 1
    for id, messages in told.items():
        yield {
            "exercise": exercise,
            "id": id,
            "students": messages.total(),
            "messages": messages.most_common(),
        }


def _alike(exercise: Exercise, cards: Sequence[Scorecard]) -> Iterator[dict[str, Any]]:
    """Wrong answers with no name, in groups that gave the same results."""
    groups, examples = defaultdict(list), {}
    for card in cards:
        mark = card.marks[exercise.id]
        if not mark.misconception:
            key, example = mark.results or (mark.message, mark.message)
            groups[key].append(card.submission.student)
            examples[key] = example
    for key, students in groups.items():
        yield {"exercise": exercise, "students": students, "example": examples[key]}
