"""An estimate for each group, with what it takes to give limits at any confidence."""

import functools
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Any, Self

import numpy as np
from scipy import special

from course_utils.audit.intervals.estimate import Estimate, Floats, difference, divide

# A higher correlation is too easily a fluke, and would shrink an interval to nothing.
_MOST_CORRELATION = 0.8


@dataclass(frozen=True)
class Sample(ABC):
    """Each group's estimate, and the number of independent rows that it is worth.

    Where rows come in clusters, `clusters` is the effective number of those, and
    `correlation` is that between two groups' estimates.
    """

    value: Floats
    size: Floats
    _: KW_ONLY
    clusters: Floats | None = None
    correlation: Floats | None = None

    @abstractmethod
    def limits(self, confidence: float) -> Estimate: ...

    @property
    @abstractmethod
    def spread(self) -> Floats:
        """The variance of one row's contribution."""

    def size_at(self, confidence: float) -> Floats:
        """The size, less an allowance for a variance taken from few clusters.

        This is Korn and Graubard's rule. A cluster is always worth one row or more.
        """
        if self.clusters is None:
            return self.size
        tail, freedom = (1 - confidence) / 2, self.clusters - 1
        allowance = (special.ndtri(tail) / special.stdtrit(freedom, tail)) ** 2
        allowed = self.size * allowance * divide(freedom, self.clusters)
        return np.fmax(np.fmin(self.clusters, self.size), allowed)

    def all_pairs(self, confidence: float) -> Estimate:
        """Return group i minus group j at [i, j], with simultaneous intervals."""
        limits = self.limits(pair_confidence(len(self.value), confidence))
        rows, columns = limits.at(np.s_[:, None]), limits.at(np.s_[None, :])
        return difference(rows, columns, self.correlation_with(np.s_[:]))

    def correlation_with(self, group: Any) -> Any:
        return 0 if self.correlation is None else self.correlation[:, group]

    def take(self, groups: Any) -> Self:
        parts = {one.name: getattr(self, one.name) for one in fields(self)}
        taken: dict[str, Any] = {
            name: part[np.ix_(*[groups] * part.ndim)]
            for name, part in parts.items()
            if isinstance(part, np.ndarray)
        }
        return replace(self, **taken)


def effective_size(
    spread: Floats, covariance: Floats, rows: Floats, clusters: Floats | None
) -> dict[str, Any]:
    """Return a `Sample`'s size, clusters and correlation, under weights or clusters.

    `covariance` is the linearised one of the groups' estimates. `rows` and `clusters`
    are Kish's effective counts. The size is that at which independent, equal rows would
    give the same variance, and is never more than `rows`.
    """
    variance = np.diag(covariance)
    size = np.fmin(rows, divide(spread, variance))
    if clusters is None:
        return {"size": np.where(size > 0, size, rows)}
    # Rows that all agree say nothing of how alike a cluster's rows are.
    size = np.where(spread > 0, size, clusters)
    used = divide(spread, size)
    scale = np.sqrt(np.outer(used, used))
    # Where the cap on size has raised two variances, a negative covariance needs less.
    raised = np.add.outer(used - variance, used - variance) / 2
    shared = np.minimum(covariance + raised, np.maximum(covariance, 0))
    correlation = np.nan_to_num(divide(shared, scale)).clip(-1, _MOST_CORRELATION)
    return {"size": size, "clusters": clusters, "correlation": correlation}


@functools.cache
def pair_confidence(groups: int, confidence: float) -> float:
    """Return the confidence per pair that makes all pairs simultaneous (Tukey)."""
    if groups <= 2:
        return confidence
    return float(
        1 - 2 * special.ndtr(-_range_quantile(groups, confidence) / np.sqrt(2))
    )


def _range_quantile(count: int, probability: float) -> float:
    """A quantile of the largest minus the smallest of `count` standard normals.

    `scipy.stats.studentized_range` has it, but takes longer to import than five
    million rows take to audit.
    """
    top, step = np.linspace(-10, 10, 401, retstep=True)
    weights = count * step * np.exp(-(top**2) / 2) / np.sqrt(2 * np.pi)
    low, high = 0.0, 20.0
    while high - low > 1e-13:
        width = (low + high) / 2
        within = special.ndtr(top) - special.ndtr(top - width)
        is_short = weights @ within ** (count - 1) < probability
        low, high = (width, high) if is_short else (low, width)
    return high
