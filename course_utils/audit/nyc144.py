"""The tables of a bias audit under New York City's Local Law 144 (6 RCNY §5-301)."""

from dataclasses import replace
from typing import Any

import numpy as np

from course_utils.audit.decisions import audit
from course_utils.audit.result import Audit
from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.common.wording import counted, listing
from course_utils.tables.arrays import as_column, as_finite, line_up
from course_utils.tables.groups import MISSING

RULE = "nyc-144"
SMALL_SHARE = 0.02

_NOT_INDEPENDENT = (
    "This is not an independent audit. Local Law 144 requires an auditor who is "
    "independent of the employer and the vendor, and a published summary. The rule "
    "sets no pass mark, and asks for no intervals."
)
_UNKNOWN_WORDS = (
    "unknown",
    "decline",
    "prefer not",
    "not specified",
    "undisclosed",
    "n/a",
)


def audit_nyc_144(
    y_pred: Any = None,
    *,
    y_score: Any = None,
    sensitive_features: Any,
    exclude_small: bool = False,
    **others: Any,
) -> Audit:
    """Give rates and impact ratios by sex, by race and ethnicity, and by both together.

    Parameters
    ----------
    y_pred, y_score
        Who was selected; or else scores, whose scoring rate is the share above the
        median of the whole sample. It is reported as `selection_rate`.
    sensitive_features
        Two columns: sex, and race and ethnicity. Leave an unknown category blank.
    exclude_small
        Leave categories under 2% of the data out of the impact ratios, as the rule
        allows if the summary says why.
    others
        Passed to `audit`, such as `positive` and `confidence`.

    Examples
    --------
    >>> people = {"sex": list("ffffmmmm"), "race": list("abababab")}
    >>> scores = [1, 2, 3, 8, 4, 5, 6, 7]
    >>> result = audit_nyc_144(y_score=scores, sensitive_features=people)
    >>> result.by_group.loc["sex", "impact_ratio"].round(2).to_dict()
    {'f': 0.33, 'm': 1.0}
    """
    if (y_pred is None) == (y_score is None):
        raise InputError("Give either the decisions or the scores.")
    if len(line_up(sensitive_features)[1]) != 2:
        raise InputError(
            "The rule needs two attributes: sex, and race and ethnicity. Give both "
            f"with {option('sensitive_features')}."
        )
    if others.get("sample_weight") is not None:
        raise InputError(
            f"The rule counts people. Leave out {option('sample_weight')}."
        )
    source: dict[str, Any] = {"rule": RULE}
    if y_score is not None:
        scores = as_finite(as_column(y_score, "y_score"))
        known = scores[~np.isnan(scores)]
        source["median"] = float(np.median(known)) if known.size else 0.0
        others["threshold"] = np.nextafter(source["median"], np.inf)  # strictly above
    outputs = y_score if y_pred is None else y_pred
    result = audit(
        None, outputs, sensitive_features=sensitive_features, intersect=True, **others
    )
    source = {
        k: v for k, v in result.source.items() if y_score is None or k != "threshold"
    } | source

    notices, unknown, comparisons = [_NOT_INDEPENDENT], {}, {}
    for name, comparison in result.comparisons.items():
        sizes = dict(zip(comparison.counts.groups, comparison.counts.rows, strict=True))
        unknown[name] = int(sizes.pop(MISSING, 0))
        notices.append(
            f"{name!r} is unknown for {counted(unknown[name], 'individual')}."
        )
        small = [group for group, n in sizes.items() if n < SMALL_SHARE * result.rows]
        comparisons[name] = replace(comparison, unrated=small if exclude_small else ())
        if small:
            state = "are left out of the impact ratios: the summary must say why"
            choice = (
                f"may be left out of the ratios, with {option('exclude_small', True)}"
            )
            notices.append(
                f"In {name!r}, categories under 2% of the data ({listing(small)}) "
                f"{state if exclude_small else choice}."
            )
        odd = [g for g in sizes if any(word in g.casefold() for word in _UNKNOWN_WORDS)]
        if odd and len(unknown) < 3:
            notices.append(
                f"In {name!r}, {listing(odd)} is counted as a category. If it means "
                f"unknown, leave it blank, or read the file with {option('missing')}."
            )
    return replace(
        result,
        _comparisons=comparisons,
        warnings=(*notices, *(line for line in result.warnings if MISSING not in line)),
        source=source | {"unknown": unknown},
    )
