"""Columns of text, alike under pandas 3 and under pandas 2, which Colab has."""

import pandas as pd


def as_text(column: pd.Series) -> pd.Series:
    """A missing value stays missing, where pandas 2 would write "nan".

    >>> as_text(pd.Series([1, None], dtype=object)).tolist()
    ['1', nan]
    """
    return column.astype("str").where(column.notna())


def is_text(column: pd.Series) -> bool:
    """pandas 2 has no dtype for text, and keeps it among other objects."""
    if pd.api.types.is_object_dtype(column):
        return pd.api.types.infer_dtype(column, skipna=True) == "string"
    return isinstance(column.dtype, pd.StringDtype)
