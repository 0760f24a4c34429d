"""Dates and times as people and programs write them, or a refusal: never a guess.

dateparser knows the languages and layouts. It also guesses freely, so its reading is
accepted only if that accounts for every number in the text, in the only order possible.
"""

import re
from collections.abc import Mapping
from datetime import datetime, time
from zoneinfo import ZoneInfo

from course_utils.common.errors import InputError

_ISO = re.compile(
    r"\d{4}(-?)\d\d\1\d\d"
    r"(?P<clock>[T ]\d\d(:?\d\d(:?\d\d([.,]\d+)?)?)?(Z|[+-]\d\d(:?\d\d)?)?)?"
)
_CLOCK = re.compile(
    r"(?<![\d.])\d\d?(?:(?::\d\d){1,2}(?:\.\d+)?|h\d\d|(?= ?[ap]\.?m\b))"
    r"(?:[ a-z.]*[+-]\d\d?(?::?\d\d)?\b)?",
    re.IGNORECASE,
)
_PLACE = re.compile(r"[ (\[]+([A-Z][a-z]+(?:/[A-Za-z_-]+)+)[)\]]?$")
# Each has one meaning. CST, IST and BST have several.
_ZONES = re.compile(r"(UTC|GMT).*|Z|[WCE]ES?T|[EMP][SD]T|AE[SD]T|NZ[SD]T|JST|KST")
_WEEKDAY = re.compile(r"(mon|tues|wednes|thurs|fri|satur|sun)day", re.IGNORECASE)
_DAYS = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
_YEARS = range(1970, 2200)


class _Unclear(ValueError):
    """Its text says what is in doubt."""


def read_time(text: str, where: str) -> datetime:
    """Read one time. With no zone it is local; a bare date means its end.

    >>> read_time("Montag, 1. März 2027, 17:00 UTC", "here").timestamp()
    1803920400.0
    """
    return read_times({where: text})[where]


def read_times(column: Mapping[str, str]) -> dict[str, datetime]:
    """Read times that were written alike, each keyed by its place, for errors to name.

    Whether 01/02/2027 starts with the day is settled by a 13/02/2027 beside it.
    """
    orders = {_order_shown(text) for text in column.values()} - {None}
    order = orders.pop() if len(orders) == 1 else None
    times = {}
    for where, text in column.items():
        try:
            times[where] = _local(_read(" ".join(text.split()), order))
        except (ValueError, OverflowError, OSError, KeyError) as error:
            doubt = f" ({error})" if isinstance(error, _Unclear) else ""
            raise InputError(
                f"{where}: {text!r:.80} is not a time that can be read only one way"
                f"{doubt}. Write it as 2027-03-01 17:00, with an offset such as "
                "+01:00 if need be."
            ) from None
    return times


def _date_numbers(text: str) -> list[int]:
    return [int(one) for one in re.findall(r"\d{1,20}", _CLOCK.sub(" ", text, count=1))]


def _order_shown(text: str) -> str | None:
    match _date_numbers(text):
        case [first, second, year] if year in _YEARS and (first > 12) != (second > 12):
            return "DMY" if first > 12 else "MDY"
    return None


def _read(text: str, order: str | None) -> datetime:
    if place := _PLACE.search(text):
        moment = _read(text[: place.start()], order)
        return moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(place[1]))
    if iso := _ISO.fullmatch(text):
        moment, has_clock = datetime.fromisoformat(text), bool(iso["clock"])
    else:
        moment, has_clock = _in_any_layout(text, _order_shown(text) or order)
    if has_clock:
        return moment
    return datetime.combine(moment, time(23, 59, 59), moment.tzinfo)


def _in_any_layout(text: str, order: str | None) -> tuple[datetime, bool]:
    from dateparser.date import DateDataParser  # slow to import

    numbers = _date_numbers(text)
    if not any(number in _YEARS for number in numbers):
        raise _Unclear("it needs a year of four digits")
    if len(numbers) > 3 or "midnight" in text.lower():
        raise _Unclear("the time of day needs hours, a colon and minutes")
    if numbers[0] in _YEARS:
        order = "YMD"
    elif len(numbers) == 3 and numbers[0] != numbers[1] and not order:
        raise _Unclear("either the day or the month could come first")
    settings = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True}
    settings |= {"DATE_ORDER": order or "DMY", "RETURN_TIME_AS_PERIOD": True}
    found = DateDataParser(settings=settings).get_date_data(text[:200])
    if (moment := found.date_obj) is None:
        raise ValueError
    parts = {"Y": moment.year, "M": moment.month, "D": moment.day}
    in_order = [parts[one] for one in order or "DMY"]
    named_month = sorted(numbers) == [moment.day, moment.year]
    if numbers != in_order and not named_month:
        raise ValueError
    if moment.tzinfo and not _ZONES.fullmatch(moment.tzname() or ""):
        raise _Unclear(f"{moment.tzname()} may name more than one zone")
    if (day := _WEEKDAY.search(text)) and day[1].lower() != _DAYS[moment.weekday()]:
        raise _Unclear(f"that date is no {day[0]}")
    return moment, found.period == "time"


def _local(moment: datetime) -> datetime:
    if moment.year not in _YEARS:
        raise ValueError
    if moment.timestamp() != moment.replace(fold=1).timestamp():
        raise _Unclear("the clocks change in that hour")
    return moment.astimezone()
