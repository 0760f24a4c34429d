"""Top-k ranking metrics on held-out ratings, and a popularity baseline."""

import numpy as np
import pandas as pd

from course_utils.common.errors import InputError
from course_utils.federated.histories import PARTS, Histories


def popularity(data: Histories) -> np.ndarray:
    """Score each item by its number of training ratings, the same for everyone."""
    counts = np.bincount(data.pairs("train")[1], minlength=data.n_items)
    return np.broadcast_to(counts, (data.n_users, data.n_items))


def ranking_quality(
    scores: np.ndarray, data: Histories, *, part: str = "test", k: int = 10
) -> pd.DataFrame:
    """Return each user's recall, F1 and NDCG at `k`.

    Every item is ranked, except those that the user rated in an earlier part.
    """
    shape = data.n_users, data.n_items
    if np.shape(scores) != shape or not np.isfinite(scores).all():
        raise InputError(f"Give a finite score for each user and item: shape {shape}.")
    if not 1 <= k <= data.n_items:
        raise InputError(f"k is {k}. Choose from 1 to {data.n_items:,}.")
    wanted = np.zeros(shape, dtype=bool)
    wanted[data.pairs(part)] = True
    cost = np.negative(scores, dtype=float, order="C")
    for earlier in PARTS[: PARTS.index(part)]:
        cost[data.pairs(earlier)] = np.inf

    users = np.arange(data.n_users)[:, None]
    best = np.argpartition(cost, k - 1, axis=1)[:, :k]
    hits = wanted[users, best[users, np.lexsort([best, cost[users, best]])]]
    found, held_out = hits.sum(axis=1), wanted.sum(axis=1)
    discount = 1 / np.log2(np.arange(k) + 2)
    ideal = discount.cumsum()[np.minimum(held_out, k) - 1]
    recall, f1 = found / held_out, 2 * found / (k + held_out)
    return pd.DataFrame({"recall": recall, "f1": f1, "ndcg": hits @ discount / ideal})
