"""CPU time of an audit with intervals, beside Fairlearn and beside bare counting."""

import time
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from fairlearn import metrics
from sklearn.metrics import precision_score

from course_utils.audit import audit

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


def seconds(work: Callable[[], object], repeats: int = 15) -> float:
    """The median CPU time of several runs."""
    times = timeit.repeat(work, timer=time.process_time, number=1, repeat=repeats)
    return float(np.median(times))


def main() -> None:
    audited = seconds(partial(ours, synthetic(100_000)))
    print(f"100,000 rows: audit {audited * 1000:.1f} ms")

    text = synthetic(1_000_000)
    numbered = text.assign(group=pd.factorize(text.group)[0])
    for kind, data in {"text": text, "integers": numbered}.items():
        audited = seconds(partial(ours, data))
        plain = seconds(partial(metric_frame, data), 1)
        floor = seconds(partial(bare_counting, data))
        print(f"1,000,000 rows, groups as {kind}: audit {audited * 1000:.1f} ms")
        print(
            f"  plain MetricFrame: {plain:.1f} s, {plain / audited:.0f} times the audit"
        )
        print(
            f"  factorize and bincount: {floor * 1000:.1f} ms; the audit takes "
            f"{audited / floor:.1f} times that"
        )


if __name__ == "__main__":
    main()
