"""A pipeline's steps before the model, as one affine map of a domain's columns."""

from numbers import Real as Number
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import preprocessing as steps
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline

from course_utils.common.errors import InputError
from course_utils.models import baseline
from course_utils.verify.domain import Category, Domain

Affine = tuple[np.ndarray, np.ndarray]  # weights (outputs × inputs), and bias


def model_input(model: Any, rows: pd.DataFrame) -> pd.DataFrame | np.ndarray:
    """Select the features that a model was fitted on, in its order."""
    named = model.steps if type(model) is Pipeline else [("model", model)]
    first = next(step for _, step in named if step not in (None, "passthrough"))
    names = getattr(first, "feature_names_in_", None)
    if names is None:
        if first.n_features_in_ != rows.shape[1]:
            raise InputError(
                f"The model takes {first.n_features_in_} features and the domain has "
                f"{rows.shape[1]}. List each one, in the model's order."
            )
        return rows.to_numpy()
    if missing := [name for name in names if name not in rows]:
        raise InputError(f"The model reads {missing[0]!r}. Add it to the domain.")
    return rows[list(names)]


def affine_map(model: Any, domain: Domain) -> Affine:
    """Return the pipeline's affine map, found by probing one feature at a time."""
    before = model[:-1] if type(model) is Pipeline and len(model) > 1 else None
    _require_affine(before)
    probes = np.tile(domain.low, (1 + len(domain.feature_of_column), 1))
    reach = np.ones(len(domain.feature_of_column))
    for feature, kind in enumerate(domain.kinds):
        (own,) = np.nonzero(domain.feature_of_column == feature)
        if isinstance(kind, Category):
            probes[1 + own, feature] = np.arange(len(own))
        else:
            reach[own] = max(kind.high - kind.low, 1)
            probes[1 + own, feature] += reach[own]
    rows = model_input(model, domain.frame(probes))
    try:
        out: Any = rows if before is None else before.transform(rows)
        values = np.asarray(out.toarray() if sparse.issparse(out) else out, dtype=float)
    except ValueError as error:
        raise InputError(
            f"The model cannot take this domain's rows ({error}). Each Category "
            "must pass through a OneHotEncoder that knows its options."
        ) from None
    weights = (values[1:] - values[0]).T / reach
    return weights, values[0] - weights @ domain.columns(probes[:1])[0]


def _require_affine(step: Any) -> None:
    kind = type(step)
    if kind is Pipeline:
        parts = [part for _, part in step.steps]
    elif kind in (ColumnTransformer, baseline.ColumnTransformer):
        parts = [part for _, part, columns in step.transformers_ if np.size(columns)]
    elif _is_affine(step):
        parts = []
    else:
        raise InputError(
            f"Cannot verify through this {kind.__name__}. A pipeline may hold scalers "
            "that do not clip, SimpleImputer for NaN, and OneHotEncoder for text."
        )
    for part in parts:
        _require_affine(part)


def _is_affine(step: Any) -> bool:
    kind = type(step)
    if kind is steps.OneHotEncoder:
        options = pd.Series(np.concatenate(step.categories_)).dropna()
        return not any(isinstance(option, Number) for option in options)
    if kind is SimpleImputer:
        return bool(pd.isna(step.missing_values))
    if kind is steps.FunctionTransformer:  # what a fitted "passthrough" becomes
        return step.func is None
    if kind in (steps.MinMaxScaler, steps.MaxAbsScaler):
        return not step.clip
    scalers = (steps.StandardScaler, steps.RobustScaler)
    return kind in scalers or step in (None, "passthrough", "drop")
