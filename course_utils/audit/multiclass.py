"""`audit_classes`: audit a classifier of several classes, each against the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from course_utils.audit.core import compare_groups, described
from course_utils.audit.measures import ANY_CLASS, BINARY, UNLABELLED
from course_utils.audit.outputs import Decisions
from course_utils.audit.planning import check_fraction
from course_utils.audit.population import AuditOptions, read_population
from course_utils.audit.result import Audit
from course_utils.tables.many_classes import read_classes


@dataclass(frozen=True, repr=False, eq=False)
class ClassAudit:
    """The result of `audit_classes`.

    Attributes
    ----------
    overall
        The error rate over all classes, or None if there were no labels.
    classes
        For each class, an audit of that class against the rest.
    """

    overall: Audit | None
    classes: Mapping[str, Audit]

    @property
    def gaps(self) -> pd.DataFrame:
        """By (class, attribute, gap), as in `Audit.gaps`."""
        return pd.concat(
            {n: one.gaps for n, one in self.classes.items()}, names=["class"]
        )

    def to_dict(self) -> dict[str, Any]:
        """Return plain values: the JSON that `faircourse audit` can print."""
        classes = {name: one.to_dict() for name, one in self.classes.items()}
        first = next(iter(classes.values()))
        whole = self.overall.to_dict() if self.overall else first | {"attributes": {}}
        if self.overall is None:
            whole.pop("by", None)
        own = ("attributes", "by", "warnings")
        classes = {
            n: {k: one[k] for k in own if k in one} for n, one in classes.items()
        }
        return whole | {"task": "multiclass", "positive": None, "classes": classes}

    def summary(self) -> pd.DataFrame:
        """Return a row per class and attribute: its main gaps, then their limits."""
        rows = pd.concat(
            {n: a.summary() for n, a in self.classes.items()}, names=["class"]
        )
        return rows.reset_index("class").reset_index(drop=True)

    @property
    def parts(self) -> dict[str, Audit]:
        """Every audit here, under a heading."""
        parts = {"All classes": self.overall} if self.overall else {}
        return parts | {
            f"Class {n!r} against the rest": a for n, a in self.classes.items()
        }

    def __repr__(self) -> str:
        return "\n\n\n".join(f"# {name}\n\n{a!r}" for name, a in self.parts.items())

    def _repr_html_(self) -> str:
        parts = self.parts.items()
        return "".join(f"<h4>{escape(name)}</h4>{a._repr_html_()}" for name, a in parts)


def audit_classes(
    y_true: Any,
    y_pred: Any,
    *,
    tolerance: float = 0.05,
    against: Any = None,
    **shared: Any,
) -> ClassAudit:
    """Compare the error rate across groups, and then each class against the rest.

    `y_true` may be None. `shared` are the arguments of `audit` from
    `sensitive_features` to `by`.

    Examples
    --------
    >>> result = audit_classes(
    ...     ["low", "mid", "high", "low", "mid", "high"],
    ...     ["low", "mid", "high", "low", "low", "mid"],
    ...     sensitive_features=["north"] * 3 + ["south"] * 3,
    ... )
    >>> result.classes["high"].by_group.loc["group", "tpr"].to_dict()
    {'north': 1.0, 'south': 0.0}
    """
    options = AuditOptions(**shared)
    check_fraction("tolerance", tolerance)
    data, groups = options.line_up(y_true=y_true, y_pred=y_pred, against=against)
    columns: dict[str, pd.Series] = {
        n: data[n] for n in ("y_true", "y_pred", "against") if n in data
    }
    names, codes, remarks = read_classes(columns)
    usable = np.logical_and.reduce([column >= 0 for column in codes.values()])
    lacking = "no prediction" if y_true is None else "no label or no prediction"
    population = read_population(options, data, groups, usable, lacking)
    truth = codes.pop("y_true", None)

    def audited(cells: list[Any], task: Any, positive: str = "") -> Audit:
        new, *old = (Decisions(cell.astype(np.int8)) for cell in cells)
        result = compare_groups(
            task,
            new,
            next(iter(old), None),
            population,
            options,
            tolerance=tolerance,
            positive=positive,
        )
        return described(result, data, remarks)

    classes = {}
    for code, name in enumerate(names):
        label = 0 if truth is None else 2 * (truth == code)
        cells = [label + (predicted == code) for predicted in codes.values()]
        classes[name] = audited(cells, UNLABELLED if truth is None else BINARY, name)
    if truth is None:
        return ClassAudit(None, classes)
    # A wrong class counts as a false positive, and the right one as a true negative.
    overall = audited([predicted != truth for predicted in codes.values()], ANY_CLASS)
    said = set(overall.warnings)
    return ClassAudit(
        overall,
        {
            n: replace(a, warnings=tuple(w for w in a.warnings if w not in said))
            for n, a in classes.items()
        },
    )
