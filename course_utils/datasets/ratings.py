"""Users' ratings of items, for the recommenders. Datasheet: data/ratings.md."""

from pathlib import Path

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.datasets.dataset import Dataset, Source
from course_utils.datasets.entry import Entry, Original

# MovieLens 1M's seven bands, each by its youngest age.
AGES = {
    0: "Under 18",
    18: "18 to 24",
    25: "25 to 34",
    35: "35 to 44",
    45: "45 to 49",
    50: "50 to 55",
    56: "56 and over",
}
GENDERS = {"F": "Female", "M": "Male"}


def load_ratings(source: Source = "shipped") -> Dataset:
    """Load students' ratings of lecturers, or as the original, MovieLens 100K.

    Either way `frame` has `user`, `item`, `rating` (1 to 5) and `time`, which
    orders each user's ratings. The label, a "click", is a rating of 5.
    """
    frame = ENTRY.read(source)
    if source == "shipped":
        frame = frame.assign(time=-frame["semesters_ago"])
        sensitive = frame[["semester"]].map("Semester {}".format)
    else:
        bands = pd.cut(frame["age"], [*AGES, 200], right=False, labels=[*AGES.values()])
        sensitive = frame[["gender"]].assign(age=bands.astype("str"))
    return Dataset(
        name=ENTRY.name,
        X=frame[["item", "time"]],
        y=(frame["rating"] == 5).astype(int).rename("top_rating"),
        sensitive=sensitive,
        frame=frame,
        positive="rated 5 out of 5",
        positive_is_benefit=True,
        source=source,
        person=frame["user"],
    )


def read_movielens(path: Path, **_: str | None) -> pd.DataFrame:
    """Join u.data to the u.user beside it, or RecBole's .inter to its .user."""
    recbole = path.suffix == ".inter"
    users_path = path.with_suffix(".user") if recbole else path.with_name("u.user")
    ratings = _read(path, dict.fromkeys(["user", "item", "rating", "time"], "int64"))
    users = _read(users_path, {"user": "int64", "age": "int64", "gender": "str"})
    users = users.assign(gender=users["gender"].map(GENDERS)).dropna()
    users = users[users["age"].between(0, 199)].drop_duplicates("user")
    if not ratings["rating"].between(1, 5).all():
        raise InputError(f"{path} has ratings outside 1 to 5. Add the published file.")
    strangers = ratings.loc[~ratings["user"].isin(users["user"]), "user"]
    if len(strangers):
        raise InputError(
            f"{users_path.name} gives no age and gender for user {strangers.iloc[0]}. "
            "Add both files as they were published."
        )
    return ratings.merge(users, on="user")


def _read(path: Path, columns: dict[str, str]) -> pd.DataFrame:
    try:
        with path.open(encoding="latin-1") as file:
            first = file.readline()
        return pd.read_csv(
            path,
            sep="|" if "|" in first else "\t",
            skiprows=int(first.startswith("user_id")),
            usecols=range(len(columns)),
            names=list(columns),
            dtype=columns,
            encoding="latin-1",
        )
    except OSError:
        problem = "was not found"
    except (ValueError, OverflowError):
        problem = f"does not start with the columns {', '.join(columns)}"
    raise InputError(
        f"{path.name} {problem}. Add ml-100k.zip, or a folder with u.data and u.user."
    )


ENTRY = Entry(
    name="ratings",
    about="Students' ratings of lecturers; as the original, MovieLens 100K",
    load=load_ratings,
    shipped="ratings.csv.gz",
    original=Original(
        file_name="u.data",
        companions=("u.user",),
        where="GroupLens's MovieLens 100K, ml-100k.zip",
        read=read_movielens,
        rows=100_000,
        url="https://files.grouplens.org/datasets/movielens/ml-100k.zip",
        sha256="06416e597f82b7342361e41163890c81036900f418ad91315590814211dca490",
    ),
)
