"""Fitting and measuring one method on one split."""

import inspect
import time
import warnings
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np
from sklearn.base import clone

from course_utils.audit import audit
from course_utils.audit.rates import RATES
from course_utils.common.errors import InputError
from course_utils.common.seeding import global_seed
from course_utils.mitigation.mitigator import Mitigator
from course_utils.mitigation.splits import Split
from course_utils.tables.rows import Rows, check_known, group_names

SCORES = ("accuracy", "balanced_accuracy", "f1", "precision", "recall", "fit_seconds")


class Measure(NamedTuple):
    """The key of a result. An overall score has no attribute, and a gap no group."""

    metric: str
    attribute: str = ""
    group: str = ""


class Trial(NamedTuple):
    outcome: Literal["ok", "one class", "failed"]
    message: str
    values: dict[Measure, float]


def run_trial(method: Any, rows: Rows, split: Split) -> Trial:
    """Return the measures, or a failed trial if the method raises an exception."""
    test = rows.take(split.test)
    with warnings.catch_warnings(record=True) as caught, global_seed(split.seed):
        warnings.simplefilter("always")
        for only_for_developers in (DeprecationWarning, PendingDeprecationWarning):
            warnings.simplefilter("ignore", only_for_developers)
        try:
            model = _seeded(method, split.seed)
            start = time.perf_counter()
            _fit(model, rows, split)
            seconds = time.perf_counter() - start
            decisions = _predict(model, test, split.seed)
        except Exception as error:
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            return Trial("failed", f"{kind}{_first_line(error)}", {})
    return Trial(
        outcome="ok" if decisions.min() < decisions.max() else "one class",
        message=_first_line(caught[0].message) if caught else "",
        values=_measure(test, decisions) | {Measure("fit_seconds"): seconds},
    )


def _seeded(method: Any, seed: int) -> Any:
    """Copy a method, giving the seed to each `random_state` that was left unset."""
    model = clone(method, safe=False)
    if hasattr(model, "get_params"):
        unset = [
            name
            for name, value in model.get_params().items()
            if name.split("__")[-1] == "random_state" and value is None
        ]
        model.set_params(**dict.fromkeys(unset, seed))
    return model


def _fit(model: Any, rows: Rows, split: Split) -> None:
    options: dict[str, Any] = {}
    if _takes(model.fit, "validation") and split.validation.size:
        train = rows.take(split.train)
        options["validation"] = rows.take(split.validation)
    else:
        train = rows.take(np.union1d(split.train, split.validation))
    # Fairlearn's reductions take the groups through **kwargs.
    from_fairlearn = type(model).__module__.startswith("fairlearn.")
    if from_fairlearn or _takes(model.fit, "sensitive_features"):
        options["sensitive_features"] = train.sensitive_features
    if from_fairlearn:
        train.learnable_groups("training")  # for the checks, which Fairlearn skips
    if _takes(model.predict, "sensitive_features") and not isinstance(model, Mitigator):
        # ThresholdOptimizer would silently predict 0 for a group that it never saw.
        later = group_names(rows.take(split.test).sensitive_features)
        check_known(later, group_names(train.sensitive_features).dropna().unique())
    model.fit(train.X, train.y, **options)


def _predict(model: Any, test: Rows, seed: int) -> np.ndarray:
    offered = {"sensitive_features": test.sensitive_features, "random_state": seed}
    options = {name: offered[name] for name in offered if _takes(model.predict, name)}
    decisions = np.ravel(model.predict(test.X, **options))
    if len(decisions) != len(test.y) or not np.isin(decisions, [0, 1]).all():
        raise InputError(
            f"predict must return a 0 or 1 for each of {len(test.y):,} rows, and "
            f"returned {len(decisions):,} values, starting {decisions[:3].tolist()}."
        )
    return decisions.astype(int)


def _takes(function: Callable[..., Any], argument: str) -> bool:
    return argument in inspect.signature(function).parameters


def _first_line(problem: object) -> str:
    return str(problem).strip().partition("\n")[0]


def _measure(test: Rows, decisions: np.ndarray) -> dict[Measure, float]:
    tn, fp, fn, tp = np.bincount(2 * test.y + decisions, minlength=4)
    with np.errstate(invalid="ignore"):
        values = {
            Measure("accuracy"): (tp + tn) / len(decisions),
            Measure("balanced_accuracy"): (tp / (tp + fn) + tn / (tn + fp)) / 2,
            Measure("f1"): 2 * tp / (2 * tp + fp + fn),
            Measure("precision"): tp / (tp + fp),
            Measure("recall"): tp / (tp + fn),
        }
    try:
        result = audit(test.y, decisions, sensitive_features=test.sensitive_features)
    except InputError:
        # The whole table passed the same checks, so this test set drew one group only.
        return values
    for (attribute, gap), value in result.gaps["value"].items():
        values[Measure(gap, attribute)] = value
    for rate in RATES:
        for (attribute, group), value in result.by_group[rate].items():
            values[Measure(rate, attribute, group)] = value
    return values
