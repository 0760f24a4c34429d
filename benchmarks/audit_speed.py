"""CPU time of an audit with intervals, beside Fairlearn and beside bare counting."""

import time
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from fairlearn import metrics
from sklearn.metrics import (
    mean_absolute_error,
    precision_score,
    root_mean_squared_error,
)

from course_utils.audit import audit, audit_regression

GROUPS = ["north", "south", "east", "west", "centre", "islands"]
METRICS = {
    "selection_rate": metrics.selection_rate,
    "tpr": metrics.true_positive_rate,
    "fpr": metrics.false_positive_rate,
    "ppv": precision_score,
}


def synthetic(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    y, pred = rng.integers(2, size=(2, rows))
    return pd.DataFrame({"y": y, "pred": pred, "group": rng.choice(GROUPS, rows)})


def ours(data: pd.DataFrame) -> object:
    result = audit(data.y, data.pred, sensitive_features=data.group)
    return result.by_group, result.gaps


def metric_frame(data: pd.DataFrame) -> object:
    return metrics.MetricFrame(
        metrics=METRICS,
        y_true=data.y,
        y_pred=data.pred,
        sensitive_features=data.group,
    )


def bare_counting(data: pd.DataFrame) -> object:
    codes, _ = pd.factorize(data.group)
    return np.bincount(4 * codes + 2 * data.y.to_numpy() + data.pred.to_numpy())


def our_regression(data: pd.DataFrame) -> object:
    result = audit_regression(data.y, data.pred, sensitive_features=data.group)
    return result.by_group, result.gaps


def regression_frame(data: pd.DataFrame) -> object:
    measures = {
        "mean_prediction": metrics.mean_prediction,
        "mean_error": lambda y, pred: np.mean(pred - y),
        "mae": mean_absolute_error,
        "rmse": root_mean_squared_error,
    }
    return metrics.MetricFrame(
        metrics=measures, y_true=data.y, y_pred=data.pred, sensitive_features=data.group
    )


def bare_sums(data: pd.DataFrame) -> object:
    """The four measures' sums, with no interval."""
    codes, _ = pd.factorize(data.group)
    predicted = data.pred.to_numpy()
    errors = predicted - data.y.to_numpy()
    columns = (None, predicted, errors, np.abs(errors), errors**2)
    return [np.bincount(codes, column) for column in columns]


def seconds(work: Callable[[], object], repeats: int = 15) -> float:
    """The median CPU time of several runs."""
    times = timeit.repeat(work, timer=time.process_time, number=1, repeat=repeats)
    return float(np.median(times))


def compare(case: str, data: pd.DataFrame, *tools: Callable[..., object]) -> None:
    own, peer, bare = (partial(tool, data) for tool in tools)
    audited, plain, floor = seconds(own), seconds(peer, 1), seconds(bare)
    print(f"1,000,000 rows, {case}: audit {audited * 1000:.1f} ms")
    print(f"  plain MetricFrame: {plain:.2f} s, {plain / audited:.0f} times the audit")
    print(
        f"  factorize and bincount: {floor * 1000:.1f} ms; the audit takes "
        f"{audited / floor:.1f} times that"
    )


def main() -> None:
    audited = seconds(partial(ours, synthetic(100_000)))
    print(f"100,000 rows: audit {audited * 1000:.1f} ms")

    text = synthetic(1_000_000)
    noise = np.random.default_rng(0).normal(size=(2, len(text)))
    amounts = text.assign(y=noise[0], pred=noise.sum(axis=0))
    for task, rows, tools in (
        ("decisions", text, (ours, metric_frame, bare_counting)),
        ("regression", amounts, (our_regression, regression_frame, bare_sums)),
    ):
        numbered = rows.assign(group=pd.factorize(rows.group)[0])
        compare(f"{task}, groups as text", rows, *tools)
        compare(f"{task}, groups as integers", numbered, *tools)


if __name__ == "__main__":
    main()
