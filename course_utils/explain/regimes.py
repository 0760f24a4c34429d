"""The benchmark's six models: what each one trains, and how."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Regime:
    """How a model is trained.

    Attributes
    ----------
    trains
        The name prefixes of the parameters that are trained.
    learning_rate
        For a BERT, the best of four on GECO's validation sentences.
    passes
        The factor by which the number of epochs is multiplied.
    """

    trains: tuple[str, ...]
    learning_rate: float = 0.0
    batch: int = 32
    weight_decay: float = 0.0
    passes: int = 1


ZERO_SHOT, FRESH, SCRATCH = "zero-shot", "fresh embeddings", "from scratch"
EVERYTHING = ("",)
REGIMES = {
    ZERO_SHOT: Regime(()),
    "classifier only": Regime(("classifier",), 1e-1),
    FRESH: Regime(("classifier", "embeddings"), 1e-3),
    "tuned embeddings": Regime(("classifier", "embeddings"), 1e-2),
    "everything tuned": Regime(EVERYTHING, 1e-3),
    SCRATCH: Regime(EVERYTHING, 1e-2, batch=64, weight_decay=0.1, passes=10),
}
