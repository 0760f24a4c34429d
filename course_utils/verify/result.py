"""The result of `verify`, and its display."""

import textwrap
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from course_utils.verify.spec import Spec


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """The result of `verify`.

    Attributes
    ----------
    status
        "proved", "violated" or "unknown".
    engine
        The last engine that was tried.
    counterexample
        If violated, the input row, or the two rows of a pair, as the model takes them.
    answers
        If violated, the class or score that the real model gave in each run.
    reason
        If unknown, why.
    """

    spec: Spec
    status: Literal["proved", "violated", "unknown"]
    engine: str
    counterexample: pd.DataFrame | None = None
    answers: tuple[Any, ...] = ()
    reason: str = ""

    def __bool__(self) -> bool:
        raise TypeError('A verdict has three values. Test `result.status == "proved"`.')

    def __repr__(self) -> str:
        lines = [f"{self.status.upper()} ({self.engine}) {self.reason}".rstrip()]
        for line in repr(self.spec).splitlines():
            lines += textwrap.wrap(line, 88, subsequent_indent=" " * 8)
        if self.counterexample is not None:
            lines += ["", self._side_by_side(self.counterexample)]
        return "\n".join(lines)

    def _side_by_side(self, rows: pd.DataFrame) -> str:
        runs = ["first", "second"] if len(self.answers) == 2 else ["value"]
        table = rows.iloc[[0, -1][: len(runs)]].astype(object).set_axis(runs).T
        answer = "→ class" if self.spec.ensure.on_classes else "→ score"
        table.loc[answer] = pd.Series(self.answers, index=runs, dtype=object)
        shown = table.map(lambda v: f"{v:.6g}" if isinstance(v, float) else str(v))
        if len(runs) == 2:
            shown[""] = ["≠" if a != b else "" for a, b in table.to_numpy()]
        return shown.to_string()
