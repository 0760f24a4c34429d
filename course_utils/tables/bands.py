"""Numbers cut into bands, and the periods or places that an audit is repeated by."""

import calendar
import itertools
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.common.errors import InputError
from course_utils.common.wording import counted, listing, natural_order
from course_utils.tables.arrays import as_numbers
from course_utils.tables.cells import encode, tidy
from course_utils.tables.dates import read_times
from course_utils.tables.groups import MISSING, Attribute, names_of

MOST_PERIODS = 120
_MOST_DAYS = 31
_ISO_DATE = r"\d{4}-\d\d-\d\d"
_DATE = (
    r"^(\d{4}[./-]\d\d?[./-]\d\d?"  # 2027/3/1
    r"|\d\d?[ ./-]+(?:\d\d?|[^\W\d]{3,})[ ./-]+\d{4}"  # 1.3.2027, 1 March 2027
    r"|[A-Z][a-z]{2,8}\.? \d\d?, \d{4})"  # March 1, 2027
    r"(?:,?[ T].*)?$"
)
_MONTH = re.compile(r"(?P<month>[a-z]+|0?[1-9]|1[0-2])(?:[ ./-](?P<year>\d{4}))?")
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
    days = names[known].str.extract(_DATE, expand=False)
    if known.any() and days.notna().all():
        days = _as_iso(days, name)
        is_long = days.nunique() > _MOST_DAYS
        names[known] = days.str[: 7 if is_long else 10]
        remarks += [f"The dates in {name!r} are taken by month."] if is_long else []
    periods = list(dict.fromkeys(names[known]))
    if not 0 < len(periods) <= MOST_PERIODS:
        raise InputError(
            f"{name!r} has {len(periods):,} different values, and an audit is repeated "
            f"for 1 to {MOST_PERIODS}. Give a column of months or sites, or of dates "
            "written as 2027-03-01."
        )
    if all(map(_year_and_month, periods)):
        periods.sort(key=_year_and_month)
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


def _as_iso(days: pd.Series, name: str) -> pd.Series:
    written = days.unique()
    # More days than this are too many periods, and slow to read.
    if days.str.fullmatch(_ISO_DATE).all() or len(written) > MOST_PERIODS * _MOST_DAYS:
        return days
    times = read_times({f"In {name!r}, value {n}": d for n, d in enumerate(written, 1)})
    iso = (f"{time:%Y-%m-%d}" for time in times.values())
    return days.map(dict(zip(written, iso, strict=True)))


def _year_and_month(period: str) -> tuple[int, ...]:
    """Read "March", "Mar 2027" or "03/2027"; anything else gives an empty tuple."""
    if not (found := _MONTH.fullmatch(period.casefold())):
        return ()
    month, year = found["month"], found["year"]
    number = int(month) if month.isdigit() and year else _MONTHS.get(month)
    return (int(year or 0), number) if number else ()
