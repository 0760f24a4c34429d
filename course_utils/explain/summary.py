"""From the rows that `score` returns to averages with 95% intervals."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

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
SENTENCE = ["sentence_id", "form"]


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
    """Average each column, with an interval for the luck of sentences and of seeds.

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
    found = long.groupby(levels, sort=False).apply(_mean_with_interval)
    columns = {end: found.xs(end, level=-1) for end in ("value", "low", "high")}
    return np.exp(pd.DataFrame(columns)) if geometric else pd.DataFrame(columns)


def _mean_with_interval(values: pd.Series) -> pd.Series:
    mean = values.mean()
    # How far each sentence, and each seed, pulls the mean.
    sentences, seeds = (
        (values - mean).groupby(level).sum() / len(values)
        for level in ("sentence_id", "seed")
    )
    sources = [sentences, seeds] if len(seeds) > 1 else [sentences]
    margin = np.nan
    if len(sentences) > 1:
        variances = np.array([len(pulls) * pulls.var() for pulls in sources])
        freedom = np.array([len(pulls) - 1 for pulls in sources])
        margin = total = variances.sum()
        if total > 0:
            welch = 1 / ((variances / total) ** 2 / freedom).sum()
            margin = stats.t.ppf(0.975, welch) * np.sqrt(total)
    low, high = mean - margin, mean + margin
    if margin == 0 and mean in (0, 1):
        # Right every time shows no spread, which is not the same as being sure.
        exact = stats.binomtest(int(mean) * len(sentences), len(sentences))
        low, high = exact.proportion_ci()
    return pd.Series({"value": mean, "low": low, "high": high})
