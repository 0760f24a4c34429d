"""An audit as one HTML page."""

from collections.abc import Iterator
from typing import Any

from matplotlib.figure import Figure

from course_utils.audit import Audit, ClassAudit, ScoreAudit, findings
from course_utils.audit.intervals.estimate import Estimate
from course_utils.audit.rates import COMPARED_RATES, RATES  # noqa: F401 (released)
from course_utils.common.choices import check_choice
from course_utils.common.legibility import legible
from course_utils.common.options import option
from course_utils.plots.audit import plot_calibration, plot_sweep, plot_trend
from course_utils.report import audit_summary as summary
from course_utils.report.audit_terms import EFFECTS, Terms
from course_utils.report.audit_view import AttributeView, apart, written
from course_utils.report.pages import embed, render

__all__ = ["audit_page"]

_MOST_CURVES = 7
_MOST_CLASSES = 4
_PHONE_INCHES = 3.9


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

    Parameters
    ----------
    scores
        An audit of the scores behind the decisions, to show as well.
    decision
        What a positive or high prediction brings a person, as "a loan offer".
    effect
        Whether that "helps" or "harms" them. Without it, the page says who gets the
        decision more often, and not who is worse off. Neither applies to classes.
    """
    if effect is not None:
        check_choice("effect", effect, EFFECTS)
    if isinstance(result, ClassAudit):
        context = _of_classes(result)
        if decision or effect:
            context["warnings"].append(
                "Classes have no order, so the decision and its effect are not used."
            )
    else:
        views = _views(Terms(result, decision, effect))
        context = {
            "terms": views[0].terms,
            "premise": views[0].terms.premise,
            "opening": summary.opening(views),
            "views": views,
            "classes": {},
            "warnings": result.warnings,
        }
    page = render(
        "audit.html",
        title=title,
        scores=scores,
        most_classes=_MOST_CLASSES,
        **context,
        summary=summary,
        heading=findings.title,
        option=option,
        apart=apart,
        trend_figure=_trend_figure,
        score_figures=_score_figures,
        score_cell=_score_cell,
    )
    return legible(page)


def _views(terms: Terms) -> list[AttributeView]:
    return [AttributeView(terms, name) for name in terms.result.comparisons]


def _of_classes(result: ClassAudit) -> dict[str, Any]:
    """The page for several classes, those with the surest differences first."""
    overall = _views(Terms(result.overall)) if result.overall else []
    classes = {name: _views(Terms(one)) for name, one in result.classes.items()}
    order = sorted(classes, key=lambda name: -max(v.strength for v in classes[name]))
    every = [view for views in classes.values() for view in views]
    warnings = (line for one in result.parts.values() for line in one.warnings)
    return {
        "terms": (overall or every)[0].terms,
        "premise": f"The model puts each person in one of {len(classes)} classes.",
        "opening": summary.opening_for_classes(overall, every),
        "views": overall,
        "classes": {name: classes[name] for name in order},
        "warnings": list(dict.fromkeys(warnings)),
    }


def _trend_figure(view: AttributeView, gap: str) -> str:
    return _for_a_phone(plot_trend(view.terms.result, gap, attribute=view.name))


def _score_figures(
    scores: ScoreAudit, view: AttributeView
) -> Iterator[tuple[str, str]]:
    """Yield each figure of the scores with its caption, if the groups are few."""
    if len(view.groups) > _MOST_CURVES:
        return
    yield (
        _for_a_phone(plot_calibration(scores, attribute=view.name)),
        "Calibration: the share of positive labels at each score. Where the lines "
        "agree, a score means the same in each group.",
    )
    for rate in ("tpr", "fpr"):
        yield (
            _for_a_phone(plot_sweep(scores, [rate], attribute=view.name)),
            f"Each group's {view.terms.title(rate)}, if the threshold were moved.",
        )


def _score_cell(row: Any, name: str) -> Any:
    return written(Estimate(*row[[name, f"{name}_low", f"{name}_high"]]), ".3f")


def _for_a_phone(figure: Figure) -> str:
    """Lay a figure out narrowly, since shrinking a wide one would shrink its text."""
    height = 3.0
    for legend in figure.legends:
        legend.set_loc("outside lower center")
        height += 0.22 * (len(legend.texts) + 1)
    longest = max(len(label.get_text()) for label in figure.axes[0].get_xticklabels())
    figure.set_size_inches(_PHONE_INCHES, height + 0.06 * longest)
    return embed(figure)
