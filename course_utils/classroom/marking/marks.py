"""A mark for one exercise, and its points as people read and type them."""

import math
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from course_utils.common.errors import InputError


class Results(NamedTuple):
    """A wrong answer on inputs that the class shares, and one case that it fails."""

    digest: str
    example: str


@dataclass(frozen=True)
class Mark:
    """`points` is None while nobody has given any.

    `status` is a verdict's, or "marked", "unmarked" or "not handed in". `criteria` are
    the positions in the rubric, from 1, that a marker ticked, or None if they only gave
    points. Only a wrong answer with no `misconception` has `results`. `reason` is the
    lecturer's, for a mark set `by_hand` over the `before` of a check or a marker.
    """

    points: float | None
    status: str
    message: str = ""
    misconception: str | None = None
    by_hand: bool = False
    criteria: tuple[int, ...] | None = None
    marker: str = ""
    results: Results | None = None
    reason: str = ""
    before: float | None = None


def as_text(points: float | None) -> str:
    return "" if points is None else f"{points:g}"


def read_points(text: str, possible: float, where: str) -> float | None:
    """Read a mark that a person typed, with a decimal point or comma."""
    if not text:
        return None
    try:
        points = float(unicodedata.normalize("NFKC", text).replace(",", "."))
    except ValueError:
        points = math.nan
    if not 0 <= points <= possible:
        raise InputError(
            f"{where}: {text!r} is not a mark. Give a number from 0 to {possible:g}, "
            "or leave the cell empty."
        )
    return points
