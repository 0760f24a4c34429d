"""`Dataset`, the type that every loader returns."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_utils.common.errors import InputError

Source = Literal["shipped", "original"]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Dataset:
    """Predictors, label and sensitive attributes, row for row.

    Attributes
    ----------
    X
        Predictors: numbers, and categories as text, with missing values kept.
        No column of `sensitive` is among them, nor one that gives the label away.
    y
        The label: 1 for the positive class, else 0.
    sensitive
        One column of group names per sensitive attribute.
    frame
        Every column of the file, including those that no model should see.
    positive
        What a label of 1 means.
    positive_is_benefit
        Whether being predicted positive helps a person, or harms them.
    source
        "shipped" with the course, or an "original" that the user added.
    synthetic
        True when the rows are generated and describe nobody.
    person
        Who each row is about, where one person can have several rows.
    """

    name: str
    X: pd.DataFrame
    y: pd.Series
    sensitive: pd.DataFrame
    frame: pd.DataFrame
    positive: str
    positive_is_benefit: bool
    source: Source = "shipped"
    synthetic: bool = False
    person: pd.Series | None = None

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        kind = "SYNTHETIC stand-in" if self.synthetic else "real data"
        stake = "benefit" if self.positive_is_benefit else "harm"
        return (
            f"{self.name} ({kind}): {len(self):,} rows, {self.X.shape[1]} predictors\n"
            f"positive: {self.positive} ({self.y.mean():.1%} of rows); "
            f"to be predicted so is a {stake}\n"
            f"sensitive: {', '.join(self.sensitive)}"
        )

    def subset(self, rows: ArrayLike) -> Self:
        """Keep the rows picked by a Boolean mask or by position, numbered afresh."""
        picked = np.asarray(rows)
        parts = {
            part: table.iloc[picked].reset_index(drop=True)
            for part in ("X", "y", "sensitive", "frame", "person")
            if (table := getattr(self, part)) is not None
        }
        return replace(self, **parts)

    def sample(self, rows: int, *, seed: int = 0) -> Self:
        """Keep so many rows, drawn at random without replacement."""
        if not 0 < rows <= len(self):
            raise InputError(
                f"Cannot draw {rows:,} rows from {self.name}. "
                f"Ask for between 1 and {len(self):,}."
            )
        return self.subset(np.random.default_rng(seed).permutation(len(self))[:rows])
