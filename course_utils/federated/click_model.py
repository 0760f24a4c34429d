"""A small DLRM that predicts a click on an item from the user's last ten clicks.

The item's embedding, the mean embedding of those clicks and the dot product of the two
feed one layer of ReLUs and a sigmoid. No input says who the user is.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.special import expit

from course_utils.federated.histories import Histories

DIMENSIONS, HIDDEN, RECENT = 8, 32, 10


class Weights(NamedTuple):
    embeddings: np.ndarray  # a row per item
    hidden: np.ndarray  # a column per unit; the last row holds the biases
    output: np.ndarray  # an entry per unit
    bias: np.ndarray


class Examples(NamedTuple):
    """Ratings, user after user. `recent` averages the clicks that came before each."""

    user: np.ndarray
    item: np.ndarray
    click: np.ndarray
    recent: csr_array

    def take(self, rows: np.ndarray) -> "Examples":
        return Examples(*(column[rows] for column in self))


def examples(data: Histories, part: str) -> Examples:
    user, item, click = data.rows[["user", "item", "click"]].to_numpy().T
    earlier = click.cumsum() - click
    own = np.minimum(earlier - earlier[user.searchsorted(user)], RECENT)
    rows, back = np.nonzero(np.arange(RECENT) < own[:, None])
    clicked = item[click == 1][earlier[rows] - 1 - back]
    recent = csr_array((1 / own[rows], (rows, clicked)), (len(user), data.n_items))
    wanted = np.flatnonzero(data.rows["part"] == part)
    return Examples(user, item, click, recent).take(wanted)


def initial_weights(n_items: int, rng: np.random.Generator) -> Weights:
    inputs = 2 * DIMENSIONS + 2
    return Weights(
        rng.normal(scale=0.05, size=(n_items, DIMENSIONS)),
        rng.normal(scale=inputs**-0.5, size=(inputs, HIDDEN)),
        rng.normal(scale=HIDDEN**-0.5, size=HIDDEN),
        np.zeros(1),
    )


def forward(
    weights: Weights, batch: Examples, held: np.ndarray | bool = True
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the inputs, the hidden units (0 unless `held`) and P(click)."""
    item, taste = weights.embeddings[batch.item], batch.recent @ weights.embeddings
    match = np.einsum("ij,ij->i", item, taste)
    inputs = np.column_stack([item, taste, match, np.ones(len(item))])
    units = np.maximum(inputs @ weights.hidden, 0) * held
    return inputs, units, expit(units @ weights.output + weights.bias)


def gradients(weights: Weights, batch: Examples, held: np.ndarray) -> Weights:
    """Return each user's gradient of their mean cross-entropy, along a first axis.

    `held` has a row per user, true for the hidden units that their device runs.
    """
    _, starts, owner, sizes = np.unique(
        batch.user, return_index=True, return_inverse=True, return_counts=True
    )
    inputs, units, chance = forward(weights, batch, held[owner])
    at_output = ((chance - batch.click) / sizes[owner])[:, None]
    at_units = at_output * weights.output * (units > 0)
    edges = [DIMENSIONS, 2 * DIMENSIONS, 2 * DIMENSIONS + 1]
    item, taste, _, _ = np.hsplit(inputs, edges)
    at_item, at_taste, at_match, _ = np.hsplit(at_units @ weights.hidden.T, edges)

    # Each example moves its own item, and each recent click by its share of the mean.
    count, n_items, recent = len(owner), len(weights.embeddings), batch.recent.tocoo()
    moved = np.r_[owner, owner[recent.row]] * n_items + np.r_[batch.item, recent.col]
    sources = np.r_[:count, count + recent.row]
    spread = coo_array(
        (np.r_[np.ones(count), recent.data], (moved, sources)),
        shape=(len(sizes) * n_items, 2 * count),
    )
    of_rows = spread @ np.r_[at_item + at_match * taste, at_taste + at_match * item]
    own_rows = map(slice, starts, starts + sizes)
    return Weights(
        of_rows.reshape(len(sizes), n_items, DIMENSIONS),
        np.array([inputs[rows].T @ at_units[rows] for rows in own_rows]),
        np.add.reduceat(at_output * units, starts),
        np.add.reduceat(at_output, starts),
    )
