"""Consumer loans from a German bank in the 1970s. Datasheet: data/credit.md."""

import numpy as np

from course_utils.datasets.dataset import Dataset, Source
from course_utils.datasets.entry import Entry


def load_credit(source: Source = "shipped") -> Dataset:
    """Load 1,000 granted loans. Sex cannot be recovered from this file."""
    frame = ENTRY.read(source)
    frame["age_group"] = np.where(frame["age"] > 25, "Over 25", "25 or under")
    sensitive = ["age_group", "foreign_worker"]
    return Dataset(
        name=ENTRY.name,
        X=frame.drop(columns=[*sensitive, "age", "personal_status", "repaid"]),
        y=frame["repaid"],
        sensitive=frame[sensitive],
        frame=frame,
        positive="repaid as agreed",
        positive_is_benefit=True,
    )


ENTRY = Entry(
    name="credit",
    about="Consumer loans from a German bank, 1973-75",
    load=load_credit,
    shipped="credit.csv.gz",
)
