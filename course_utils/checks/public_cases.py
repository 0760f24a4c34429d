"""Instant feedback on a private set, from results and with none of its code.

A handout carries some cases, what the solution and each known mistake return for them,
the hints and the rubrics. Grading draws other cases.

An exercise with its own judge is `open`: it has many right results, so the public cases
can show that an answer is wrong, and never that it is right.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from course_utils.checks import messages
from course_utils.checks.diagnosis.mix_ups import mix_ups
from course_utils.checks.exercise import (
    Case,
    Exercise,
    Fault,
    Mistake,
    Seed,
    Written,
    call,
)
from course_utils.checks.judge import fault_in, judge, manual
from course_utils.checks.own_tasks import own_variant
from course_utils.checks.plain import decode, same
from course_utils.checks.portable import packed, unpacked
from course_utils.checks.probe import Outcome, probe_name
from course_utils.checks.recordings import Inputs, recorded, replaying
from course_utils.checks.verdict import Verdict
from course_utils.common.errors import InputError

Public = dict[str, Any]  # what a student may know of one version of an exercise

_MOST_CHARACTERS = 300_000  # of one exercise's inputs; larger cases stay hidden
_MIXED_UP_SECONDS = 2  # on inputs that it was not written for, a solution may not end
_CARRIED = ("id", "title", "points", "name", "tolerance", "seconds")
_OF_A_MISTAKE = ("id", "message", "is_stub", "points")
_PASSED = "Your answer passes the public cases. Grading tries others of the same kind."
_CHANGED = "was changed. Copy it again from the notebook as handed out."
_LOADING = re.compile(r'^load_checks\("""(.*?)"""', re.MULTILINE | re.DOTALL)
_loaded: dict[str, list[Public]] = {}


def public_part(exercise: Exercise | Written, seed: Seed) -> Public:
    """An exercise that results alone cannot check keeps its hints, and says why not."""
    hints = {"hints": list(exercise.hints)}
    if isinstance(exercise, Written):
        return {"id": exercise.id, "rubric": list(exercise.rubric), **hints}
    if exercise.probe is not call:
        return {"unchecked": "it has a probe of its own", **hints}
    cases, carried, room = [], [], _MOST_CHARACTERS
    for case in exercise.draw(seed):
        try:
            data = packed(dict(case.inputs))
        except TypeError as error:
            return {"unchecked": str(error), **hints}
        if (size := len(json.dumps(data))) <= room:
            cases.append(case)
            carried.append(data)
            room -= size
    if not cases:
        return {"unchecked": "its cases are too large", **hints}

    inputs = list(map(unpacked, carried))
    expected = recorded(exercise.solution, inputs)
    if _wrong_at(exercise, cases, expected):
        return {"unchecked": "its inputs do not survive as JSON", **hints}
    part: Public = {name: getattr(exercise, name) for name in _CARRIED}
    part |= {**hints, "cases": carried, "mistakes": []}
    for one in exercise.mistakes:
        results = recorded(one.answer, inputs)
        mistake = {name: getattr(one, name) for name in _OF_A_MISTAKE}
        if exercise.judge:
            mistake["wrong_at"] = _wrong_at(exercise, cases, results)
        part["mistakes"].append(mistake | {"results": results})
    if exercise.judge:
        return part | {"open": True}
    mixed = {
        advice: recorded(exercise.solution, changed, _MIXED_UP_SECONDS)
        for advice, changed in _mixed_up(inputs)
    }
    edges = [case.edge for case in cases]
    return part | {"expected": expected, "edges": edges, "mixed_up": mixed}


def _wrong_at(
    exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> list[int]:
    tried = enumerate(zip(cases, outcomes, strict=False))
    return [at for at, (case, outcome) in tried if fault_in(exercise, case, outcome)]


def _mixed_up(inputs: list[Inputs]) -> Iterator[tuple[str, list[Inputs]]]:
    for finding, change in mix_ups(inputs):
        yield finding.message, list(map(change, inputs))


def as_text(parts: Mapping[str, Sequence[Public]]) -> str:
    """Each exercise's versions, small enough to lie in a notebook's cell."""
    return _compressed(json.dumps(parts))


@lru_cache(maxsize=16)  # grading compares every submission with its handout
def _compressed(text: str) -> str:
    return base64.encodebytes(zlib.compress(text.encode())).decode()


def load_checks(text: str) -> None:
    """Let `check` and `hint` use what a handout carries."""
    try:
        _loaded.update(_from_text(text))
    except (ValueError, zlib.error):
        print(f"This cell {_CHANGED}")


def carried_in(code: str, where: str) -> dict[str, list[Public]]:
    """What a handout's code would load, without running it."""
    found = _LOADING.search(code)
    try:
        return _from_text(found[1]) if found else {}
    except (ValueError, zlib.error):
        raise InputError(f"{where}: the cell of public cases {_CHANGED}") from None


def _from_text(text: str) -> dict[str, list[Public]]:
    return dict(json.loads(zlib.decompress(base64.b64decode(text))))


def loaded(exercise_id: str) -> Public | None:
    """The student's own version, if a handout has brought this exercise."""
    if not isinstance(exercise_id, str) or not (versions := _loaded.get(exercise_id)):
        return None
    own = own_variant(exercise_id, len(versions)) if len(versions) > 1 else 1
    return versions[own - 1]


def stand_in(public: Public) -> Exercise | Written:
    """The exercise as far as a student may know it, for the usual judge to use."""
    if "rubric" in public:
        return Written(id=public["id"], title="", rubric=public["rubric"])
    inputs = list(map(unpacked, public["cases"]))
    edges = public.get("edges", [""] * len(inputs))
    cases = [Case(one, {"at": at}, edges[at]) for at, one in enumerate(inputs)]
    solved = list[tuple[Inputs, Outcome]]()
    for advice, changed in _mixed_up(inputs):
        solved += zip(changed, public.get("mixed_up", {}).get(advice, ()), strict=False)
    solved += zip(inputs, public.get("expected", ()), strict=False)

    def known_to_be_wrong(case: Case, returned: Any) -> Fault | None:
        at = case.hidden["at"]
        wrong = (m["results"][at] for m in public["mistakes"] if at in m["wrong_at"])
        values = (decode(one["value"]) for one in wrong if "value" in one)
        if any(same(returned, one, public["tolerance"]) for one in values):
            return Fault(f"returned {messages.show(returned)}, which is not right")
        return None

    return Exercise(
        **{name: public[name] for name in _CARRIED},
        cases=lambda _: cases,
        solution=replaying(solved),
        mistakes=[
            Mistake(
                answer=replaying(zip(inputs, one["results"], strict=False)),
                **{name: one[name] for name in _OF_A_MISTAKE if name in one},
            )
            for one in public["mistakes"]
        ],
        hints=public["hints"],
        judge=known_to_be_wrong if public.get("open") else None,
    )


def try_publicly(public: Public, namespace: Mapping[str, Any]) -> Verdict | None:
    """None means that only the lecturer's check can tell."""
    if "unchecked" in public:
        return None
    if isinstance(exercise := stand_in(public), Written):
        return manual(exercise)
    cases = exercise.draw()
    inputs = [case.inputs for case in cases]
    outcomes = probe_name(namespace, exercise.name, call, inputs, exercise.seconds)
    return as_far_as_known(judge(exercise, cases, outcomes), public)


def as_far_as_known(verdict: Verdict, public: Public) -> Verdict | None:
    """A stand-in's verdict, claiming no more than the public cases show."""
    if verdict.status != "passed":
        return verdict
    return None if public.get("open") else replace(verdict, message=_PASSED)
