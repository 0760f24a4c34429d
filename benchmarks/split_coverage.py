"""How often the 95% intervals of `compare` hold the truth.

A large table stands in for a population. Each trial compares two methods on a sample
of it. The truth is what those methods, trained on samples of that size, do on average
to everyone.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from course_utils.audit import audit
from course_utils.audit.rates import DEFINITIONS
from course_utils.datasets import load_adult
from course_utils.mitigation import compare
from course_utils.models import preprocessor

ROWS, SPLITS, TRIALS = 2_000, 10, 200
METHODS = {
    "baseline": LogisticRegression(solver="newton-cholesky"),
    "balanced": LogisticRegression(solver="newton-cholesky", class_weight="balanced"),
}
GAPS = ["demographic_parity", "equal_opportunity", "equalized_odds"]

Population = tuple[np.ndarray, np.ndarray, np.ndarray]


def adult() -> Population:
    data = load_adult()
    X = preprocessor().fit_transform(data.X).to_numpy()
    return X, data.y.to_numpy(), data.sensitive["sex"].to_numpy()


def simulated() -> Population:
    """The hard case: the model sees the group, so it copies its sample's gap."""
    rng = np.random.default_rng(0)
    group, X = rng.integers(2, size=50_000), rng.normal(size=(50_000, 4))
    X[:, 0] += group
    y = X[:, 0] + X[:, 1] + rng.logistic(size=len(X)) > 1
    return np.column_stack([X, group]), y.astype(int), group


def true_values(model: LogisticRegression, population: Population) -> pd.Series:
    X, y, groups = population
    accuracies, rates = [], []
    for seed in range(TRIALS):
        rows = np.random.default_rng([1, seed]).integers(len(y), size=int(0.7 * ROWS))
        decisions = model.fit(X[rows], y[rows]).predict(X)
        accuracies.append(np.mean(decisions == y))
        rates.append(audit(y, decisions, sensitive_features=groups).by_group)
    mean = pd.concat(rates).groupby("group").mean()
    gaps = {gap: max(np.ptp(mean[rate]) for rate in DEFINITIONS[gap]) for gap in GAPS}
    return pd.Series({"accuracy": np.mean(accuracies), **gaps})


def trials(population: Population) -> Iterator[tuple[str, str, float, float, float]]:
    before, after = (true_values(model, population) for model in METHODS.values())
    for seed in range(TRIALS):
        rows = np.random.default_rng([0, seed]).integers(len(population[1]), size=ROWS)
        X, y, groups = (part[rows] for part in population)
        # Drawn with replacement, so a row's copies count as one person.
        result = compare(
            METHODS, X, y, sensitive_features=groups, person=rows, splits=SPLITS
        )
        for metric in before.index:
            own, other = (row for _, row in result.estimates(metric).iterrows())
            change = after[metric] - before[metric]
            yield metric, "value", own.low, before[metric], own.high
            yield metric, "change", other.change_low, change, other.change_high


def main() -> None:
    for population in (adult, simulated):
        columns = ["metric", "of", "low", "truth", "high"]
        table = pd.DataFrame(trials(population()), columns=columns)
        table["covered"] = table["truth"].between(table["low"], table["high"])
        table["width"] = table["high"] - table["low"]
        means = table.groupby(["metric", "of"])[["truth", "covered", "width"]].mean()
        print(population.__name__, means.round(3), sep="\n", flush=True)


if __name__ == "__main__":
    main()
