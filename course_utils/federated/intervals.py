"""95% intervals for two kinds of luck: in who the users are, and in training."""

import pandas as pd
from scipy import stats

from course_utils.common.errors import InputError


def difference_of_means(
    values: pd.Series, groups: pd.Series, *, reference: str
) -> pd.DataFrame:
    """Return each group's mean minus the reference's, with Welch's interval."""
    by_group = dict(list(values.groupby(groups)))
    for name in {reference, *by_group}:
        if len(by_group.get(name, ())) < 2:
            raise InputError(
                f"The group {name!r} has fewer than two users. Check its spelling, "
                "or merge it with another."
            )
    base = by_group.pop(reference)
    rows = {
        name: [
            own.mean() - base.mean(),
            *stats.ttest_ind(own, base, equal_var=False).confidence_interval(),
        ]
        for name, own in by_group.items()
    }
    return pd.DataFrame(rows, index=["value", "low", "high"]).T


def over_seeds(results: pd.Series) -> pd.DataFrame:
    """Average over the index level "seed", with Student's interval.

    >>> index = pd.MultiIndex.from_product([["a"], range(3)], names=["run", "seed"])
    >>> over_seeds(pd.Series([0.1, 0.2, 0.3], index)).round(3).loc["a"].to_dict()
    {'value': 0.2, 'low': -0.048, 'high': 0.448}
    """
    others = [n for n, name in enumerate(results.index.names) if name != "seed"]
    if others:
        runs = results.groupby(level=others, sort=False)
    else:
        runs = results.groupby(lambda _: results.name or "mean")
    if "seed" not in results.index.names or runs.count().min() < 2:
        raise InputError('Give results from two or more seeds, indexed by "seed".')
    mean, margin = runs.mean(), stats.t.ppf(0.975, runs.count() - 1) * runs.sem()
    return pd.DataFrame({"value": mean, "low": mean - margin, "high": mean + margin})
