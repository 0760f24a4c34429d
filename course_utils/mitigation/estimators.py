"""What a method needs to know of the classifier that a user gives it."""

from collections.abc import Iterator
from typing import Any

from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter


def _parts(model: Any) -> Iterator[Any]:
    inner = model.get_params().values() if hasattr(model, "get_params") else ()
    return (part for part in (model, *inner) if hasattr(part, "fit"))


def is_trained(model: Any) -> bool:
    return hasattr(model, "classes_")


def has_frozen_part(model: Any) -> bool:
    return any(isinstance(part, FrozenEstimator) for part in _parts(model))


def reads_its_own_columns(model: Any) -> bool:
    """Whether a classifier is anything but a bare, untrained one of scikit-learn's."""
    return model is not None and any(
        isinstance(part, Pipeline | FrozenEstimator)
        or not type(part).__module__.startswith("sklearn.")
        or is_trained(part)
        for part in _parts(model)
    )


def final_step(model: Any) -> tuple[str, Any]:
    """The classifier inside pipelines and searches, and the prefix of its arguments."""
    prefix = ""
    while not isinstance(model, FrozenEstimator):
        if isinstance(model, Pipeline):
            step, model = model.steps[-1]
            prefix += f"{step}__"
        elif has_fit_parameter(model, "params") and hasattr(model, "estimator"):
            model = model.estimator  # a search passes its arguments on as they are
        else:
            break
    return prefix, model
