"""Binary labels and predictions as 1 and 0, however the classes are spelled.

No value has a meaning alone: F is false beside T, but fraud beside N. So the values
of the labels and the predictions are sorted into two classes together.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.common.wording import listing
from course_utils.tables.arrays import as_numbers
from course_utils.tables.cells import NEVER_A_VALUE, NO_VALUE, encode, grouped

UNKNOWN = -1

_BOOLEANS = {"true": "1", "false": "0"}
_MEANINGS = {
    **dict.fromkeys(["yes", "y", "true", "t"], "1"),
    **dict.fromkeys(["no", "n", "false", "f", "-1"], "0"),
}
# Each pair has one meaning above, but whoever puts both in a column means two things.
_NEVER_ALIKE = ({"f", "n"}, {"t", "y"}, {"-1", "0"})
_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:[.,]0*)?(?:[eE]\+?0+)?")
_FRACTION = re.compile(r"-?\d*[.,]\d+(e-?\d+)?\s*%?|\d+\s*%")
_MOST_SPELLINGS = 100  # enough to describe a column that is plainly not binary

Classes = list[list[str]]  # the spellings of each class


@dataclass(frozen=True)
class Outcomes:
    """Labels and predictions, each 1 (positive), 0 or `UNKNOWN`.

    `remarks` has a sentence for each spelling that was merged or read as missing.
    """

    truth: NDArray[np.int8]
    predicted: NDArray[np.int8]
    positive: str
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Column:
    """A column as codes into its distinct spellings. A missing value is -1."""

    name: str
    codes: NDArray[Any]
    spellings: list[str]

    def without(self, missing: set[str]) -> list[str]:
        return [s for s in dict.fromkeys(self.spellings) if s.casefold() not in missing]

    def indicate(self, flags: dict[str, int]) -> NDArray[np.int8]:
        lookup = [flags.get(spelling, UNKNOWN) for spelling in self.spellings]
        if lookup == [0, 1] and self.codes.dtype == np.int8:
            return self.codes
        return np.array([*lookup, UNKNOWN], dtype=np.int8)[self.codes]


def read_outcomes(
    y_true: pd.Series | None,
    y_pred: pd.Series,
    *,
    positive: Any,
    threshold: float | None,
) -> Outcomes:
    """Read labels, and either predictions or scores to cut at `threshold`.

    With no labels, every row's truth is given as 0.
    """
    labels = None if y_true is None else _read_column(y_true)
    predictions = _read_column(y_pred) if threshold is None else None
    flags, name, remarks = _interpret(labels, predictions, positive)
    if predictions:
        predicted = predictions.indicate(flags)
    else:
        predicted = _cut(as_numbers(y_pred), threshold)
    truth = labels.indicate(flags) if labels else np.zeros_like(predicted)
    return Outcomes(truth, predicted, name, remarks)


def read_labels(y_true: pd.Series, *, positive: Any) -> tuple[NDArray[np.int8], str]:
    """Return 1, 0 or `UNKNOWN` for each row, and the positive class's name."""
    labels = _read_column(y_true)
    flags, name, _ = _interpret(labels, None, positive)
    return labels.indicate(flags), name


def _cut(scores: NDArray[np.float64], threshold: Any) -> NDArray[np.int8]:
    if not np.isfinite(threshold):
        raise InputError(f"The threshold must be a finite number, not {threshold}.")
    predicted = (scores >= threshold).astype(np.int8)
    predicted[np.isnan(scores)] = UNKNOWN
    return predicted


def _read_column(column: pd.Series) -> _Column:
    name = str(column.name)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biu":
        # Zeros and ones are their own codes, which saves hashing every row.
        values = column.to_numpy()
        if (values.min(), values.max()) == (0, 1):
            spellings = ["False", "True"] if values.dtype == bool else ["0", "1"]
            return _Column(name, values.astype(np.int8), spellings)
    codes, distinct = encode(column)
    return _Column(name, codes, list(map(_tidy, distinct[:_MOST_SPELLINGS])))


def _tidy(value: Any) -> str:
    text = str(value).strip()
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


def _interpret(
    labels: _Column | None, predictions: _Column | None, positive: Any
) -> tuple[dict[str, int], str, tuple[str, ...]]:
    """Return 1 or 0 for each spelling, the positive class's name, and remarks."""
    columns = [column for column in (labels, predictions) if column]
    if not columns:
        return {}, "", ()  # scores alone have no class to name
    missing = _missing_values(columns)
    values = [column.without(missing) for column in columns]
    classes = _sort_into_classes(values)
    for column in columns:
        _check_binary(column, missing, is_prediction=column is predictions)
    if len(classes) > 2:
        return _interpret_apart(columns, values, positive)
    chosen = _choose_positive(classes, positive, columns[0].name)
    flags = {spelling: int(each == chosen) for each in classes for spelling in each}
    remarks = [
        f"Read {listing(each)} as one class."
        for each in classes
        if len(set(map(_as_written, each))) > 1
    ]
    remarks += [
        f"Read {listing(dropped)} in {column.name!r} as missing."
        for column in columns
        if (dropped := [s for s in column.without({""}) if s not in flags])
    ]
    remarks += [
        f"Read {name!r} as a class, not as a missing value."
        for name, *_ in classes
        if name.casefold() in NO_VALUE and "+" not in flags
    ]
    return flags, chosen[0], tuple(remarks)


