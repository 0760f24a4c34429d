"""What a search for slices found: as values, in sentences and as a table."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.audit.export import plain
from course_utils.audit.rates import RATES
from course_utils.common.wording import counted

FORMAT = 1


class Mistake(NamedTuple):
    """A rate in words: the model `does` so for a share of `among`."""

    does: str
    among: str


MISTAKES = {
    "error_rate": Mistake("is wrong", "the cases"),
    "fnr": Mistake("wrongly says no", "the cases that are really positive"),
    "fpr": Mistake("wrongly says yes", "the cases that are really negative"),
    "fdr": Mistake("is wrong", "the cases that the model calls positive"),
}


@dataclass(frozen=True, eq=False)
class Slice:
    """The rows that meet `conditions`, and their rate with its limits.

    `mistakes / among` is the rate as counted. `value` is lower where luck may have
    helped the slice to be found. `rows` are positions in the input, for `.iloc`.
    """

    conditions: dict[str, str]
    value: float
    low: float
    high: float
    mistakes: int
    among: int
    rows: NDArray[np.intp] = field(repr=False)

    @property
    def n(self) -> int:
        return len(self.rows)

    @property
    def name(self) -> str:
        return " and ".join(f"{key} is {each}" for key, each in self.conditions.items())

    @property
    def estimate(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"

    @property
    def count(self) -> str:
        return f"{self.mistakes:,} of {self.among:,}"

    def to_dict(self) -> dict[str, Any]:
        keys = ("conditions", "n", "value", "low", "high", "mistakes", "among")
        return plain({key: getattr(self, key) for key in keys})


@dataclass(frozen=True, eq=False, repr=False)
class Slices:
    """The result of `find_slices`.

    Attributes
    ----------
    slices
        Those that are established, worst first. They can overlap.
    overall, rest
        Every row, and the rows that are in none of the slices.
    subgroups
        How many conjunctions of up to `depth` of the `columns` were allowed for.
    """

    slices: tuple[Slice, ...]
    overall: Slice
    rest: Slice
    rate: str
    columns: tuple[str, ...]
    depth: int
    subgroups: int
    confidence: float
    positive: str
    threshold: float | None
    source: Mapping[str, str]
    warnings: tuple[str, ...]

    @property
    def title(self) -> str:
        return RATES[self.rate].title

    @property
    def level(self) -> str:
        return f"{100 * self.confidence:g}%"

    @property
    def preamble(self) -> str:
        return (
            f"Searched {counted(self.subgroups, 'subgroup')} of "
            f"{counted(self.overall.n, 'row')}, each with up to "
            f"{counted(self.depth, 'condition')}, for a higher {self.title}. The "
            f"positive class is {self.positive!r}. Estimates and {self.level} "
            "intervals allow for the search."
        )

    @property
    def conclusion(self) -> str:
        if self.slices:
            found = counted(len(self.slices), "subgroup")
            return f"Established as worse than the rest: {found}."
        return (
            "No subgroup is established as worse than the rest. That does not show "
            "that all are served alike: a small subgroup or a modest gap can go unseen."
        )

    @property
    def parts(self) -> list[tuple[str, Slice]]:
        """Each slice, the rest and the whole, under its name."""
        rest = [("Everyone else", self.rest)] if self.slices else []
        named = [(each.name, each) for each in self.slices]
        return [*named, *rest, ("Everyone", self.overall)]

    def table(self) -> pd.DataFrame:
        """Return text for reading, a row for each of `parts`."""
        rows = [(name, f"{s.n:,}", s.count, s.estimate) for name, s in self.parts]
        return pd.DataFrame(rows, columns=["subgroup", "rows", "mistakes", self.title])

    def to_dict(self) -> dict[str, Any]:
        """Return plain values for JSON."""
        return {
            "format": FORMAT,
            "source": dict(self.source),
            "rate": self.rate,
            "confidence": self.confidence,
            "positive": self.positive,
            "threshold": self.threshold,
            "searched": {
                "columns": list(self.columns),
                "depth": self.depth,
                "subgroups": self.subgroups,
            },
            "overall": self.overall.to_dict(),
            "rest": self.rest.to_dict(),
            "slices": [each.to_dict() for each in self.slices],
            "warnings": list(self.warnings),
        }

    def __repr__(self) -> str:
        blocks = [_wrap(self.preamble), _wrap(self.conclusion)]
        blocks += [
            f"{_wrap(name)}\n  {s.estimate}; counted {s.count}"
            + (f", in {counted(s.n, 'row')}" if s.n != s.among else "")
            for name, s in self.parts
        ]
        blocks += [_wrap(f"Warning: {each}") for each in self.warnings]
        return "\n\n".join(blocks)

    def _repr_html_(self) -> str:
        parts = [f"<p>{escape(self.preamble)} <b>{escape(self.conclusion)}</b></p>"]
        parts += [self.table().to_html(index=False)]
        parts += [f"<p><b>Warning:</b> {escape(each)}</p>" for each in self.warnings]
        # The classes stop MathJax reading "$20k to $40k" as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _wrap(text: str) -> str:
    """Wrap text, and keep a control code in a name from acting on the terminal."""
    return textwrap.fill("".join(c if c.isprintable() else " " for c in text), 80)
