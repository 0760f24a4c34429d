"""The area under the ROC curve and the average precision, for one group's scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from course_utils.audit.intervals.estimate import Floats
from course_utils.audit.intervals.shares import Shares

_UNDEFINED = Shares(np.array(np.nan), np.array(0.0))


@dataclass(frozen=True)
class SortedScores:
    """The scores of a group's positives and of its negatives, each sorted."""

    positives: Floats
    negatives: Floats

    def cells(self, thresholds: Floats) -> NDArray[np.intp]:
        """A confusion matrix (tn, fp, fn, tp) for each threshold."""
        tn = self.negatives.searchsorted(thresholds)
        fn = self.positives.searchsorted(thresholds)
        fp, tp = len(self.negatives) - tn, len(self.positives) - fn
        return np.column_stack([tn, fp, fn, tp])

    def roc_auc(self) -> Shares:
        """Return the probability that a positive outscores a negative; ties count half.

        Its sample size is the one at which a binomial share has DeLong's variance. That
        variance is too low in a small class and zero for a perfect ranking, so the size
        is capped at three times the smaller class, which is what random scores give.
        """
        fewer = min(len(self.positives), len(self.negatives))
        if fewer == 0:
            return _UNDEFINED
        auc, first = _placement(self.positives, self.negatives)
        _, second = _placement(self.negatives, self.positives)
        size = auc * (1 - auc) / (first + second) if first + second > 0 else fewer
        return Shares(np.array(auc), np.array(float(min(size, 3 * fewer))))

    def average_precision(self) -> Shares:
        """The mean, over the positives, of the precision at each one's score."""
        if len(self.positives) == 0:
            return _UNDEFINED
        tp = len(self.positives) - self.positives.searchsorted(self.positives)
        fp = len(self.negatives) - self.negatives.searchsorted(self.positives)
        return Shares(np.array(np.mean(tp / (tp + fp))), np.array(float(len(tp))))


def _placement(scores: Floats, others: Floats) -> tuple[float, float]:
    """The mean share of `others` that a score beats, and that mean's variance."""
    beaten = others.searchsorted(scores, "left")
    beaten += others.searchsorted(scores, "right")
    pairs = 2 * len(others)
    return beaten.mean() / pairs, beaten.var() / pairs**2 / max(len(scores) - 1, 1)
