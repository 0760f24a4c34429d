"""Telling which wrong answers give the same results, when no known mistake fits.

Each student is graded on inputs of their own, so these are tried again on shared ones.
"""

import json
from typing import Any

from course_utils.checks import messages
from course_utils.checks.exercise import Exercise, Seed
from course_utils.checks.judge import FaultyCheck, fault_in
from course_utils.checks.marking import probe_in
from course_utils.checks.probe import all_finished
from course_utils.classroom.marking.marks import Results
from course_utils.common import stores
from course_utils.common.legibility import legible
from course_utils.execution.session import Session


def shared_results(session: Session, exercise: Exercise, seed: Seed) -> Results | None:
    """There are none if the answer passes these cases, or does not finish them."""
    cases = exercise.draw(seed)
    outcomes = probe_in(session, exercise, cases)
    if not all_finished(outcomes):
        return None
    try:
        for case, outcome in zip(cases, outcomes, strict=False):
            if fault := fault_in(exercise, case, outcome):
                digest = stores.digest(_rounded(outcomes))[:16]
                example = messages.evidence(case.inputs, fault.detail)
                return Results(digest, legible(example))
    except FaultyCheck:  # the student's own cases were judged, and their mark stands
        pass
    return None


def _rounded(outcomes: list[dict[str, Any]]) -> Any:
    """To six digits, and without an error's text, which quotes the student's code."""
    results = [one.get("value", one.get("raised")) for one in outcomes]

    def number(text: str) -> str:
        return f"{float(text):.6g}"

    return json.loads(json.dumps(results), parse_float=number, parse_int=number)
