"""Random decisions that do not depend on who else is in the batch."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.util import hash_array
from scipy import sparse

from course_utils.tables.rows import as_frame


def row_keys(X: Any) -> np.ndarray:
    """Hash each row's values. The same values hash alike in any kind of table."""
    if sparse.issparse(X):
        cells = sparse.coo_array(X)
        keys = np.zeros(X.shape[0], np.uint64)
        np.add.at(keys, cells.row, _number_keys(cells.data, cells.col))
        return keys
    table = as_frame(X)
    keys = np.zeros(len(table), np.uint64)
    for place, (_, column) in enumerate(table.items()):
        if pd.api.types.is_numeric_dtype(column):
            values = _number_keys(column, place)
        else:
            values = hash_array(column.astype("str").to_numpy(object)) * np.uint64(
                2 * place + 1
            )
        keys += values * column.notna().to_numpy()
    return keys


def _number_keys(values: Any, places: Any) -> np.ndarray:
    """A zero adds nothing to a row's key, so that a sparse row need not list it."""
    values = np.asarray(values, float)
    return (values != 0) * hash_array(
        hash_array(values) + np.asarray(places, np.uint64)
    )


def uniform_draws(keys: np.ndarray, seed: int | None) -> np.ndarray:
    """Draw from [0, 1) for each key: under one seed, always the same for the same key.

    A key that comes up again in the batch gets a draw of its own each time.
    """
    turns = pd.Series(keys).groupby(keys).cumcount().to_numpy(np.uint64)
    salt = np.random.default_rng(seed).integers(2**63, dtype=np.uint64)
    return (hash_array(hash_array(keys + salt) + turns) >> np.uint64(11)) / 2**53
