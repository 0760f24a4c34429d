"""Numbers cut into bands, and the periods or places that an audit is repeated by."""

import calendar
import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.wording import counted, listing, natural_order
from course_utils.tables.arrays import as_numbers
from course_utils.tables.cells import encode, tidy
from course_utils.tables.groups import MISSING, Attribute, names_of

MOST_PERIODS = 120
_MOST_DAYS = 31
_ISO_DATE = r"\d{4}-\d\d-\d\d([ T].*)?"
_MONTHS = {
    name.casefold(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
}


def in_bands(column: pd.Series, edges: Sequence[float]) -> pd.Series:
    """Cut numbers at `edges`. One that lies on an edge belongs to the band above.

    >>> in_bands(pd.Series([24, 25, 60], name="age"), [25, 60]).to_list()
    ['under 25', '25 to under 60', '60 and over']
    """
    cuts = np.atleast_1d(np.asarray(edges, float))
    if not (cuts.size and np.isfinite(cuts).all() and (np.diff(cuts) > 0).all()):
        raise InputError(f"The edges for {column.name!r} must rise, as in 25,40,60.")
    words = [f"{edge:.15g}" for edge in cuts]
    inner = (f"{low} to under {high}" for low, high in itertools.pairwise(words))
    names = [f"under {words[0]}", *inner, f"{words[-1]} and over"]
    numbers = as_numbers(column)
    codes = np.where(np.isnan(numbers), -1, cuts.searchsorted(numbers, "right"))
    return pd.Series(pd.Categorical.from_codes(codes, names), name=column.name)


def read_periods(
    column: pd.Series, usable: NDArray[np.bool_]
) -> tuple[Attribute, list[str]]:
    """Return the `usable` rows' periods, in order, and remarks on the reading."""
    codes, values = encode(column)
    name, remarks = str(column.name), []
    names = pd.Series(names_of(values), dtype="str").map(tidy)
    known = names != MISSING
    if known.any() and names[known].str.fullmatch(_ISO_DATE).all():
        is_long = names[known].str[:10].nunique() > _MOST_DAYS
        names[known] = names[known].str[: 7 if is_long else 10]
        remarks += [f"The dates in {name!r} are taken by month."] if is_long else []
    periods = list(dict.fromkeys(names[known]))
    if not 0 < len(periods) <= MOST_PERIODS:
        raise InputError(
            f"{name!r} has {len(periods):,} different values, and an audit is repeated "
            f"for 1 to {MOST_PERIODS}. Give a column of months or sites, or of dates "
            "written as 2027-03-01."
        )
    if all(period.casefold() in _MONTHS for period in periods):
        periods.sort(key=lambda period: _MONTHS[period.casefold()])
    elif not getattr(column.dtype, "ordered", False):
        periods.sort(key=natural_order)
    periods.append(MISSING)
    codes = pd.Index(periods).get_indexer([*names, MISSING])[codes[usable]]
    *sizes, blank = np.bincount(codes, minlength=len(periods))
    if empty := [
        period for period, size in zip(periods, sizes, strict=False) if not size
    ]:
        raise InputError(
            f"In {name!r}, {listing(empty)} has no row that can be audited, as when "
            "labels are not in yet. Leave those rows out, or audit without labels."
        )
    if blank:
        remarks.append(
            f"{name!r} is blank in {counted(blank, 'row')}, which count only overall."
        )
    return Attribute(name, periods, codes.astype(np.int16)), remarks