def _interpret_apart(
    columns: Sequence[_Column], values: Sequence[list[str]], positive: Any
) -> tuple[dict[str, int], str, tuple[str, ...]]:
    """One column says yes or no, and `positive` is the other's word for yes."""
    advice = "Write the two classes the same way in both columns"
    meanings = [set(map(_by_meaning, each)) for each in values]
    is_plain = [each == {"0", "1"} for each in meanings]
    if any(is_plain) and meanings[0].isdisjoint(meanings[1]):
        plain, worded = columns if is_plain[0] else reversed(columns)
        flags, yes, remarks = _interpret(plain, None, None)
        words = meanings[is_plain.index(False)]
        if positive is not None and _by_meaning(_tidy(positive)) in words:
            others, word, more = _interpret(worded, None, positive)
            pair = (
                f"Took {word!r} in {worded.name!r} to mean {yes!r} in {plain.name!r}."
            )
            return flags | others, word, (*remarks, *more, pair)
        advice += f", or give {option('positive')} the word that goes with {yes!r}"
    raise InputError(
        f"{columns[0].name!r} holds {listing(values[0])} but {columns[1].name!r} "
        f"holds {listing(values[1])}. {advice}."
    )


def _missing_values(columns: Sequence[_Column]) -> set[str]:
    """A word such as NA or - means "missing" only beside two classes."""
    signs = any("+" in column.spellings for column in columns)
    missing = NO_VALUE - {"-"} if signs else NO_VALUE
    classes = _sort_into_classes([column.without(missing) for column in columns])
    return missing if len(classes) >= 2 else NEVER_A_VALUE


def _as_written(spelling: str) -> str:
    return _BOOLEANS.get(spelling.casefold(), spelling)


def _in_any_case(spelling: str) -> str:
    return _as_written(spelling).casefold()


def _by_meaning(spelling: str) -> str:
    return _MEANINGS.get(spelling.casefold(), spelling.casefold())


_STRICT_TO_LOOSE = (_as_written, _in_any_case, _by_meaning)


def _sort_into_classes(columns: Sequence[Sequence[str]]) -> Classes:
    """Merge spellings no further than it takes to reach two classes."""
    folded = [set(map(str.casefold, column)) for column in columns]
    clash = any(pair <= column for pair in _NEVER_ALIKE for column in folded)
    spellings = list(dict.fromkeys(s for column in columns for s in column))
    for key in _STRICT_TO_LOOSE[:-1] if clash else _STRICT_TO_LOOSE:
        if len(classes := grouped(spellings, key)) <= 2:
            break
    return classes


def _check_binary(column: _Column, missing: set[str], *, is_prediction: bool) -> None:
    values = column.without(missing)
    classes = [first for first, *_ in _sort_into_classes([values])]
    is_many = len(classes) > 2 or len(column.spellings) == _MOST_SPELLINGS
    many_numbers = is_many and all(map(_WHOLE_NUMBER.fullmatch, values))
    if not values:
        raise InputError(f"{column.name!r} has no values: every row is blank.")
    if is_prediction and (many_numbers or any(map(_FRACTION.fullmatch, values))):
        raise InputError(
            f"{column.name!r} holds {listing(values[:4])}, which look like scores, but "
            "a prediction takes one of two values. Give the lowest positive score "
            f"with {option('threshold')}."
        )
    if is_many:
        raise InputError(
            f"{column.name!r} has more than two values: {listing(classes[:8])}. An "
            "audit of yes and no needs two classes: correct or merge the others, or "
            "audit them as several classes or as a regression. If one means "
            f"'not recorded', {_how_to_drop()}."
        )
    doubtful = [each for each in column.without(NEVER_A_VALUE) if each not in values]
    if len(classes) == 1 and doubtful:
        raise InputError(
            f"{column.name!r} holds only {classes[0]!r} and {listing(doubtful)}, which "
            "may be its other class. If so, write the classes the same way in both "
            f"columns. If not, {_how_to_drop()}."
        )


def _how_to_drop() -> str:
    return f"leave it blank, or read the file with {option('missing')}"


def _choose_positive(classes: Classes, positive: Any, column: str) -> list[str]:
    """Return the positive class's spellings. No row need be in that class."""
    names = [first for first, *_ in classes]
    meanings = list(map(_by_meaning, names))
    is_yes_or_no = sorted(meanings) in (["0"], ["1"], ["0", "1"])
    if positive is None and not is_yes_or_no:
        raise InputError(
            f"Which class of {column!r} is the positive one? Choose from "
            f"{listing(names)} with {option('positive')}."
        )
    name = "1" if positive is None else _tidy(positive)
    for key in _STRICT_TO_LOOSE:
        alike = [each for each in classes if key(name) in map(key, each)]
        if len(alike) == 1:
            return alike[0]
    if is_yes_or_no and _by_meaning(name) in ("0", "1"):
        return [name]
    raise InputError(
        f"The positive class {name!r} is not in {column!r}, which holds "
        f"{listing(names)}. Give one of those to {option('positive')}."
    )
