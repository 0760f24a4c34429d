"""How often each task's 95% intervals hold the true gap, and how wide they are.

A large table stands in for a population, or for rankings many draws do. Errors are
skewed. In each setting the first group is treated like the rest, or worse.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_utils.audit import (
    Audit,
    audit,
    audit_classes,
    audit_ranking,
    audit_regression,
)

TRIALS = 400
SIZES = {
    "2 × 30": [30, 30],
    "30, 1000": [30, 1000],
    "2 × 500": [500, 500],
    "6 of 30 or 300": [30, 300] * 3,
    "20 × 30": [30] * 20,
}
ERRORS: dict[str, Callable[[np.random.Generator, int], np.ndarray]] = {
    "exponential": lambda rng, n: rng.exponential(size=n) - 1,
    "lognormal 0.75": lambda rng, n: rng.lognormal(0, 0.75, n) - 1.325,
    "lognormal 1": lambda rng, n: rng.lognormal(0, 1, n) - 1.649,
}
Draw = Callable[..., Audit]


def regression(errors: str) -> Draw:
    def draw(rng: np.random.Generator, groups: np.ndarray, push: np.ndarray) -> Audit:
        y = rng.normal(size=len(groups))
        predicted = y + ERRORS[errors](rng, len(y)) * (1 + push) + 0.3 * push
        return audit_regression(y, predicted, sensitive_features=groups)

    return draw


def classes(rng: np.random.Generator, groups: np.ndarray, push: np.ndarray) -> Audit:
    y = rng.choice(3, len(groups), p=[0.6, 0.3, 0.1])
    predicted = np.where(rng.random(len(y)) < 0.2 + 0.2 * push, rng.permutation(y), y)
    return audit_classes(y, predicted, sensitive_features=groups).classes["1"]


def ranking(length: int | None) -> Draw:
    """One list, or many whose own tastes for the first group differ."""

    def draw(rng: np.random.Generator, groups: np.ndarray, push: np.ndarray) -> Audit:
        lists = rng.permutation(len(groups)) // (length or len(groups))
        taste = rng.normal(size=len(groups))[lists] * (groups == 0) * bool(length)
        scores = rng.normal(push) + taste
        top = 2 if length else len(groups) // 5
        return audit_ranking(scores, sensitive_features=groups, query=lists, top=top)

    return draw


def clustered(strength: float, task: str) -> Draw:
    """60 clusters, which move the first group one way and the rest the other."""

    def draw(rng: np.random.Generator, groups: np.ndarray, push: np.ndarray) -> Audit:
        person = rng.integers(60, size=len(groups))
        effect = strength * rng.normal(size=60)[person] * np.where(groups == 0, 1, -1)
        given: dict[str, Any] = {"sensitive_features": groups, "person": person}
        scores = rng.normal(0.5 * push) + effect
        if task == "regression":
            return audit_regression(None, scores, **given)
        return audit(None, scores > 1, **given)

    return draw


def paired(rng: np.random.Generator, groups: np.ndarray, push: np.ndarray) -> Audit:
    y = rng.normal(size=len(groups))
    old = y + rng.normal(0.5 * push)
    new = old + rng.normal(0.3 * push, 0.3)
    return audit(y > 0, new, against=old, threshold=0, sensitive_features=groups)


TASKS: dict[str, Draw] = {
    **{f"regression, {errors}": regression(errors) for errors in ERRORS},
    "several classes": classes,
    "one list": ranking(None),
    "lists of 5": ranking(5),
    "clusters, decisions": clustered(1, "binary"),
    "clusters, regression": clustered(1, "regression"),
}


def estimates(result: Audit) -> dict[str, np.ndarray]:
    return {
        name: one.value for name, one in result.comparisons["group"].samples.items()
    }


def true_gaps(results: Sequence[Audit], draw: Draw, setting: Any) -> dict[str, float]:
    """The first group against the others, which are alike by design."""
    rng = np.random.default_rng(1)
    groups, push = setting
    if results[0].task.name == "ranking" or "person" in results[0].source:
        # These depend on the sample's size, so their truth is a mean over samples.
        many = [*results, *(draw(rng, groups, push) for _ in range(TRIALS))]
    else:
        groups = np.repeat([0, 1], 1_000_000)
        many = [draw(rng, groups, push[0] * (groups == 0))]
    found = list(map(estimates, many))
    mean = {name: np.nanmean([one[name] for one in found], axis=0) for name in found[0]}
    apart = {name: abs(own[0] - own[1:].mean()) for name, own in mean.items()}
    return {
        gap: max(apart[m] for m in own) for gap, own in results[0].task.gaps.items()
    }


def settings() -> Iterator[tuple[str, tuple[np.ndarray, np.ndarray]]]:
    for (name, sizes), worse in itertools.product(SIZES.items(), (0, 1)):
        groups = np.repeat(range(len(sizes)), sizes)
        yield name, (groups, worse * (groups == 0))


def coverage(draw: Draw) -> Iterator[dict[str, Any]]:
    for name, setting in settings():
        rng = np.random.default_rng(0)
        results = [draw(rng, *setting) for _ in range(TRIALS)]
        for gap, truth in true_gaps(results, draw, setting).items():
            found = pd.DataFrame(
                [vars(r.comparisons["group"].gaps[gap]) for r in results]
            )
            found = found.dropna(subset="value")
            covered = ((found["low"] <= truth) & (truth <= found["high"])).mean()
            row = {"gap": gap, "groups": name, "covered": covered}
            if name == "2 × 500" and len(results[0].task.gaps[gap]) == 1:
                row["width"] = relative_width(results, results[0].task.gaps[gap][0])
            yield row


def relative_width(results: Sequence[Audit], measure: str) -> float:
    """The signed difference's interval, over that of the normal approximation."""
    own = [result.comparisons["group"] for result in results]
    ours = [np.ptp(one.differences[measure].at(1)[1:]) for one in own]
    samples = [one.samples[measure] for one in own]
    signed = np.std([sample.value[0] - sample.value[1] for sample in samples])
    plug_in = np.mean([np.sqrt((s.spread / s.size).sum()) for s in samples])
    return float(
        np.mean(ours) / 3.92 / (plug_in if samples[0].clusters is None else signed)
    )


