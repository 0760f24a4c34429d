"""The rates of a confusion matrix, and the fairness definitions that compare them."""

from dataclasses import dataclass

import numpy as np

from course_utils.audit.counts import CELLS, Counts
from course_utils.audit.intervals.estimate import Floats, divide
from course_utils.audit.intervals.samples import effective_size
from course_utils.audit.intervals.shares import Shares


@dataclass(frozen=True)
class Rate:
    """A rate: the sum of the cells in `hits` over the sum of those in `among`."""

    title: str
    hits: tuple[str, ...]
    among: tuple[str, ...]

    is_share = True
    is_root = False
    least = 0

    def totals(self, counts: Counts) -> tuple[Floats, Floats]:
        """Each group's numerator and denominator."""
        return counts.cells @ _mask(self.hits), counts.cells @ _mask(self.among)

    def shares(self, counts: Counts) -> Shares:
        hits, among = self.totals(counts)
        value = divide(hits, among)
        if counts.products is None:
            return Shares(value, among)
        mask = _mask(self.among)
        # How far one row in each cell moves its group's rate.
        influence = divide(_mask(self.hits) - value[:, None] * mask, among[:, None])
        rows, people = divide(among**2, mask @ counts.products @ mask), None
        if counts.by_person is None:
            variance = np.einsum("gi,gij,gj->g", influence, counts.products, influence)
            covariance = np.diag(variance)
        else:
            covariance = np.einsum(
                "gi,gihj,hj->gh", influence, counts.by_person, influence
            )
            people = divide(
                among**2, np.einsum("i,gigj,j->g", mask, counts.by_person, mask)
            )
        return Shares(
            value, **effective_size(value * (1 - value), covariance, rows, people)
        )


def _mask(cells: tuple[str, ...]) -> Floats:
    return np.array([cell in cells for cell in CELLS], dtype=float)


POSITIVES, NEGATIVES, SELECTED = ("tp", "fn"), ("fp", "tn"), ("tp", "fp")

RATES = {
    "base_rate": Rate("base rate", POSITIVES, CELLS),
    "selection_rate": Rate("selection rate", SELECTED, CELLS),
    "tpr": Rate("true positive rate", ("tp",), POSITIVES),
    "fpr": Rate("false positive rate", ("fp",), NEGATIVES),
    "fnr": Rate("false negative rate", ("fn",), POSITIVES),
    "ppv": Rate("positive predictive value", ("tp",), SELECTED),
    "fdr": Rate("false discovery rate", ("fp",), SELECTED),
    "error_rate": Rate("error rate", ("fp", "fn"), CELLS),
}

DEFINITIONS = {
    "demographic_parity": ("selection_rate",),
    "equal_opportunity": ("tpr",),
    "equalized_odds": ("tpr", "fpr"),
    "predictive_parity": ("ppv",),
}

COMPARED_RATES = ("selection_rate", "tpr", "fpr", "ppv")
