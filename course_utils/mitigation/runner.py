"""Compare methods over repeated splits of one data set."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from tqdm.auto import tqdm

from course_utils.audit.planning import check_fraction
from course_utils.common.choices import check_choice
from course_utils.common.errors import InputError
from course_utils.mitigation.comparison import Comparison
from course_utils.mitigation.splits import draw_split
from course_utils.mitigation.trial import Trial, run_trial
from course_utils.tables.arrays import (
    as_column,
    check_aligned,
    check_same_order,
    line_up,
)
from course_utils.tables.groups import read_attributes
from course_utils.tables.rows import Rows, as_rows


def compare(
    methods: Mapping[str, Any],
    X: Any,
    y: Any,
    *,
    sensitive_features: Any,
    splits: int = 20,
    test_size: float = 0.3,
    validation_size: float = 0.2,
    baseline: str | None = None,
    person: Any = None,
    confidence: float = 0.95,
    seed: int = 0,
    n_jobs: int = 1,
) -> Comparison:
    """Fit every method on the same random splits, and measure it on the test rows.

    The intervals allow for the overlap between splits, approximately: see
    docs/mitigators.md. A method that fails, or predicts one class, is reported
    in the result's `status`.

    Parameters
    ----------
    methods
        Unfitted estimators by name: anything with `fit` and `predict`. Either is
        given `sensitive_features` if it has an argument of that name.
    X, y
        Predictors, and labels of 0 and 1.
    sensitive_features
        Each row's group, or a DataFrame with a column for each attribute.
    splits
        How many splits. Raising it keeps the earlier ones.
    test_size, validation_size
        Shares of the people. A `fit` with an argument `validation` is given those
        rows there, as (X, y, sensitive_features). Any other trains on them too.
    baseline
        The method that changes are measured from: by default, the first.
    person
        An id for each row, where one person can have several. A person's rows
        stay in one part of a split.
    confidence
        The confidence of every interval.
    seed
        Fixes the splits, and each `random_state` that was left as None.
    n_jobs
        Processes to use, as in joblib. Results do not depend on it.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> from course_utils.datasets import load_credit
    >>> from course_utils.models import logistic_baseline
    >>> credit = load_credit()
    >>> result = compare(
    ...     {"logistic": logistic_baseline(), "always yes": DummyClassifier()},
    ...     credit.X,
    ...     credit.y,
    ...     sensitive_features=credit.sensitive["age_group"],
    ...     splits=3,
    ... )
    >>> result.status.to_dict()
    {'logistic': 'ok', 'always yes': 'one class in 3 of 3 splits'}
    >>> result.front("demographic_parity")
    ['logistic']
    """
    _check_methods(methods)
    baseline = next(iter(methods)) if baseline is None else baseline
    check_choice("method", baseline, methods)
    if splits < 1:
        raise InputError(f"splits is {splits}. Ask for 1 or more; 20 is usual.")
    rows = as_rows(X, y, sensitive_features)
    check_fraction("confidence", confidence)
    _, columns = line_up(rows.sensitive_features)
    groups = {each.name: each.groups for each in read_attributes(columns)}
    people = _number_people(
        person, rows, {"X": X, "y": y, "sensitive_features": sensitive_features}
    )
    sizes = {"test_size": test_size, "validation_size": validation_size}
    drawn = [draw_split(people, **sizes, seed=[seed, i]) for i in range(splits)]

    jobs = list(itertools.product(methods, drawn))
    finished = Parallel(n_jobs, return_as="generator")(
        delayed(run_trial)(methods[name], rows, split) for name, split in jobs
    )
    # With disable=None the bar shows on a terminal or in a notebook, not in a log.
    bar = tqdm(
        finished, total=len(jobs), unit="fit", leave=False, delay=1, disable=None
    )
    trials: dict[str, list[Trial]] = {name: [] for name in methods}
    for (name, _), trial in zip(jobs, bar, strict=True):
        trials[name].append(trial)
    overlap = test_size / (1 - test_size)
    return Comparison(trials, groups, overlap, baseline=baseline, confidence=confidence)


def _check_methods(methods: Mapping[str, Any]) -> None:
    if not isinstance(methods, Mapping) or not methods:
        raise InputError(
            "Pass the methods as a dict of names and estimators, such as "
            "{'baseline': logistic_baseline()}."
        )
    for name, method in methods.items():
        if isinstance(method, type) or not hasattr(method, "fit"):
            hint = " Did you leave out the ()?" if callable(method) else ""
            raise InputError(
                f"Method {name!r} is not an estimator with fit and predict.{hint}"
            )


def _number_people(person: Any, rows: Rows, given: dict[str, Any]) -> np.ndarray:
    if person is None:
        return np.arange(len(rows.y))
    ids = as_column(person, "person")
    check_aligned(y=rows.y, person=ids)
    check_same_order(given | {"person": person})
    numbers, _ = pd.factorize(ids)
    if (numbers < 0).any():
        raise InputError(
            f"person is missing for {np.count_nonzero(numbers < 0):,} rows. "
            "Give each an id of its own, or drop it."
        )
    return numbers
