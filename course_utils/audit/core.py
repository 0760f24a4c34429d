"""What every kind of audit does: estimate for each group, then find the gaps."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from course_utils.audit.changes import gap_change
from course_utils.audit.comparison import GroupComparison
from course_utils.audit.counts import ByGroup
from course_utils.audit.findings import cautions
from course_utils.audit.measures import Task
from course_utils.audit.outputs import Outputs
from course_utils.audit.population import AuditOptions, Population
from course_utils.audit.result import Audit
from course_utils.common.errors import InputError
from course_utils.common.wording import unknown
from course_utils.tables.cells import match_key
from course_utils.tables.groups import Attribute

# What a result calls the columns that it was given.
_ROLES = {"y_true": "label", "y_pred": "prediction", "y_score": "score"}
_ROLES |= {"sample_weight": "weight"}


def compare_groups(
    task: Task,
    new: Outputs,
    old: Outputs | None,
    population: Population,
    options: AuditOptions,
    *,
    tolerance: float,
    positive: str = "",
) -> Audit:
    """Audit one model's outputs, and their change from an `old` model's if given."""
    new, old = new.take(population.rows), old and old.take(population.rows)
    design, confidence = population.design, options.confidence
    summaries = {
        a.name: _summary(task, new, a, population) for a in population.attributes
    }
    references = _choose_references(summaries, options.reference)
    comparisons = {}
    for one in population.attributes:
        changes = {
            gap: gap_change(new, old, one, design, measures, confidence)
            for gap, measures in task.gaps.items()
            if old
        }
        summary, reference = summaries[one.name], references[one.name]
        comparisons[one.name] = GroupComparison(
            summary, reference, confidence, task, changes
        )

    by = {}
    for period, part in population.in_periods():
        # The same reference group in every period that has it.
        same = {
            a.name: r for a in part.attributes if (r := references[a.name]) in a.groups
        }
        by[period] = compare_groups(
            task,
            new,
            old,
            part,
            replace(options, reference=same),
            tolerance=tolerance,
            positive=positive,
        )
    left_out = [
        line for name, one in summaries.items() for line in cautions(name, one, task)
    ]
    warnings = (*population.warnings, *left_out)
    return Audit(
        comparisons, population.people, 0, positive, confidence, tolerance, warnings, by
    )


def described(
    result: Audit,
    data: Mapping[str, pd.Series],
    remarks: tuple[str, ...],
    **settings: Any,
) -> Audit:
    """Add to a result what it was made from, and what was dropped on the way."""
    columns = {_ROLES.get(keyword, keyword): one.name for keyword, one in data.items()}
    if settings.get("threshold") is not None:
        columns = {"score" if k == "prediction" else k: v for k, v in columns.items()}
    given = {name: value for name, value in settings.items() if value is not None}
    return replace(
        result,
        dropped_rows=len(next(iter(data.values()))) - result.rows,
        warnings=(*result.warnings, *dict.fromkeys(remarks)),
        source=columns | given,
    )


def _summary(
    task: Task, outputs: Outputs, attribute: Attribute, population: Population
) -> ByGroup:
    summary = outputs.summarise(attribute, population.design, task.measures)
    if population.shares is None:
        return summary
    expected = np.bincount(attribute.codes, population.shares)
    return replace(summary, rows=expected.round().astype(np.intp))


def _choose_references(counts: dict[str, ByGroup], reference: Any) -> dict[str, str]:
    chosen = {
        name: each.groups[np.where(each.named, each.rows, -1).argmax()]
        for name, each in counts.items()
    }
    if reference is None:
        return chosen
    if not isinstance(reference, Mapping):
        # A bare name stands for every attribute that has such a group.
        owners = [name for name in counts if _like(reference, counts[name].groups)]
        reference = dict.fromkeys(owners or counts, reference)
    for attribute, group in reference.items():
        name = _find("attribute", attribute, list(counts))
        chosen[name] = _find(f"group of {name!r}", group, counts[name].groups)
    return chosen


def _find(kind: str, name: object, choices: list[str]) -> str:
    found = _like(name, choices)
    if not found:
        raise InputError(unknown(kind, name, choices))
    return str(name) if str(name) in found else found[0]


def _like(name: object, choices: list[str]) -> list[str]:
    return [each for each in choices if match_key(each) == match_key(str(name))]
