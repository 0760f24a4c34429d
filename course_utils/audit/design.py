"""How the rows were sampled: with what weights, and in which clusters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.audit.intervals.estimate import Floats, divide

Codes = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Design:
    """Each clustering numbers the rows by what they share, as a person or a query."""

    weights: Floats | None = None
    clusterings: tuple[Codes, ...] = ()

    @property
    def is_simple(self) -> bool:
        return self.weights is None and not self.clusterings

    def take(self, rows: Any) -> "Design":
        weights = None if self.weights is None else self.weights[rows]
        return Design(weights, tuple(codes[rows] for codes in self.clusterings))

    def covariance(self, parts: Sequence[tuple[Codes, Floats]], size: int) -> Floats:
        """The covariance of `size` estimates, from each row's influence on them.

        A part gives, for every row, which estimate it moves and by how much. Two
        clusterings are combined by Cameron, Gelbach and Miller's rule.
        """
        total = sum(products(codes, parts, size) for codes in self.clusterings)
        if len(self.clusterings) == 1:
            return np.asarray(total)
        by_row = products(np.arange(len(parts[0][0])), parts, size)
        return total - by_row if self.clusterings else by_row

    def counts(self, groups: Codes, weights: Floats, size: int) -> tuple[Floats, Any]:
        """Kish's effective number of rows in each group, and of clusters if any."""
        squared = np.bincount(groups, weights, size) ** 2
        rows = divide(squared, np.bincount(groups, weights**2, size))
        clusters = [
            divide(squared, np.diag(products(codes, [(groups, weights)], size)))
            for codes in self.clusterings
        ]
        return rows, np.min(clusters, axis=0) if clusters else None


def products(
    clusters: Codes, parts: Sequence[tuple[Codes, Floats]], size: int
) -> Floats:
    """Total the values by cluster and column, and sum each cluster's outer product."""
    from scipy import sparse  # slow to import, and most audits have no clusters

    shape = (clusters.max() + 1, size)
    tables = (sparse.csr_array((values, (clusters, at)), shape) for at, values in parts)
    totals = sum(tables, sparse.csr_array(shape))
    return (totals.T @ totals).toarray()
