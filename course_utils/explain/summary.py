"""Averages, with 95% intervals, of the rows that `score` returns."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from course_utils.audit.intervals.means import clustered_mean
from course_utils.common.errors import InputError
from course_utils.explain.regimes import ZERO_SHOT

METHODS = (
    "Saliency",
    "Input×Gradient",
    "DeepLift",
    "Guided Backprop",
    "Integrated Gradients",
    "LIME",
    "Kernel SHAP",
    "Gradient SHAP",
)
RANDOM, PATTERN = "Uniform random", "Pattern Variant"


def when_correct(results: pd.DataFrame) -> pd.DataFrame:
    """Keep the Mass Accuracies of the rows that were explained and classified right."""
    scored = results.columns.intersection([RANDOM, *METHODS, PATTERN])
    return results.loc[results["correct"], scored].dropna(how="all")


def relative_mass_accuracy(results: pd.DataFrame) -> pd.DataFrame:
    """Divide each of `when_correct` by the zero-shot model's, for the same row.

    The zero-shot model need not have classified the row right: a small one gives
    nearly every row the same class. A ratio to 0 is undefined.
    """
    is_zero_shot = results.index.get_level_values("model") == ZERO_SHOT
    if not is_zero_shot.any():
        raise InputError(
            f"Relative Mass Accuracy is relative to the {ZERO_SHOT!r} model. "
            "Score that one too."
        )
    own = when_correct(results[~is_zero_shot])
    own = own[own.columns.intersection(METHODS)]
    row = [level for level in own.index.names if level not in ("model", "seed")]
    reference = results.loc[is_zero_shot, own.columns].groupby(row).mean()
    paired = reference.reindex(own.index.droplevel(["model", "seed"])).to_numpy()
    return own / np.where(paired > 0, paired, np.nan)


def intervals(
    values: pd.DataFrame | pd.Series,
    by: str | Sequence[str] = (),
    *,
    geometric: bool = False,
) -> pd.DataFrame:
    """Average each column, with an interval for variation over sentences and seeds.

    The two sources' variances are added, with Welch's degrees of freedom. A
    sentence's forms count as one draw. With one seed, only sentences are covered.
    A share that is always 0 or always 1 gets Clopper and Pearson's interval.

    Parameters
    ----------
    values
        Indexed by `sentence_id` and `seed`, among other levels. NaN is left out.
    by
        Index levels to keep apart, such as "model" or "form".
    geometric
        Average logarithms, as suits ratios. Zeros are then left out.
    """
    table = pd.DataFrame(values).astype(float)
    table = np.log(table.where(table > 0)) if geometric else table
    long = table.rename_axis(columns="measure").stack().dropna()
    levels = [by] if isinstance(by, str) else list(by)
    if isinstance(values, pd.DataFrame) or not levels:
        levels.append("measure")
    found = long.groupby(levels, sort=False).apply(clustered_mean, "sentence_id")
    means = pd.DataFrame(found.to_list(), found.index, dtype=float)
    return np.exp(means) if geometric else means
