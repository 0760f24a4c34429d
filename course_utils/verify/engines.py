"""`verify`, which tries the engines in turn."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from course_utils.common.choices import check_choice
from course_utils.common.errors import InputError
from course_utils.verify.problem import Problem
from course_utils.verify.proof import by_bounds, by_solver
from course_utils.verify.result import Result
from course_utils.verify.search import search
from course_utils.verify.spec import Spec
from course_utils.verify.splitting import by_splitting


def verify(
    spec: Spec,
    engine: Literal["auto", "search", "bounds", "split", "exact"] = "auto",
    *,
    seconds: float = 60,
    samples: int = 2000,
    seed: int = 0,
) -> Result:
    """Prove a specification, or find a counterexample, or say that neither was done.

    Parameters
    ----------
    engine
        "search" can only refute and "bounds" can only prove. "split" bounds ever
        smaller pieces of a network's domain. "exact" asks a mixed-integer solver.
        "auto" tries them in that order.
    seconds
        When to give up and answer "unknown".
    samples, seed
        The random inputs that the search starts from.

    Examples
    --------
    >>> from sklearn.linear_model import LinearRegression
    >>> from course_utils.verify import Domain, Integer, ScoreBetween
    >>> double = LinearRegression().fit([[0], [1]], [0, 2])
    >>> verify(Spec(Domain(x=Integer(0, 5)), double, ScoreBetween(high=11))).status
    'proved'
    >>> verify(Spec(Domain(x=Integer(0, 5)), double, ScoreBetween(high=9)))
    VIOLATED (search)
    given   x in 0..5
    run     LinearRegression
    ensure  the score is in [-inf, 9]
    <BLANKLINE>
            value
    x           5
    → score    10
    """
    engines: dict[str, Callable[[Problem], Result]] = {
        "search": partial(search, samples=samples, seed=seed),
        "bounds": by_bounds,
        "split": by_splitting,
        "exact": by_solver,
    }
    check_choice("engine", engine, ["auto", *engines])
    if not (seconds >= 0 and samples >= 1):
        raise InputError("Give zero or more seconds, and at least one sample.")
    problem = Problem(spec, seconds)
    for name in engines if engine == "auto" else [engine]:
        result = engines[name](problem)
        if result.status != "unknown":
            break
    return result
