"""The columns that a caller passes, as Series whose rows line up."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError


def line_up(
    sensitive_features: Any, **arguments: Any
) -> tuple[dict[str, pd.Series], list[pd.Series]]:
    """Return the arguments by keyword, and the attributes, as columns of one length."""
    attributes = _attribute_columns(sensitive_features)
    data = {name: _as_column(values, name) for name, values in arguments.items()}
    groups = [_as_column(each, name).rename(name) for name, each in attributes.items()]
    _check_same_length([*data.values(), *groups])
    _check_same_order([*arguments.values(), *attributes.values()])
    return data, groups


def _as_column(values: Any, name: str) -> pd.Series:
    """Return one value per row, under its own name or else under `name`."""
    if isinstance(values, pd.Series):
        return values.rename(name if values.name is None else str(values.name))
    shape = getattr(values, "shape", None)
    if shape is not None and len(shape) == 2 and shape[1] == 1:
        return _as_column(pd.DataFrame(values).iloc[:, 0].rename(name), name)
    if not pd.api.types.is_list_like(values) or (shape and len(shape) != 1):
        given = f"an array of shape {shape}" if shape else repr(values)
        raise InputError(f"{name} must hold one value per row, but it is {given}.")
    return pd.Series(values, name=name, copy=False)


def _attribute_columns(sensitive_features: Any) -> dict[str, Any]:
    """Name each sensitive attribute. One without a name is called "group"."""
    if isinstance(sensitive_features, pd.DataFrame | Mapping):
        named = [(str(name), values) for name, values in sensitive_features.items()]
        if not named or len(dict(named)) < len(named):
            raise InputError(
                "sensitive_features needs one or more columns, each with its own name."
            )
        return dict(named)
    if getattr(sensitive_features, "ndim", 1) == 2:
        table = np.asarray(sensitive_features).T
        if len(table) > 1:
            return {f"group {i}": values for i, values in enumerate(table, start=1)}
    name = getattr(sensitive_features, "name", None)
    return {"group" if name is None else str(name): sensitive_features}


def _check_same_order(arguments: Iterable[Any]) -> None:
    """Refuse pandas objects that hold the same rows in different orders."""
    indexes = [each.index for each in arguments if isinstance(each, pd.Series)]
    for first, second in itertools.combinations(indexes, 2):
        if not first.equals(second) and _is_reordering(first, second):
            raise InputError(
                "The columns have the same index in different orders, so it is "
                "unclear which rows belong together. Align them with .loc[index], "
                "or pass .to_numpy() to match them by position."
            )


def _is_reordering(first: pd.Index, second: pd.Index) -> bool:
    return len(first) == len(second) and bool(first.isin(second).all())


def _check_same_length(columns: Sequence[pd.Series]) -> None:
    if len({len(column) for column in columns}) > 1:
        lengths = ", ".join(f"{each.name} has {len(each):,}" for each in columns)
        raise InputError(f"The columns must have the same number of rows: {lengths}.")
    if columns[0].empty:
        raise InputError("There are no rows to audit.")


def as_numbers(column: pd.Series) -> NDArray[np.float64]:
    """Return floats, with NaN for a missing value."""
    try:
        return column.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"{column.name!r} must hold numbers: {error}.") from None


def as_weights(column: pd.Series) -> NDArray[np.float64]:
    weights = as_numbers(column)
    unusable = weights[~(np.isfinite(weights) & (weights >= 0))]
    if unusable.size:
        raise InputError(
            f"Every weight must be a number, zero or more, but {column.name!r} "
            f"holds {unusable[0]}."
        )
    if not weights.any():
        raise InputError(f"Every weight in {column.name!r} is zero.")
    return weights


def as_people(column: pd.Series) -> NDArray[np.intp]:
    """Number the people. A row with no id counts as a person of its own."""
    people, known = pd.factorize(column)
    anonymous = people < 0
    people[anonymous] = len(known) + np.arange(anonymous.sum())
    return people
