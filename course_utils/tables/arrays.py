"""Array-likes as aligned pandas columns, for the audit and for every method."""

import itertools
from collections.abc import Iterator, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError

_LARGEST = 1e40  # whose sixth power, for the skewness of squares, is still a float


def line_up(
    sensitive_features: Any, **arguments: Any
) -> tuple[dict[str, pd.Series], list[pd.Series]]:
    """Return the arguments by keyword, and the attributes, as columns of one length."""
    if isinstance(sensitive_features, list) and set(map(type, sensitive_features)) == {
        tuple
    }:
        # To an audit, the pairs from `zip(sex, race)` are the groups of one attribute.
        sensitive_features = np.fromiter(sensitive_features, object)
    data = {name: as_column(values, name) for name, values in arguments.items()}
    table = as_table(sensitive_features, "sensitive_features")
    if isinstance(table.columns, pd.RangeIndex) and not hasattr(
        sensitive_features, "columns"
    ):
        numbered = [f"group {i + 1}" for i in table.columns]
        table.columns = numbered if len(numbered) > 1 else ["group"]
    groups = [column.rename(str(name)) for name, column in table.items()]
    _check_same_length({each.name: len(each) for each in [*data.values(), *groups]})
    if groups[0].empty:
        raise InputError("There are no rows to audit.")
    check_same_order(arguments | {"sensitive_features": sensitive_features})
    return data, groups


def as_column(values: Any, name: str) -> pd.Series:
    """Return one value per row, under its own name or else under `name`."""
    table = as_table(pd.Series(values) if isinstance(values, Mapping) else values, name)
    if table.shape[1] != 1:
        raise InputError(
            f"{name} must hold one value per row, but it has the shape {table.shape}."
        )
    (own,) = table.columns
    return table[own].rename(own if isinstance(own, str) else name)


def as_table(values: Any, name: str) -> pd.DataFrame:
    """Return a column or table of any common kind as a DataFrame, indexed from 0.

    Columns that had no names are numbered.
    """
    values = _from_other_library(values)
    if isinstance(values, Mapping):
        check_aligned(**{f"{name}[{key!r}]": values[key] for key in values})
        values = {key: as_column(values[key], f"{name}[{key!r}]") for key in values}
    elif hasattr(values, "toarray"):
        values = values.toarray()
    elif hasattr(values, "__array__") and not hasattr(values, "isna"):
        values = np.asanyarray(values)
    shape = getattr(values, "shape", (0,))
    if not pd.api.types.is_list_like(values, allow_sets=False) or len(shape) > 2:
        given = f"an array of shape {shape}" if len(shape) > 2 else f"{values!r:.60}"
        raise InputError(f"{name} must hold a value for each row, but it is {given}.")
    table = pd.DataFrame(_checked_rows(values, name), copy=False)
    if not table.shape[1] or table.columns.map(str).has_duplicates:
        raise InputError(f"{name} needs one or more columns, each with its own name.")
    return table.reset_index(drop=True)


def _from_other_library(values: Any) -> Any:
    """Polars, Arrow and their like, as pandas. Anything else is returned as it is."""
    if isinstance(values, pd.Series | pd.DataFrame | np.ndarray | list | dict):
        return values
    import narwhals.stable.v2 as nw

    known = nw.from_native(values, allow_series=True, pass_through=True)
    if isinstance(known, nw.Series):
        return known.to_pandas().rename(known.name or None)
    if isinstance(known, nw.DataFrame | nw.LazyFrame):
        return known.lazy().collect().to_pandas()
    return list(values) if isinstance(values, Iterator) else values


def _checked_rows(values: Any, name: str) -> Any:
    """Refuse a list of rows of different lengths, which pandas would pad in silence."""
    if not isinstance(values, list | tuple):
        return values
    is_nested = values and isinstance(values[0], list | tuple | np.ndarray)
    if is_nested and len(widths := set(map(np.size, values))) > 1:
        raise InputError(
            f"The rows of {name} have from {min(widths)} to {max(widths)} values. "
            "Give each the same number, with None for one that is missing."
        )
    return list(values) or pd.Series(dtype=object)


def check_aligned(**parts: Any) -> None:
    """Refuse parts of different lengths, or pandas objects in different orders."""
    _check_same_length({name: rows_in(part, name) for name, part in parts.items()})
    check_same_order(parts)


def rows_in(values: Any, name: str) -> int:
    if shape := getattr(values, "shape", None):
        return int(shape[0])
    if isinstance(values, str | Set) or not hasattr(values, "__len__"):
        raise InputError(
            f"{name} is {values!r:.60}. Pass its values, one for each row."
        )
    return len(as_table(values, name) if isinstance(values, Mapping) else values)


def _check_same_length(lengths: Mapping[Any, int]) -> None:
    if len(set(lengths.values())) > 1:
        sizes = ", ".join(f"{name} has {rows:,}" for name, rows in lengths.items())
        raise InputError(f"The columns must have the same number of rows: {sizes}.")


def check_same_order(parts: Mapping[str, Any]) -> None:
    pairs = itertools.combinations(_indexes(parts), 2)
    for (first, a), (second, b) in pairs:
        if _disagree(a, b):
            raise InputError(
                f"{first} and {second} have the same index in different orders, so it "
                "is unclear which rows belong together. Align them with .loc[index], "
                "or pass .to_numpy() to match them by position."
            )


def _indexes(parts: Mapping[Any, Any]) -> Iterator[tuple[Any, pd.Index]]:
    for name, part in parts.items():
        if isinstance(part, pd.Series | pd.DataFrame):
            yield name, part.index
        elif isinstance(part, Mapping):
            yield from _indexes(part)


def _disagree(a: pd.Index, b: pd.Index) -> bool:
    """Whether two indexes put the same rows in different places."""
    if a.nlevels != b.nlevels or a.equals(b):
        return False
    shared = a.isin(b)
    if shared.all() and b.isin(a).all():
        return True
    # An index that only counts rows, or repeats itself, does not say who a row is.
    counting = pd.RangeIndex(len(a))
    if any(one.equals(counting) or one.has_duplicates for one in (a, b)):
        return False
    return not a[shared].equals(b[shared])


def as_numbers(column: pd.Series) -> NDArray[np.float64]:
    """Return floats, with NaN for a missing value."""
    try:
        return column.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"{column.name!r} must hold numbers: {error}.") from None


def as_finite(column: pd.Series) -> NDArray[np.float64]:
    """Return amounts that can be averaged, with NaN for a missing one."""
    numbers = as_numbers(column)
    if column.dtype.kind in "mM" or (np.abs(numbers) > _LARGEST).any():
        raise InputError(
            f"{column.name!r} holds a date, or a number that is infinite or over "
            f"{_LARGEST:g}. Correct it, or leave it blank."
        )
    return numbers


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
