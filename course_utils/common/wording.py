"""Putting names and numbers into messages and tables."""

import difflib
import re
from collections.abc import Iterable
from typing import Any


def listing(items: Iterable[object], *, most: int = 8) -> str:
    """Quote some items for a message, and count the rest.

    >>> listing("abcd", most=2)
    "'a', 'b' and 2 more"
    """
    names = [str(item) for item in items]
    shown = ", ".join(repr(name[:60]) for name in names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def unknown(kind: str, name: object, choices: Iterable[object]) -> str:
    """Say that nothing has this name, which name is nearest, and what there is.

    >>> unknown("column", "rase", ["race", "sex"])
    "No column is called 'rase'. Did you mean 'race'? Choose from: 'race', 'sex'."
    """
    names = {str(choice).casefold(): str(choice) for choice in choices}
    nearest = difflib.get_close_matches(str(name).casefold(), names, n=1)
    hint = f" Did you mean {names[nearest[0]]!r}?" if nearest else ""
    options = listing(names.values(), most=20)
    return f"No {kind} is called {str(name)!r}.{hint} Choose from: {options}."


def counted(number: int, noun: str) -> str:
    """Put a number before a noun with a regular plural.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def natural_order(name: str) -> list[Any]:
    """Sort as people do, with numbers by size and letter case ignored.

    >>> sorted(["Ward 10", "ward 9"], key=natural_order)
    ['ward 9', 'Ward 10']
    """
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)]
