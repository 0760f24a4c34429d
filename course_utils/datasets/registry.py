"""Every data set by name. A new set is a module with an `ENTRY`, listed here."""

from course_utils.common.errors import InputError
from course_utils.common.wording import unknown
from course_utils.datasets import (
    adult,
    compas,
    credit,
    housing,
    loan,
    mortgage,
    ratings,
    readmission,
    sentences,
)
from course_utils.datasets.dataset import Dataset, Source
from course_utils.datasets.entry import Entry

_SETS = (
    mortgage,
    compas,
    adult,
    credit,
    housing,
    readmission,
    ratings,
    sentences,
    loan,
)
ENTRIES = {module.ENTRY.name: module.ENTRY for module in _SETS}


def find(name: str) -> Entry:
    try:
        return ENTRIES[name.strip().lower()]
    except KeyError:
        raise InputError(unknown("data set", name, ENTRIES)) from None


def load(name: str, source: Source | None = None) -> Dataset:
    """Load a data set by name: by default the shipped file, if there is one.

    >>> load("compas")
    compas (real data): 7,214 rows, 6 predictors
    positive: arrested again within two years (45.1% of rows); to be predicted so is a harm
    sensitive: race, sex
    """  # noqa: E501
    entry = find(name)
    return entry.load() if source is None else entry.load(source)


def is_added(name: str) -> bool:
    """Say whether the user has added or fetched this set's original."""
    return find(name).added_path.is_file()
