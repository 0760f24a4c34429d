"""The rates of a confusion matrix, and the fairness definitions that compare them."""

from dataclasses import dataclass

import numpy as np

from course_utils.audit.counts import CELLS, Counts
from course_utils.audit.intervals.estimate import Floats, divide
from course_utils.audit.intervals.shares import Shares


@dataclass(frozen=True)
class Rate:
    """A rate: the sum of the cells in `hits` over the sum of those in `among`."""

    title: str
    hits: tuple[str, ...]
    among: tuple[str, ...]

    def totals(self, counts: Counts) -> tuple[Floats, Floats]:
        """Each group's numerator and denominator."""
        return counts.cells @ _mask(self.hits), counts.cells @ _mask(self.among)

    def shares(self, counts: Counts) -> Shares:
        hits, among = self.totals(counts)
        value = divide(hits, among)
        if counts.products is None:
            return Shares(value, among)
        return Shares(value, self._effective_size(counts.products, value, among))

    def _effective_size(self, products: Floats, value: Floats, among: Floats) -> Floats:
        """Return the effective sample size under weights or repeated people.

        The smaller of two sizes. Kish's counts each person once, discounted for
        unequal weight. The second comes from the rate's linearised variance, and is
        the smaller when the heavy rows or frequent people are also the unusual ones.
        """
        mask = _mask(self.among)
        kish = divide(among**2, mask @ products @ mask)
        residual = _mask(self.hits) - value[:, None] * mask
        scatter = np.einsum("gi,gij,gj->g", residual, products, residual)
        linearised = divide(value * (1 - value) * among**2, scatter)
        return np.fmin(kish, np.where(linearised > 0, linearised, np.nan))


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
