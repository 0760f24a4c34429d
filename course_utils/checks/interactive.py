"""`check` and `hint`, as a learner calls them in a notebook."""

import inspect
import os
from collections import Counter
from dataclasses import asdict

from course_utils import __version__
from course_utils.checks.exercise import Written
from course_utils.checks.judge import judge, manual
from course_utils.checks.messages import paragraph
from course_utils.checks.probe import probe_name
from course_utils.checks.sets import find_exercise
from course_utils.checks.soft_failure import fail_softly
from course_utils.checks.verdict import Verdict
from course_utils.common.errors import InputError
from course_utils.course.cells import VERDICT
from course_utils.execution import JUDGED_OUTSIDE

_hints_given: Counter[str] = Counter()


def check(
    exercise_id: str, *, variant: int = 0, private: bool = False
) -> Verdict | None:
    """Try your answer on fresh inputs, then show and return the verdict.

    The answer is found by its name, so run its cell first. An unsolved exercise
    fails its cell under nbval, and lets Run All go on. A release writes `variant`
    into a student's copy, and `private` when only the lecturer has the check.
    """
    if os.environ.get(JUDGED_OUTSIDE):
        return None
    if private:
        print(f"{exercise_id}  Checked when you hand it in.")
        return None
    try:
        exercise = find_exercise(exercise_id)
        if isinstance(exercise, Written):
            verdict = manual(exercise)
        else:
            exercise = exercise.variant(variant)
            cases = exercise.draw()
            outcomes = probe_name(
                inspect.stack(context=0)[1].frame.f_globals,
                exercise.name,
                exercise.probe,
                [case.inputs for case in cases],
                exercise.seconds,
            )
            verdict = judge(exercise, cases, outcomes)
    except InputError as error:
        fail_softly(paragraph(str(error)))
        return None
    if verdict.unsolved:
        fail_softly(f'{verdict}\n\nStuck? Run hint("{exercise_id}") in a new cell.')
    else:
        print(verdict)
    _record(verdict)
    return verdict


def _record(verdict: Verdict) -> None:
    """Save the verdict with the cell's outputs, where the contents page reads it."""
    from IPython import get_ipython
    from IPython.display import display

    if hasattr(get_ipython(), "kernel"):
        data = asdict(verdict) | {"version": __version__}
        display({VERDICT: data, "text/plain": ""}, raw=True)


def hint(exercise_id: str) -> None:
    """Show the next hint for an exercise, below those you have seen."""
    try:
        hints = find_exercise(exercise_id).hints
    except InputError as error:
        print(paragraph(str(error)))
        return
    _hints_given[exercise_id] += 1
    for number, text in enumerate(hints[: _hints_given[exercise_id]], start=1):
        print(paragraph(f"Hint {number} of {len(hints)}: {text}"))
    if not hints:
        print(f"Exercise {exercise_id} has no hints.")
