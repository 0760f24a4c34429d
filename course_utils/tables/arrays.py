"""Array-like arguments as aligned Series of numbers, weights or ids."""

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
    _check_same_length([(each.name, len(each)) for each in [*data.values(), *groups]])
    if groups[0].empty:
        raise InputError("There are no rows to audit.")
    _check_same_order([*arguments.items(), *attributes.items()])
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
    """Return the sensitive attributes by name. An unnamed one is called "group"."""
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


def check_aligned(**parts: Any) -> None:
    """Refuse parts of different lengths, or pandas objects in different orders."""
    for name, part in parts.items():
        if part is None or isinstance(part, str):
            raise InputError(f"{name} is {part!r}. Pass its values, one for each row.")
    _check_same_length([(name, len(part)) for name, part in parts.items()])
    _check_same_order(parts.items())


def _check_same_length(lengths: Sequence[tuple[object, int]]) -> None:
    if len({rows for _, rows in lengths}) > 1:
        sizes = ", ".join(f"{name} has {rows:,}" for name, rows in lengths)
        raise InputError(f"The columns must have the same number of rows: {sizes}.")


def _check_same_order(parts: Iterable[tuple[str, Any]]) -> None:
    indexed = [part for part in parts if isinstance(part[1], pd.Series | pd.DataFrame)]
    for (first, a), (second, b) in itertools.combinations(indexed, 2):
        if not a.index.equals(b.index) and a.index.isin(b.index).all():
            raise InputError(
                f"{first} and {second} have the same index in different orders, so it "
                "is unclear which rows belong together. Align them with .loc[index], "
                "or pass .to_numpy() to match them by position."
            )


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
    """Return an integer code per person. A row with no id is a person of its own."""
    people, known = pd.factorize(column)
    anonymous = people < 0
    people[anonymous] = len(known) + np.arange(anonymous.sum())
    return people
