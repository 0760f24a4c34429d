"""What a device does in one round of F2MF (Liu et al. 2022).

Every function takes a batch of devices, and no device's result depends on another's.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import coo_array
from scipy.special import expit

from course_utils.common.errors import InputError
from course_utils.federated import draws
from course_utils.federated.draws import Purpose
from course_utils.federated.server import Broadcast, Upload


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How F2MF trains.

    Attributes
    ----------
    fairness, power
        The paper's λ and ρ: the weight on the gap between groups, and its exponent.
    fixed_noise, fresh_noise
        Standard deviations of the noise that a device draws once, and each round.
    dropout
        The chance that a device misses a round.
    """

    fairness: float = 0.0
    power: int = 1
    fixed_noise: float = 0.0
    fresh_noise: float = 0.0
    dropout: float = 0.1
    rounds: int = 40
    dimensions: int = 16
    learning_rate: float = 5.0
    penalty: float = 0.01
    seed: int = 0

    def __post_init__(self) -> None:
        rules = {
            "fairness": (np.isfinite(self.fairness), "a finite number"),
            "power": (self.power in (1, 2), "1 or 2"),
            "fixed_noise": (self.fixed_noise >= 0, "0 or more"),
            "fresh_noise": (self.fresh_noise >= 0, "0 or more"),
            "dropout": (0 <= self.dropout < 1, "at least 0 and below 1"),
            "rounds": (self.rounds >= 1, "1 or more"),
            "dimensions": (self.dimensions >= 1, "1 or more"),
            "learning_rate": (self.learning_rate > 0, "above 0"),
            "penalty": (self.penalty >= 0, "0 or more"),
            "seed": (self.seed >= 0, "0 or more"),
        }
        for name, (holds, wanted) in rules.items():
            if not holds:
                raise InputError(f"{name} is {getattr(self, name)}. Make it {wanted}.")


@dataclass(frozen=True, eq=False)
class Ratings:
    """The items that some devices' users rated: sorted, device after device."""

    items: np.ndarray
    sizes: np.ndarray
    n_items: int

    @cached_property
    def owner(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def position(self) -> np.ndarray:
        starts = np.cumsum(self.sizes) - self.sizes
        return np.arange(len(self.items)) - starts[self.owner]

    def unrated(self, draw: np.ndarray) -> np.ndarray:
        """Sample a negative item for each rating, from a uniform draw for each."""
        rank = (draw * (self.n_items - self.sizes[self.owner])).astype(int)
        # The unrated item of that rank is further on by the rated ones before it.
        block = self.owner * self.n_items
        unrated_before = block + self.items - self.position
        passed = np.searchsorted(unrated_before, block + rank, side="right")
        return rank + passed - (np.arange(len(rank)) - self.position)


@dataclass(frozen=True, eq=False)
class Devices:
    """The private state of some devices: each user's group, vector and ratings."""

    ids: np.ndarray
    groups: np.ndarray
    vectors: np.ndarray
    ratings: Ratings

    def take(self, start: int, stop: int) -> "Devices":
        own, kept = self.ratings, slice(start, stop)
        first, last = own.owner.searchsorted([start, stop])
        ratings = Ratings(own.items[first:last], own.sizes[kept], own.n_items)
        return Devices(self.ids[kept], self.groups[kept], self.vectors[kept], ratings)


def step_scale(averages: ArrayLike, fairness: float, power: int = 1) -> np.ndarray:
    """Return the paper's D, each group's step multiplier: below 1 if it is ahead.

    >>> step_scale([0.9, 0.7], fairness=0.25).tolist()
    [0.75, 1.25]
    """
    lead = np.subtract.outer(averages, averages)
    pull = np.sign(lead) * np.abs(lead) ** (power - 1)
    return 1 - fairness * power * pull.sum(axis=1)


def disguise(
    performance: np.ndarray,
    member: np.ndarray,
    settings: Settings,
    *,
    round_number: int = 0,
    ids: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Return each user's sums and counts with privacy noise, a column per group.

    `member` has a row per user, true in the column of their group.
    """
    users = np.arange(len(member)) if ids is None else ids

    def noise(size: float, purpose: Purpose, when: int = 0) -> np.ndarray | float:
        keys = settings.seed, purpose, when, users[:, None], np.arange(member.shape[1])
        return size * draws.normal(*keys) if size else 0.0

    own = member * performance[:, None]
    sums = own + noise(settings.fixed_noise, Purpose.SUM_NOISE)
    sums += noise(settings.fresh_noise, Purpose.FRESH_NOISE, round_number)
    return sums, member + noise(settings.fixed_noise, Purpose.COUNT_NOISE)


def loss_and_gradients(
    vectors: np.ndarray,
    items: np.ndarray,
    ratings: Ratings,
    unrated: np.ndarray,
    *,
    weights: np.ndarray,
    penalty: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each user's loss, and the gradients of the losses' weighted sum.

    A user's loss is the mean of sigmoid(unrated score - rated score), plus `penalty`
    times the mean squares of their vector, their rated items and their unrated ones.
    """
    owner, rated, sizes = ratings.owner, ratings.items, ratings.sizes
    users = np.column_stack([vectors, np.ones(len(vectors))])  # 1 meets the item bias
    contrast = items.take(unrated, axis=0)
    contrast -= items.take(rated, axis=0)
    misordered = expit(np.einsum("ij,ij->i", users.repeat(sizes, axis=0), contrast))
    squares = (items**2).mean(axis=1)
    per_pair = misordered + penalty * (squares[rated] + squares[unrated])
    loss = np.bincount(owner, per_pair) / sizes + penalty * (vectors**2).mean(axis=1)

    share = (weights / sizes)[owner]
    slope = share * misordered * (1 - misordered)
    both = np.concatenate([unrated, rated])
    pulls = coo_array(
        (np.concatenate([slope, -slope]), (both, np.tile(owner, 2))),
        shape=(len(items), len(users)),
    ).tocsc()
    uses = np.bincount(both, np.tile(share, 2), minlength=len(items))
    of_items = pulls @ users + 2 * penalty / items.shape[1] * uses[:, None] * items
    of_users = pulls.T @ items[:, :-1]
    of_users += 2 * penalty / vectors.shape[1] * weights[:, None] * vectors
    return loss, of_users, of_items


def client_update(
    devices: Devices, received: Broadcast, round_number: int, settings: Settings
) -> tuple[Devices, Upload, np.ndarray]:
    """Take one step. Return the devices, their upload, and their own performance."""
    seed, ids, ratings = settings.seed, devices.ids, devices.ratings
    draw = draws.uniform(seed, Purpose.DROPOUT, round_number, ids)
    present = draw >= settings.dropout
    keys = seed, Purpose.NEGATIVE, round_number, ids[ratings.owner], ratings.position
    scale = step_scale(received.averages, settings.fairness, settings.power)
    loss, of_users, of_items = loss_and_gradients(
        devices.vectors,
        received.items,
        ratings,
        ratings.unrated(draws.uniform(*keys)),
        weights=present * scale[devices.groups],
        penalty=settings.penalty,
    )
    member = devices.groups[:, None] == np.arange(len(scale))
    sums, counts = disguise(
        1 - loss, member, settings, round_number=round_number, ids=ids
    )
    rate = settings.learning_rate
    moved = replace(devices, vectors=devices.vectors - rate * of_users)
    return moved, Upload(-rate * of_items, present @ sums, present @ counts), 1 - loss
