"""F2MF in one process, with all devices in one batch."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_utils.common.errors import InputError
from course_utils.common.wording import listing
from course_utils.federated import draws
from course_utils.federated.client import Devices, Ratings, Settings, client_update
from course_utils.federated.histories import Histories
from course_utils.federated.server import Broadcast, server_step

INITIAL_SPREAD = 0.1
DIVERGED = 1e4  # a parameter of a healthy model stays below about 10


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A trained F2MF model and its history, including the devices' private state.

    Attributes
    ----------
    performance
        1 minus the training loss: a row per round, a column per user.
    averages
        The server's estimates of its group means: a row per round.
    """

    users: np.ndarray
    items: np.ndarray
    performance: np.ndarray
    averages: pd.DataFrame

    @property
    def scores(self) -> np.ndarray:
        """A row per user, a column per item."""
        return self.users @ self.items[:, :-1].T + self.items[:, -1]


def simulate(
    data: Histories, groups: ArrayLike, settings: Settings | None = None
) -> Run:
    """Train on `data`'s training part. `groups` names each user's group."""
    settings = settings or Settings()
    devices, state, names = set_up(data, groups, settings)
    performance, averages = [], []
    for round_number in range(settings.rounds):
        devices, upload, own = client_update(devices, state, round_number, settings)
        state = server_step(state, [upload])
        require_converging(devices.vectors, state.items, settings=settings)
        performance.append(own)
        averages.append(state.averages)
    estimates = pd.DataFrame(averages, columns=names)
    return Run(devices.vectors, state.items, np.array(performance), estimates)


def set_up(
    data: Histories, groups: ArrayLike, settings: Settings
) -> tuple[Devices, Broadcast, list[str]]:
    """Return the devices and the server before round one, and the groups' names."""
    labels = _checked(pd.Categorical(groups), data.n_users)
    user, item = data.pairs("train")
    ratings = Ratings(item[np.lexsort([item, user])], np.bincount(user), data.n_items)
    if ratings.sizes.max() >= data.n_items:
        raise InputError("A user rated every item, so none can rank lower. Add items.")
    ids, axes = np.arange(data.n_users), np.arange(settings.dimensions)
    vectors = draws.normal(settings.seed, draws.Purpose.VECTOR, ids[:, None], axes)
    items = np.random.default_rng(settings.seed).normal(
        scale=INITIAL_SPREAD, size=(data.n_items, settings.dimensions + 1)
    )
    items[:, -1] = 0
    return (
        Devices(ids, labels.codes, INITIAL_SPREAD * vectors, ratings),
        Broadcast(items, np.full(len(labels.categories), 0.5)),
        list(labels.categories),
    )


def require_converging(*parameters: np.ndarray, settings: Settings) -> None:
    if not all(np.abs(values).max() < DIVERGED for values in parameters):
        raise InputError(
            f"Training diverged. Lower learning_rate ({settings.learning_rate:g}), or "
            f"bring fairness ({settings.fairness:g}) nearer 0: beyond "
            "1 / (groups - 1) it makes a group step uphill."
        )


def _checked(labels: pd.Categorical, n_users: int) -> pd.Categorical:
    if len(labels) != n_users or labels.isna().any():
        raise InputError(
            f"There are {n_users:,} users and {labels.notna().sum():,} group labels. "
            'Give one for each user, such as data.groups["activity"].'
        )
    sizes = labels.value_counts()
    if (sizes == 0).any():
        raise InputError(
            f"Nobody is in the group {listing(sizes.index[sizes == 0])}, so it has no "
            "average. Remove that category, or keep more users."
        )
    return labels
