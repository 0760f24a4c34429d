"""A specification with its models converted, as every engine takes it."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils.common.errors import InputError
from course_utils.verify.models import final_step, read_model, real_answers
from course_utils.verify.postconditions import Clause, Outputs
from course_utils.verify.result import Result
from course_utils.verify.spec import Spec


class Problem:
    """The specification, its models as plain functions, and the time allowed."""

    def __init__(self, spec: Spec, seconds: float) -> None:
        self.spec, self.deadline = spec, time.monotonic() + seconds
        self.functions = [
            read_model(model, spec.domain, on_classes=spec.ensure.on_classes)
            for model in spec.models
        ]
        classes = [getattr(final_step(m), "classes_", ()) for m in spec.models]
        self.classes: list[Any] = np.asarray(classes[0]).tolist()
        if not np.array_equal(classes[0], classes[-1]):
            raise InputError(
                "The two models have different classes. Fit both to the same labels."
            )

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() >= self.deadline

    def violations(self, outputs: Outputs) -> Iterator[Clause]:
        return self.spec.ensure.violations(outputs, self.classes)

    def margins(self, codes: np.ndarray) -> np.ndarray:
        """Return each candidate's largest violation: positive if it breaks the spec."""
        runs = [
            function(self.spec.domain.columns(rows))
            for function in self.functions
            for rows in codes.swapaxes(0, 1)
        ]
        margins = np.full(len(codes), -np.inf)
        for clause in self.violations(Outputs.of(runs)):
            margins = np.maximum(margins, np.vstack(clause).min(axis=0))
        # Equal runs sit on the edge of SameClass, yet lead nowhere.
        equal = (runs[0] == runs[-1]).all(axis=0) & (len(runs) == 2)
        return np.where(equal, -np.inf, margins)

    def replay(self, codes: np.ndarray, engine: str) -> Result | None:
        """Run the real model on suspect rows, and report only a true violation."""
        rows, ensure = self.spec.domain.frame(codes), self.spec.ensure
        answers = tuple(
            answer
            for model in self.spec.models
            for answer in real_answers(model, rows, on_classes=ensure.on_classes)
        )
        if ensure.holds(answers):
            return None
        return Result(self.spec, "violated", engine, rows, answers)

    def proved(self, engine: str) -> Result:
        return Result(self.spec, "proved", engine)

    def unknown(self, engine: str, reason: str) -> Result:
        return Result(self.spec, "unknown", engine, reason=reason)
