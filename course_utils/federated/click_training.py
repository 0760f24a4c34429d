"""Federated training of the click model, with cost savings for weak devices."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from course_utils.common.errors import InputError
from course_utils.federated import click_model
from course_utils.federated.click_model import HIDDEN, Examples, Weights
from course_utils.federated.compression import prune, quantise
from course_utils.federated.histories import Histories
from course_utils.federated.tiers import TIERS, assign_tiers

CLIENTS_PER_ROUND, ROUNDS, SERVER_RATE = 100, 20, 0.1
FULL_BITS = 32


@dataclass(frozen=True, kw_only=True)
class Shortcut:
    """How weak devices save work. Triples are for the low, middle and high tiers.

    Attributes
    ----------
    exclude_low
        The low tier never trains, though it still uses the model.
    over_select
        Invite this share more devices than needed, and drop the slowest.
    pruned
        The share of an update's entries that is left out, at random.
    bits, sign_bit
        How an update is rounded: see `quantise`. 32 bits is no rounding.
    width
        The share of the hidden units that a device trains.
    """

    exclude_low: bool = False
    over_select: float = 0.0
    pruned: tuple[float, float, float] = (0, 0, 0)
    bits: tuple[int, int, int] = (32, 32, 32)
    sign_bit: bool = False
    width: tuple[float, float, float] = (1, 1, 1)

    def __post_init__(self) -> None:
        if not 0 <= self.over_select < np.inf:
            raise InputError(f"over_select is {self.over_select}. Make it 0 or more.")
        rules = {
            "pruned": (lambda share: 0 <= share <= 1, "from 0 to 1"),
            "bits": (lambda bits: bits in range(1, 33), "from 1 to 32"),
            "width": (lambda share: 0 < share <= 1, "above 0 and at most 1"),
        }
        for name, (allowed, wanted) in rules.items():
            values = getattr(self, name)
            if np.shape(values) != (len(TIERS),) or not all(map(allowed, values)):
                raise InputError(
                    f"{name} is {values}. Give three numbers {wanted}, for the low, "
                    "middle and high tiers."
                )


class Updates(NamedTuple):
    """What the server receives, with an entry per device along each first axis."""

    gradients: Weights
    sizes: np.ndarray
    held: np.ndarray


def select(
    tiers: np.ndarray, shortcut: Shortcut, rng: np.random.Generator
) -> np.ndarray:
    """Return the users whose updates count in this round, in rising order."""
    queue = rng.permutation(len(tiers))
    if shortcut.exclude_low:
        queue = queue[tiers[queue] > 0]
    invited = queue[: round(CLIENTS_PER_ROUND * (1 + shortcut.over_select))]
    fastest_first = invited[np.argsort(-tiers[invited], kind="stable")]
    return np.sort(fastest_first[:CLIENTS_PER_ROUND])


def client_update(
    weights: Weights,
    batch: Examples,
    tier: int,
    shortcut: Shortcut,
    rng: np.random.Generator,
) -> tuple[Updates, float]:
    """Return the updates of some devices of one tier, and the bytes that they take."""
    sizes = np.unique_counts(batch.user).counts
    units = int(np.ceil(shortcut.width[tier] * HIDDEN))
    held = np.broadcast_to(np.arange(HIDDEN) < units, (len(sizes), HIDDEN))
    full = click_model.gradients(weights, batch, held)
    pruned, bits = shortcut.pruned[tier], shortcut.bits[tier]
    sent_bits = 0.0
    narrowed = full.hidden[..., :units], full.output[..., :units]
    for tensor in (full.embeddings, *narrowed, full.bias):
        rows = tensor.reshape(len(sizes), -1)
        if bits < FULL_BITS:
            rows = quantise(rows, bits, rng, sign_bit=shortcut.sign_bit)
        if pruned:
            rows = prune(rows, pruned, rng)
        tensor[...] = rows.reshape(tensor.shape)
        sent_bits += rows.size * (1 - pruned) * min(bits + shortcut.sign_bit, FULL_BITS)
    return Updates(full, sizes, held), sent_bits / 8


def server_step(
    weights: Weights, squares: Weights, received: list[Updates]
) -> tuple[Weights, Weights]:
    """Average the gradients, weighted by sample size, and take an AdaGrad step."""
    everyone = sum(updates.sizes.sum() for updates in received)
    # A unit that nobody held has a gradient of 0, and stays as it is.
    holders = np.maximum(sum(updates.sizes @ updates.held for updates in received), 1)
    moved, grown = [], []
    for n, behind in enumerate([everyone, holders, holders, everyone]):
        total = sum(np.tensordot(u.sizes, u.gradients[n], axes=1) for u in received)
        mean = total / behind
        grown.append(squares[n] + mean**2)
        moved.append(weights[n] - SERVER_RATE * mean / (np.sqrt(grown[n]) + 1e-10))
    return Weights(*moved), Weights(*grown)


def train(
    training: Examples, tiers: np.ndarray, shortcut: Shortcut, *, seed: int, rounds: int
) -> tuple[Weights, np.ndarray]:
    """Return the model, and the bytes that each tier uploaded."""
    # Separate streams: runs with one seed share their start and their invitations.
    start, invitations, rounding = np.random.default_rng(seed).spawn(3)
    weights = click_model.initial_weights(training.recent.shape[1], start)
    squares = Weights(*map(np.zeros_like, weights))
    sent = np.zeros(len(TIERS))
    for _ in range(rounds):
        chosen, received = select(tiers, shortcut, invitations), []
        for tier in np.unique(tiers[chosen]):
            theirs = np.isin(training.user, chosen[tiers[chosen] == tier])
            batch = training.take(np.flatnonzero(theirs))
            updates, size = client_update(weights, batch, tier, shortcut, rounding)
            received.append(updates)
            sent[tier] += size
        weights, squares = server_step(weights, squares, received)
    return weights, sent


def tier_changes(
    data: Histories,
    shortcuts: Mapping[str, Shortcut],
    *,
    alpha: float | None,
    seeds: Iterable[int] = range(5),
    rounds: int = ROUNDS,
    part: str = "test",
) -> pd.DataFrame:
    """Train with each shortcut and with none, from the same seed, and compare.

    Returns a row per shortcut and seed. `low`, `middle`, `high` and `overall` are
    relative changes in AUC; `mdac` is the greatest of the tiers' minus the least;
    `auc` is overall; `megabytes` and `low_megabytes` are uploads over the whole run.
    `alpha` is as in `assign_tiers`.
    """
    data.pairs(part)  # refuses an unknown part before any training
    training, held_out = (click_model.examples(data, one) for one in ("train", part))
    rows = {}
    for seed in seeds:
        tiers = assign_tiers(data, alpha, seed=seed)
        audiences = _audiences(held_out, tiers)
        aucs, sent = {}, {}
        for shortcut in dict.fromkeys([Shortcut(), *shortcuts.values()]):
            weights, sent[shortcut] = train(
                training, tiers, shortcut, seed=seed, rounds=rounds
            )
            chance = click_model.forward(weights, held_out)[-1]
            aucs[shortcut] = {
                name: roc_auc_score(held_out.click[theirs], chance[theirs])
                for name, theirs in audiences.items()
            }
        for name, shortcut in shortcuts.items():
            change = pd.Series(aucs[shortcut]) / pd.Series(aucs[Shortcut()]) - 1
            rows[name, seed] = {
                **change,
                "mdac": np.ptp(change[list(TIERS)]),
                "auc": aucs[shortcut]["overall"],
                "megabytes": sent[shortcut].sum() / 1e6,
                "low_megabytes": sent[shortcut][0] / 1e6,
            }
    if not rows:
        raise InputError("There is nothing to compare. Give a shortcut and a seed.")
    table = pd.DataFrame.from_dict(rows, orient="index")
    return table.rename_axis(["shortcut", "seed"]).loc[list(shortcuts)]


def _audiences(held_out: Examples, tiers: np.ndarray) -> dict[str, np.ndarray]:
    audiences = {name: tiers[held_out.user] == n for n, name in enumerate(TIERS)}
    for name, theirs in audiences.items():
        if len(np.unique(held_out.click[theirs])) < 2:
            raise InputError(
                f"The {name} tier needs both clicks and non-clicks among its held-out "
                "ratings, or it has no AUC. Keep more users, or raise alpha."
            )
    return audiences | {"overall": np.ones(len(held_out.user), dtype=bool)}
