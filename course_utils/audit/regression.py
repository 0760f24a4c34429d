"""`audit_regression`: compare predicted numbers, and their errors, across groups."""

from typing import Any

import numpy as np

from course_utils.audit.core import compare_groups, described
from course_utils.audit.intervals.estimate import Floats
from course_utils.audit.measures import REGRESSION, UNLABELLED_REGRESSION
from course_utils.audit.outputs import Quantities
from course_utils.audit.population import AuditOptions, read_population
from course_utils.audit.result import Audit
from course_utils.common.errors import InputError
from course_utils.tables.arrays import as_finite


def audit_regression(
    y_true: Any,
    y_pred: Any,
    *,
    tolerance: float | None = None,
    against: Any = None,
    **shared: Any,
) -> Audit:
    """Compare each group's mean prediction, mean error, MAE and RMSE, with intervals.

    An error is the prediction minus the label. `shared` are the arguments of `audit`
    from `sensitive_features` to `by`.

    Parameters
    ----------
    y_true, y_pred
        Numbers. If `y_true` is None, only the predictions are compared.
    tolerance
        The largest gap that would not matter, in the label's units. By default, a
        tenth of the label's standard deviation, to two figures.
    against
        An older model's predictions for the same rows.

    Examples
    --------
    >>> wages = audit_regression(
    ...     [10, 12, 14, 10, 12, 14],
    ...     [11, 13, 15, 8, 10, 12],
    ...     sensitive_features=["north"] * 3 + ["south"] * 3,
    ... )
    >>> wages.by_group.loc["group", "mean_error"].to_dict()
    {'north': 1.0, 'south': -2.0}
    """
    options = AuditOptions(**shared)
    if tolerance is not None and not 0 < tolerance < np.inf:
        raise InputError(f"The tolerance must be above 0, not {tolerance:g}.")
    data, groups = options.line_up(y_true=y_true, y_pred=y_pred, against=against)
    numbers: dict[str, Floats] = {
        n: as_finite(data[n]) for n in ("y_true", "y_pred", "against") if n in data
    }
    usable = ~np.logical_or.reduce([np.isnan(column) for column in numbers.values()])
    lacking = "no prediction" if y_true is None else "no label or no prediction"
    population = read_population(options, data, groups, usable, lacking)
    truth = numbers.get("y_true")

    def outputs(name: str) -> Quantities:
        errors = {} if truth is None else {"error": numbers[name] - truth}
        return Quantities({"prediction": numbers[name]} | errors)

    if tolerance is None:
        spread = numbers.get("y_true", numbers["y_pred"])[population.rows].std()
        tolerance = float(f"{spread / 10:.2g}") or 0.05
    result = compare_groups(
        UNLABELLED_REGRESSION if truth is None else REGRESSION,
        outputs("y_pred"),
        None if against is None else outputs("against"),
        population,
        options,
        tolerance=tolerance,
    )
    return described(result, data, ())
