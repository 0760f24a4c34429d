"""Normalising a cell's text: spaces, invisible characters, accents and case."""

import re
import unicodedata

_EXCEL_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}

# In a column of labels or numbers. In a column of groups, "NA" is a group.
NO_VALUE = {"", "?", "-", "na", "n/a", "nan", "<na>", "null"} | _EXCEL_ERRORS

_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00\u200b\u200e\u200f\ufeff]")


def tidy(cell: str) -> str:
    """Trim a cell, drop invisible characters, and store accents in one way."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).strip()


def match_key(cell: str) -> str:
    """Return the same text for spellings that differ only in case or spacing.

    >>> match_key(" New  York") == match_key("new york")
    True
    """
    return " ".join(tidy(cell).split()).casefold()
