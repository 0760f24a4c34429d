"""A precondition on two inputs."""

from collections.abc import Mapping, Sequence

import numpy as np

from course_utils.common.errors import InputError
from course_utils.verify.domain import Domain


class Pairs:
    """Any two rows of a domain that are equal, except as stated.

    Parameters
    ----------
    differ_in
        Features that may differ freely.
    within
        Numbers that may differ, each by at most so much.
    larger
        A number that is at least as large in the second row. It may also be in
        `within`, to limit the rise.

    Examples
    --------
    >>> from course_utils.verify import Category, Integer
    >>> people = Domain(age=Integer(18, 90), sex=Category("F", "M"))
    >>> Pairs(people, differ_in="sex", within={"age": 2})
    two rows, equal but for sex (any), age (-2 to +2), with age in 18..90; sex in {F, M}
    """

    def __init__(
        self,
        domain: Domain,
        *,
        differ_in: str | Sequence[str] = (),
        within: Mapping[str, float] | None = None,
        larger: str | None = None,
    ) -> None:
        free = [differ_in] if isinstance(differ_in, str) else differ_in
        steps = dict.fromkeys(free, (-np.inf, np.inf))
        for name, reach in (within or {}).items():
            domain.require_number(name)
            if name in steps or not reach >= 0:
                raise InputError(
                    f"within gives {name!r} a distance of {reach}. It must be zero "
                    "or more, and the feature must not be in differ_in too."
                )
            steps[name] = (-reach, reach)
        if larger is not None:
            domain.require_number(larger)
            steps[larger] = (0, steps[larger][1] if larger in steps else np.inf)
        for name in steps:
            domain.feature(name)

        self.domain, self._steps = domain, steps
        limits = np.array([steps.get(name, (0, 0)) for name in domain.features]).T
        limits = np.where(domain.whole, np.trunc(limits), limits)
        span = domain.high - domain.low
        # The second row's codes minus the first's lie between these two.
        self.step_low, self.step_high = np.clip(limits, -span, span)
        self.moves = self.step_low < self.step_high
        if not self.moves.any():
            raise InputError(
                "The two rows can never differ, so anything could be proved of them. "
                "In differ_in, within or larger, name a feature with room to vary."
            )

    def partner_range(self, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the lowest and highest codes that may be paired with these."""
        return (
            np.maximum(codes + self.step_low, self.domain.low),
            np.minimum(codes + self.step_high, self.domain.high),
        )

    def __repr__(self) -> str:
        def reach(low: float, high: float) -> str:
            if np.isinf(high):
                return "any" if np.isinf(low) else "larger"
            return f"{low:g} to {high:+g}"

        changes = ", ".join(f"{n} ({reach(*step)})" for n, step in self._steps.items())
        return f"two rows, equal but for {changes}, with {self.domain}"
