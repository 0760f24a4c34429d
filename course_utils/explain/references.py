"""The benchmark's two model-free baselines: uniform random and Pattern Variant."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from course_utils.explain.metrics import Floats, shares


def uniform_random(rows: pd.DataFrame, *, seed: int = 0) -> list[Floats]:
    """Give every word a share at random."""
    rng = np.random.default_rng(seed)
    return [shares(rng.random(len(words))) for words in rows["words"]]


def pattern_variant(rows: pd.DataFrame) -> list[Floats]:
    """Score each word by how its tf-idf covaries, over `rows`, with the row's form.

    Each form is set against the rest: with the classes coded 0, 1 and 2, the words
    of the middle one would have no covariance at all.
    """
    vectorizer = TfidfVectorizer()
    tfidf = vectorizer.fit_transform(rows["words"].map(" ".join))
    is_form = pd.get_dummies(rows["form"], dtype=float)
    sizes = np.abs(tfidf.T @ (is_form - is_form.mean()).to_numpy()) / len(rows)
    covariance = dict(zip(is_form, sizes.T, strict=True))
    terms, column = vectorizer.build_analyzer(), vectorizer.vocabulary_
    return [
        shares([sum(covariance[form][column[t]] for t in terms(w)) for w in words])
        for words, form in zip(rows["words"], rows["form"], strict=True)
    ]
