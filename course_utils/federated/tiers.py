"""Simulated device tiers, correlated with taste or not (Maeng et al. 2022)."""

import numpy as np

from course_utils.common.errors import InputError
from course_utils.federated.histories import Histories

TIERS = ("low", "middle", "high")


def assign_tiers(data: Histories, alpha: float | None, *, seed: int = 0) -> np.ndarray:
    """Give each user a tier: 0 (low), 1 (middle) or 2 (high).

    From the most clicked item down, the item's clickers who have no tier yet are
    divided in shares drawn from Dirichlet(alpha), and the emptiest tier gets the
    largest share. A small `alpha` keeps them together, so that tier follows taste.
    With None, users take tiers in turn, by activity, whatever they like.
    """
    if alpha is not None and not 0 < alpha < np.inf:
        raise InputError(f"alpha is {alpha}. Make it positive, or None for no link.")
    rng = np.random.default_rng(seed)
    tiers = np.full(data.n_users, -1)
    if alpha is None:
        activity = np.bincount(data.rows["user"])
        order = np.lexsort([rng.random(data.n_users), activity])
        tiers[order] = np.arange(data.n_users) % len(TIERS)
        return tiers

    clicks = data.rows[data.rows["click"] == 1]
    clickers = clicks["user"].to_numpy()
    audiences = [clickers[rows] for rows in clicks.groupby("item").indices.values()]
    audiences.append(np.setdiff1d(np.arange(data.n_users), clickers))
    sizes = np.zeros(len(TIERS), dtype=int)
    for audience in sorted(audiences, key=len, reverse=True):
        waiting = audience[tiers[audience] < 0]
        if len(waiting):
            shares = np.sort(rng.dirichlet([alpha] * len(TIERS)))[::-1]
            # Rounding down instead would send every lone user to the fullest tier.
            cuts = np.rint(shares.cumsum()[:-1] * len(waiting)).astype(int)
            parts = np.split(rng.permutation(waiting), cuts)
            for tier, users in zip(sizes.argsort(kind="stable"), parts, strict=True):
                tiers[users] = tier
                sizes[tier] += len(users)
    return tiers
