"""A specification: a precondition, a model and a postcondition (a Hoare triple)."""

from dataclasses import dataclass
from typing import Any

from course_utils.common.errors import InputError
from course_utils.verify.domain import Domain
from course_utils.verify.models import final_step
from course_utils.verify.pairs import Pairs
from course_utils.verify.postconditions import Postcondition


@dataclass(frozen=True, repr=False)
class Spec:
    """For every input that meets `given`, the answers of `model` meet `ensure`.

    A postcondition that compares two runs needs either `Pairs` and one model, or a
    `Domain` and a tuple of two models.
    """

    given: Domain | Pairs
    model: Any
    ensure: Postcondition

    def __post_init__(self) -> None:
        if not (
            isinstance(self.given, Domain | Pairs)
            and isinstance(self.ensure, Postcondition)
        ):
            raise InputError(
                "A Spec takes a Domain or Pairs, a model, then a postcondition, "
                "as in Spec(Pairs(...), model, SameClass())."
            )
        runs = len(self.models) * (2 if self.pairs else 1)
        if runs != self.ensure.runs:
            remedy = {
                1: "a Domain and one model",
                2: "Pairs and one model, or a Domain and a tuple of two models",
            }
            raise InputError(
                f"{type(self.ensure).__name__} judges {self.ensure.runs} run(s) of a "
                f"model, and this Spec makes {runs}. Give {remedy[self.ensure.runs]}."
            )

    @property
    def pairs(self) -> Pairs | None:
        return self.given if isinstance(self.given, Pairs) else None

    @property
    def domain(self) -> Domain:
        return self.given.domain if isinstance(self.given, Pairs) else self.given

    @property
    def models(self) -> tuple[Any, ...]:
        return self.model if isinstance(self.model, tuple) else (self.model,)

    def __repr__(self) -> str:
        names = " and ".join(type(final_step(model)).__name__ for model in self.models)
        return f"given   {self.given}\nrun     {names}\nensure  {self.ensure}"
