"""Binary labels and predictions as 1 and 0, however the classes are spelled."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.common.wording import listing
from course_utils.tables.arrays import as_numbers
from course_utils.tables.cells import NO_VALUE

UNKNOWN = -1

_SYNONYMS = {
    **dict.fromkeys(["yes", "y", "true", "t"], "1"),
    **dict.fromkeys(["no", "n", "false", "f"], "0"),
}
_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:[.,]0*)?(?:[eE]\+?0+)?")
_FRACTION = re.compile(r"-?\d*[.,]\d+(e-?\d+)?\s*%?|\d+\s*%")
_MOST_SPELLINGS = 100  # enough to describe a column that is plainly not binary


@dataclass(frozen=True)
class Outcomes:
    """Labels and predictions, each 1 (positive), 0 or `UNKNOWN`."""

    truth: NDArray[np.int8]
    predicted: NDArray[np.int8]
    positive: str


@dataclass(frozen=True)
class _Classes:
    """A column as codes into its distinct values, with the class that each spells."""

    name: str
    codes: NDArray[Any]
    spellings: list[str]
    classes: list[str | None]

    @property
    def found(self) -> dict[str, str]:
        """Map each class to one of its spellings."""
        pairs = zip(self.classes, self.spellings, strict=True)
        return {key: spelling for key, spelling in pairs if key is not None}

    def indicate(self, positive: str) -> NDArray[np.int8]:
        flags = [UNKNOWN if key is None else key == positive for key in self.classes]
        if flags == [False, True] and self.codes.dtype == np.int8:
            return self.codes
        return np.array([*flags, UNKNOWN], dtype=np.int8)[self.codes]


def read_outcomes(
    y_true: pd.Series, y_pred: pd.Series, *, positive: Any, threshold: float | None
) -> Outcomes:
    """Read labels, and either predictions or scores to cut at `threshold`."""
    if threshold is not None:
        truth, name = read_labels(y_true, positive=positive)
        return Outcomes(truth, _cut(as_numbers(y_pred), threshold), name)
    labels, predictions = _classify(y_true), _classify(y_pred)
    _check_binary(labels)
    _check_not_scores(predictions)
    _check_binary(predictions)
    found = predictions.found | labels.found
    if len(found) > 2:
        raise InputError(
            f"{labels.name!r} holds {listing(labels.found.values())} but "
            f"{predictions.name!r} holds {listing(predictions.found.values())}. "
            "Write the two classes the same way in both columns."
        )
    key, name = _choose_positive(found, positive, labels.name)
    return Outcomes(labels.indicate(key), predictions.indicate(key), name)


def read_labels(y_true: pd.Series, *, positive: Any) -> tuple[NDArray[np.int8], str]:
    """Return 1, 0 or `UNKNOWN` for each row, and the positive class's name."""
    labels = _classify(y_true)
    _check_binary(labels)
    key, name = _choose_positive(labels.found, positive, labels.name)
    return labels.indicate(key), name


def _cut(scores: NDArray[np.float64], threshold: float) -> NDArray[np.int8]:
    if not np.isfinite(threshold):
        raise InputError(f"The threshold must be a finite number, not {threshold}.")
    predicted = (scores >= threshold).astype(np.int8)
    predicted[np.isnan(scores)] = UNKNOWN
    return predicted


def _classify(column: pd.Series) -> _Classes:
    name = str(column.name)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biu":
        # Zeros and ones are their own codes, which saves hashing every row.
        values = column.to_numpy()
        if (values.min(), values.max()) == (0, 1):
            spellings = ["False", "True"] if values.dtype == bool else ["0", "1"]
            return _Classes(name, values.astype(np.int8), spellings, ["0", "1"])
    codes, distinct = pd.factorize(column)
    spellings = [_tidy(value) for value in distinct[:_MOST_SPELLINGS]]
    classes = [_class_of(spelling) for spelling in spellings]
    if "0" not in classes:
        classes = ["0" if key == "-1" else key for key in classes]
    return _Classes(name, codes, spellings, classes)


def _tidy(value: Any) -> str:
    text = str(value).strip()
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


def _class_of(spelling: str) -> str | None:
    key = spelling.casefold()
    return None if key in NO_VALUE else _SYNONYMS.get(key, key)


def _check_not_scores(predictions: _Classes) -> None:
    found = predictions.found
    many_numbers = len(found) > 2 and all(map(_WHOLE_NUMBER.fullmatch, found))
    if many_numbers or any(map(_FRACTION.fullmatch, found)):
        raise InputError(
            f"{predictions.name!r} holds {listing(list(found.values())[:4])}, which "
            "look like scores, but a prediction takes one of two values. Give the "
            f"lowest positive score with {option('threshold')}."
        )


def _check_binary(column: _Classes) -> None:
    if not column.found:
        raise InputError(f"{column.name!r} has no values: every row is blank.")
    if len(column.found) > 2 or len(column.spellings) == _MOST_SPELLINGS:
        raise InputError(
            f"{column.name!r} has more than two values: "
            f"{listing(list(column.found.values())[:8])}. An audit needs two "
            "classes, so correct or merge the others."
        )


def _choose_positive(
    found: dict[str, str], positive: Any, column: str
) -> tuple[str, str]:
    """Return the positive class, and the data's own spelling of it."""
    if positive is None:
        if found.keys() <= {"0", "1"}:
            return "1", found.get("1", "1")
        raise InputError(
            f"Which class of {column!r} is the positive one? Choose from "
            f"{listing(found.values())} with {option('positive')}."
        )
    name = _tidy(positive)
    key = _class_of(name)
    if key == "-1" and key not in found:
        key = "0"
    if key is None or not (key in found or {key, *found} <= {"0", "1"}):
        raise InputError(
            f"The positive class {name!r} is not in {column!r}, which holds "
            f"{listing(found.values())}. Give one of those to {option('positive')}."
        )
    return key, found.get(key, name)
