"""Mass Accuracy: how much of an attribution falls on the ground-truth words."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.audit.intervals.estimate import Floats
from course_utils.common.errors import InputError

NO_WORD = -1


def merge_pieces(scores: ArrayLike, word_of: ArrayLike, words: int) -> Floats:
    """Sum the tokens' absolute scores into one score for each of `words` words.

    `word_of` gives each token's word, or -1 for a token such as [CLS].

    >>> merge_pieces([9, 1, -2, 4, 9], word_of=[-1, 0, 0, 1, -1], words=2)
    array([3., 4.])
    """
    sizes, word_of = np.abs(np.asarray(scores, dtype=float)), np.asarray(word_of)
    kept = word_of != NO_WORD
    return np.bincount(word_of[kept], sizes[kept], minlength=words).astype(float)


def shares(scores: ArrayLike) -> Floats:
    """Return the absolute scores divided by their sum: NaN if all are 0."""
    sizes = np.abs(np.asarray(scores, dtype=float))
    return sizes / (sizes.sum() or np.nan)


def mass_accuracy(scores: ArrayLike, mask: ArrayLike) -> float:
    """Return the share of the absolute attribution that is on the marked words.

    It is undefined (NaN) if no word is marked or every score is 0.

    >>> mass_accuracy([3, -1, 0, -4], mask=[1, 0, 0, 1])
    0.875
    """
    share, marked = shares(scores), np.asarray(mask, dtype=bool)
    if share.shape != marked.shape:
        raise InputError(
            f"There are {share.size} scores but the mask has {marked.size} words. "
            "Give one score for each word."
        )
    return float(share[marked].sum()) if marked.any() else np.nan
