"""Labels and predictions of several classes, numbered together."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.options import option
from course_utils.common.wording import listing, natural_order
from course_utils.tables.cells import NO_VALUE, encode, grouped, match_key
from course_utils.tables.groups import MISSING, names_of

MOST_CLASSES = 50


def read_classes(
    columns: Mapping[str, pd.Series],
) -> tuple[list[str], dict[str, NDArray[np.intp]], tuple[str, ...]]:
    """Return the classes, each column's codes (-1 if blank), and any remarks."""
    encoded = {key: encode(column) for key, column in columns.items()}
    for key, (_, values) in encoded.items():
        if len(values) > MOST_CLASSES:
            raise InputError(
                f"{columns[key].name!r} has {len(values):,} different values, and the "
                f"limit is {MOST_CLASSES} classes. If they are amounts, audit them as "
                "a regression; if not, merge the rare ones."
            )
    spellings = iter(names_of(v for _, values in encoded.values() for v in values))
    spelled = {
        key: [next(spellings) for _ in values] for key, (_, values) in encoded.items()
    }
    found = dict.fromkeys(s for own in spelled.values() for s in own if s != MISSING)
    classes = sorted(
        grouped(found, match_key), key=lambda alike: natural_order(alike[0])
    )
    numbers = {spelling: n for n, alike in enumerate(classes) for spelling in alike}
    renumbered = {
        key: [numbers.get(s, -1) for s in own] for key, own in spelled.items()
    }
    first, *others = (set(own) - {-1} for own in renumbered.values())
    if len(classes) < 2 or not all(first & other for other in others):
        held = "; ".join(
            f"{columns[k].name!r} holds {listing(spelled[k])}" for k in spelled
        )
        raise InputError(
            f"{held}. Give two or more classes, written alike in each column."
        )
    remarks = [f"Read {listing(alike)} as one class." for alike in classes if alike[1:]]
    remarks += [
        f"Read {name!r} as a class. If it means 'not recorded', leave it blank, or "
        f"read the file with {option('missing')}."
        for name, *_ in classes
        if name.casefold() in NO_VALUE
    ]
    codes = {key: np.array([*renumbered[key], -1])[encoded[key][0]] for key in columns}
    return [name for name, *_ in classes], codes, tuple(remarks)
