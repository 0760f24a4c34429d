"""Each user's ratings in time order, split into train, validation and test."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_utils.common.choices import check_choice
from course_utils.common.errors import InputError
from course_utils.common.wording import counted
from course_utils.datasets import Dataset

PARTS = ("train", "validation", "test")


@dataclass(frozen=True, eq=False, repr=False)
class Histories:
    """Ratings with users and items numbered from 0.

    Attributes
    ----------
    rows
        `user`, `item`, `click` and `part`, by user and then by time.
    groups
        A row per user: the sensitive attributes, and `activity`, which is
        "active" above the mean number of training ratings.
    """

    rows: pd.DataFrame
    groups: pd.DataFrame
    n_items: int

    @property
    def n_users(self) -> int:
        return len(self.groups)

    def __repr__(self) -> str:
        sizes = self.rows["part"].value_counts()
        parts = ", ".join(f"{sizes[part]:,} {part}" for part in PARTS)
        return f"{self.n_users:,} users, {self.n_items:,} items; ratings: {parts}"

    def pairs(self, part: str) -> tuple[np.ndarray, np.ndarray]:
        """Return the user and the item of each rating in one part."""
        check_choice("part", part, PARTS)
        rows = self.rows[self.rows["part"] == part]
        return rows["user"].to_numpy(), rows["item"].to_numpy()


def split_by_time(
    ratings: Dataset, *, min_ratings: int = 10, users: int | None = None, seed: int = 0
) -> Histories:
    """Hold out each user's last tenth for test, and the tenth before for validation.

    Users with fewer than `min_ratings` are left out, and at most `users` are kept,
    at random. Ratings made at the same time are put in random order. Of several
    ratings of one item by one user, the first counts.
    """
    rng = np.random.default_rng(seed)
    rows = ratings.frame[["user", "item", "time"]].assign(click=ratings.y)
    rows = rows.sample(frac=1, random_state=rng).sort_values(["user", "time"])
    rows = rows.drop_duplicates(["user", "item"])
    rows = rows[rows["user"].isin(_chosen(rows["user"], min_ratings, users, rng))]

    by_user = rows.groupby("user")
    from_end = by_user.cumcount(ascending=False)
    tenth = np.maximum(by_user["item"].transform("size") // 10, 1)
    part = np.array(PARTS)[2 - np.minimum(from_end // tenth, 2)]
    user = pd.factorize(rows["user"], sort=True)[0]
    item, items = pd.factorize(rows["item"], sort=True)

    trained = np.bincount(user[part == "train"])
    groups = ratings.sensitive.loc[by_user.head(1).index].reset_index(drop=True)
    groups["activity"] = np.where(trained > trained.mean(), "active", "less active")
    columns = {"user": user, "item": item, "click": rows["click"].to_numpy()}
    table = pd.DataFrame({**columns, "part": pd.Categorical(part, PARTS)})
    return Histories(table, groups, len(items))


def _chosen(
    raters: pd.Series, min_ratings: int, most: int | None, rng: np.random.Generator
) -> np.ndarray:
    sizes = raters.value_counts().sort_index()
    sizes = sizes[sizes >= min_ratings]
    if (sizes < len(PARTS)).any():
        raise InputError(
            f"User {sizes.idxmin()} has {counted(sizes.min(), 'rating')}, and needs "
            "one each for train, validation and test. Set min_ratings to 3 or more."
        )
    if sizes.empty:
        raise InputError(f"Nobody has {min_ratings} ratings. Lower min_ratings.")
    if most is not None and most < 1:
        raise InputError(f"Cannot keep {most} users. Ask for 1 or more, or for None.")
    return rng.permutation(sizes.index)[:most]
