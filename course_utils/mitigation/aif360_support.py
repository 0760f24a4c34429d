"""Importing AIF360 without its side effects, and building its data sets."""

import logging
import pkgutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

GROUPS: dict[str, Any] = {
    "privileged_groups": [{"privileged": 1}],
    "unprivileged_groups": [{"privileged": 0}],
}


@contextmanager
def quiet_aif360() -> Iterator[None]:
    """Silence the warnings of an AIF360 import made inside this block.

    It logs a warning for each optional package that it lacks, and in doing so
    leaves a handler on the root logger. Its `LFR` is also mended for current SciPy.
    """
    root = logging.getLogger()
    handlers, disabled = root.handlers[:], root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(disabled)
        root.handlers[:] = handlers
        _mend_lfr()


def _mend_lfr() -> None:
    """Drop `disp`, which LFR passes to its optimiser and SciPy 1.18 removed."""
    if lfr := sys.modules.get("aif360.algorithms.preprocessing.lfr"):
        from scipy.optimize import fmin_l_bfgs_b

        def minimise(*arguments: Any, disp: object = None, **options: Any) -> Any:
            return fmin_l_bfgs_b(*arguments, **options)

        vars(lfr)["optim"] = SimpleNamespace(fmin_l_bfgs_b=minimise)


def algorithm(name: str, **options: Any) -> Any:
    """Quietly import and construct an AIF360 algorithm, like "preprocessing.LFR"."""
    with quiet_aif360():
        return pkgutil.resolve_name(f"aif360.algorithms.{name}")(**options)


def to_aif360(
    X: pd.DataFrame | None = None,
    y: ArrayLike | None = None,
    *,
    privileged: ArrayLike,
    scores: ArrayLike | None = None,
) -> Any:
    """Build a `BinaryLabelDataset`, with 1 as the favourable label.

    Parameters
    ----------
    X
        Numeric predictors with no missing value, if the method needs any.
    y
        Labels or decisions, 0 or 1. Leave it out for rows yet to be decided.
    privileged
        True for each row of the privileged group. It becomes the protected
        attribute, "privileged", which AIF360 also counts as the last feature.
    scores
        Each row's probability of label 1, for the post-processors.

    Examples
    --------
    >>> data = to_aif360(pd.DataFrame({"age": [30, 50]}), [0, 1], privileged=[1, 0])
    >>> data.feature_names, data.features.tolist()
    (['age', 'privileged'], [[30.0, 1.0], [50.0, 0.0]])
    """
    table = pd.DataFrame() if X is None else X.reset_index(drop=True)
    # AIF360 keeps names for its own columns, so these must not meet a predictor's.
    table = table.rename(columns={"privileged": "privileged_", "label": "label_"})
    table["privileged"] = np.asarray(privileged, dtype=float)
    table["label"] = 0.0 if y is None else np.asarray(y, dtype=float)
    # It also logs a warning when a batch holds one group only, which is allowed.
    with quiet_aif360():
        from aif360.datasets import BinaryLabelDataset

        dataset = BinaryLabelDataset(
            df=table,
            label_names=["label"],
            protected_attribute_names=["privileged"],
            privileged_protected_attributes=[np.array([1.0])],
            unprivileged_protected_attributes=[np.array([0.0])],
        )
    if scores is not None:
        dataset.scores = np.asarray(scores, dtype=float).reshape(-1, 1)
    return dataset
