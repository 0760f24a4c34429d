"""F2MF's server, and the only two messages that cross the network."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Broadcast(NamedTuple):
    """The server's whole state, which it sends to every device."""

    items: np.ndarray  # a row per item: its vector, then its bias
    averages: np.ndarray  # each group's mean training performance, last round


class Upload(NamedTuple):
    """What a device sends to the server, or the sum of that over several devices."""

    item_steps: np.ndarray
    sums: np.ndarray  # a slot for every group, so that none stands out
    counts: np.ndarray


def server_step(state: Broadcast, uploads: Sequence[Upload]) -> Broadcast:
    """Add up the steps, and estimate each group's average from the noisy slots.

    Noise can leave a group with a count near or below zero. Such a group keeps
    its last average, as does one whose members all missed the round.
    """
    if not uploads:
        return state
    steps, sums, counts = (sum(field) for field in zip(*uploads, strict=True))
    averages = np.divide(sums, counts, out=state.averages.copy(), where=counts >= 1)
    return Broadcast(state.items + steps, averages)
