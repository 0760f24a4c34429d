"""A function's results on some inputs, which can stand in for it without its code."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_utils.checks.exercise import Answer, call
from course_utils.checks.portable import packed
from course_utils.checks.probe import REFERENCE_SECONDS, Outcome, probe_answer

Inputs = Mapping[str, Any]

_ERROR_START = 30  # letters, which tell errors apart; the rest can quote the code


def recorded(
    answer: Answer, inputs: Sequence[Inputs], seconds: float = REFERENCE_SECONDS
) -> list[Outcome]:
    return [
        one | {"text": one["text"].partition("\n")[0][:_ERROR_START]}
        if "text" in one
        else one
        for one in probe_answer(answer, call, inputs, seconds)
    ]


def replaying(known: Iterable[tuple[Inputs, Outcome]]) -> Answer:
    """A function with these outcomes, which raises KeyError on any other input.

    >>> replaying([({"x": 3}, {"value": [9]})])(3)
    [9]
    """
    outcomes = {_key(inputs.values()): outcome for inputs, outcome in known}

    def answer(*inputs: Any) -> Any:
        outcome = outcomes[_key(inputs)]
        if "value" in outcome:
            return _revived(outcome["value"])
        error = type(outcome["raised"], (Exception,), {})
        raise error(outcome.get("text", "").partition(": ")[2])

    return answer


def _key(inputs: Iterable[Any]) -> str:
    return json.dumps(packed(list(inputs)))


def _revived(data: Any) -> Any:
    """A value that `plain.encode` turns into `data` again."""
    match data:
        case list():
            return [_revived(item) for item in data]
        case {"dict": items}:
            return {key: _revived(item) for key, item in items.items()}
        case {"labelled": [labels, values]}:
            return pd.Series(np.fromiter(map(_revived, values), object), labels, object)
        case {"object": name}:
            return type(name, (), {})()
    return data
