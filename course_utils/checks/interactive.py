"""`check` and `hint`, as a learner calls them in a notebook."""

import inspect
import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from course_utils import __version__
from course_utils.checks.edits import if_edited
from course_utils.checks.exercise import Exercise, Written
from course_utils.checks.judge import judge, manual
from course_utils.checks.messages import paragraph
from course_utils.checks.own_tasks import own_variant
from course_utils.checks.probe import UNDEFINED, probe_name
from course_utils.checks.public_cases import loaded, try_publicly
from course_utils.checks.sets import find_exercise, find_set
from course_utils.checks.soft_failure import fail_softly
from course_utils.checks.verdict import Verdict
from course_utils.common.errors import InputError
from course_utils.course.attempts import digest_of, note_attempt
from course_utils.course.cells import VERDICT
from course_utils.execution import JUDGED_OUTSIDE

_hints_given: Counter[str] = Counter()


def check(
    exercise_id: str, *, variant: int = 0, private: bool = False, own: bool = False
) -> Verdict | None:
    """Try your answer on fresh inputs, then show and return the verdict.

    The answer is found by its name, so run its cell first. An unsolved exercise
    fails its cell under nbval, and lets Run All go on. A release writes `variant`
    into a student's copy, `own` where the variant is that of whoever has signed in, and
    `private` when only the lecturer has the check.
    """
    if os.environ.get(JUDGED_OUTSIDE):
        return None
    namespace = inspect.stack(context=0)[1].frame.f_globals
    try:
        public = loaded(exercise_id)
        if public and (verdict := try_publicly(public, namespace)):
            name = public.get("name")
        elif public or private:
            print(f"{exercise_id}  Checked when you hand it in.")
            return None
        elif isinstance(exercise := find_exercise(exercise_id), Written):
            verdict, name = manual(exercise), None
        else:
            if own and exercise.variants:
                variant = own_variant(exercise_id, len(exercise.variants))
            verdict, name = _try(exercise.variant(variant), namespace), exercise.name
    except InputError as error:
        fail_softly(paragraph(str(error)))
        return None
    if verdict.unsolved:
        fail_softly(f'{verdict}\n\nStuck? Run hint("{exercise_id}") in a new cell.')
    else:
        print(verdict)
    _record(verdict, name)
    return verdict


def _try(exercise: Exercise, namespace: Mapping[str, Any]) -> Verdict:
    cases = exercise.draw()
    inputs = [case.inputs for case in cases]
    outcomes = probe_name(
        namespace, exercise.name, exercise.probe, inputs, exercise.seconds
    )
    verdict = judge(exercise, cases, outcomes)
    if verdict.status == "unattempted" and outcomes != [UNDEFINED]:
        return _if_edited_here(verdict, exercise.name)
    return verdict


def _if_edited_here(verdict: Verdict, name: str) -> Verdict:
    if not (source := _last_definition(name)):
        return verdict
    stub = find_set(verdict.id.partition(".")[0]).stubs.get(verdict.id, "")
    return if_edited(verdict, name, source, stub)


def _record(verdict: Verdict, name: str | None) -> None:
    """Save the verdict, and which answer it is for, where the contents page looks."""
    from IPython import get_ipython
    from IPython.display import display

    if not hasattr(get_ipython(), "kernel"):
        return
    data = asdict(verdict) | {"version": __version__}
    if name and (answer := _last_definition(name)):
        data["answer"] = digest_of(answer)
        if folder := _learners_folder():
            note_attempt(
                folder, verdict.id, verdict.status, data["answer"], verdict.points
            )
    display({VERDICT: data, "text/plain": ""}, raw=True)


def _last_definition(name: str) -> str | None:
    """The cell that last defined `name` in this kernel."""
    from IPython import get_ipython

    shell = get_ipython()
    cells_run = shell.history_manager.input_hist_raw if shell else []
    defines = re.compile(rf"^(def {name}\b|{name} *=)", re.MULTILINE)
    return next(filter(defines.search, reversed(cells_run)), None)


def _learners_folder() -> Path | None:
    if (here := Path.cwd()).name != "exercises":
        return None
    from course_utils.course.record import RECORD  # slow to import

    return here.parent if (here.parent / RECORD).is_file() else None


def hint(exercise_id: str) -> None:
    """Show the next hint for an exercise, below those you have seen."""
    try:
        public = loaded(exercise_id)
        hints = public["hints"] if public else find_exercise(exercise_id).hints
    except InputError as error:
        print(paragraph(str(error)))
        return
    _hints_given[exercise_id] += 1
    for number, text in enumerate(hints[: _hints_given[exercise_id]], start=1):
        print(paragraph(f"Hint {number} of {len(hints)}: {text}"))
    if not hints:
        print(f"Exercise {exercise_id} has no hints.")
