"""An audit as one HTML page."""

from typing import Any

from course_utils.audit import Audit, ClassAudit, ScoreAudit
from course_utils.audit.rates import COMPARED_RATES, RATES
from course_utils.plots import audit as plots
from course_utils.report.pages import embed, render

__all__ = ["audit_page"]

_MOST_DOTS = 40
_MOST_CURVES = 7
_MOST_PAIRS = 20


def audit_page(
    result: Audit | ClassAudit,
    *,
    title: str = "Audit",
    scores: ScoreAudit | None = None,
    decision: str | None = None,
    effect: str | None = None,
) -> str:
    """Return a page that needs no other file and no network.

    It holds counts and rates by group, never a row of the data.
    """
    if isinstance(result, ClassAudit):
        result = next(iter(result.parts.values()))
    return render(
        "audit.html",
        title=title,
        preamble=result.preamble,
        warnings=result.warnings,
        sections=[_section(result, scores, name) for name in result.references],
        titles={name: rate.title for name, rate in RATES.items()},
        most_pairs=_MOST_PAIRS,
    )


def _section(
    result: Audit, scores: ScoreAudit | None, attribute: str
) -> dict[str, Any]:
    groups = len(result.by_group.loc[attribute])
    figures = {"gaps": plots.plot_gaps(result, attribute=attribute)}
    if groups <= _MOST_DOTS:
        figures["rates"] = plots.plot_rates(result, COMPARED_RATES, attribute=attribute)
    if scores is not None and groups <= _MOST_CURVES:
        figures["calibration"] = plots.plot_calibration(scores, attribute=attribute)
        figures["sweep"] = plots.plot_sweep(scores, ["tpr", "fpr"], attribute=attribute)
    pairs = result.pairs.reset_index()
    return {
        "name": attribute,
        "reference": result.references[attribute],
        "conclusions": result.conclusions(attribute),
        "figures": {name: embed(figure) for name, figure in figures.items()},
        "rates": result.table(attribute=attribute),
        "other_rates": result.table(
            *(name for name in RATES if name not in COMPARED_RATES), attribute=attribute
        ),
        "differences": result.differences.loc[attribute].to_dict("index"),
        "ratios": result.ratios.loc[attribute].to_dict("index"),
        "pairs": pairs[pairs["attribute"] == attribute]
        .sort_values("low", ascending=False)
        .to_dict("records"),
        "ranking": None if scores is None else scores.ranking.loc[attribute],
    }
