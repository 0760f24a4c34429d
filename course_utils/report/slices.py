"""A search for slices as one HTML page."""

from course_utils.audit import Slices
from course_utils.audit.slices.result import MISTAKES
from course_utils.plots.slices import plot_slices
from course_utils.report.pages import embed, render

__all__ = ["slices_page"]


def slices_page(result: Slices, *, title: str = "Whom the model serves worse") -> str:
    """Return a page that needs no other file and no network.

    It holds conditions, counts and rates, never a row of the data.
    """
    return render(
        "slices.html",
        title=title,
        result=result,
        mistake=MISTAKES[result.rate],
        figure=embed(plot_slices(result)),
    )