def paired_coverage() -> Iterator[dict[str, Any]]:
    for name, (groups, push) in settings():
        rng, everyone = np.random.default_rng(0), np.repeat([0, 1], 1_000_000)
        truth = paired(rng, everyone, push[0] * (everyone == 0)).gaps["change"]
        changes = [
            paired(rng, groups, push).comparisons["group"].changes
            for _ in range(TRIALS)
        ]
        for (_, gap), change in truth.items():
            _, low, high = np.array([one[gap] for one in changes]).T
            covered = ((low <= change) & (change <= high))[~np.isnan(low)].mean()
            yield {"gap": gap, "groups": name, "covered": covered}


def cost_of_noise_clusters() -> pd.Series:
    """The width with 60 random clusters, over that with none, on 5,000 rows."""
    rng, ratios = np.random.default_rng(0), []
    for _ in range(TRIALS):
        groups, y = rng.integers(2, size=5000), rng.normal(size=5000)
        scores, person = y + rng.normal(0.4 * groups), rng.integers(60, size=5000)
        gaps = [
            audit(y > 0, scores > 0, sensitive_features=groups, person=ids).gaps
            for ids in (person, None)
        ]
        widths = [(one["high"] - one["low"]).iloc[0] for one in gaps]
        ratios.append(widths[0] / widths[1])
    return pd.Series(ratios).agg(["mean", "max"])


def main() -> None:
    tasks = {name: coverage(draw) for name, draw in TASKS.items()}
    for name, rows in (tasks | {"change from an old model": paired_coverage()}).items():
        table = pd.DataFrame(rows).reindex(
            columns=["gap", "groups", "covered", "width"]
        )
        by_gap = table.groupby("gap", sort=False)
        lowest = table.loc[by_gap["covered"].idxmin()].set_index("gap")
        lowest["width"] = by_gap["width"].max()
        print(name, lowest.round(3).to_string(), "", sep="\n", flush=True)
    print("Clusters that are noise:", cost_of_noise_clusters().round(2).to_dict())


if __name__ == "__main__":
    main()
