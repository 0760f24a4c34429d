"""`score`: one model's accuracy, and each explanation method's Mass Accuracy."""

from collections.abc import Iterable

import pandas as pd
from tqdm.auto import tqdm

from course_utils.explain.classifier import Classifier
from course_utils.explain.methods import attributions
from course_utils.explain.metrics import Floats, mass_accuracy
from course_utils.explain.references import pattern_variant, uniform_random
from course_utils.explain.summary import METHODS, PATTERN, RANDOM


def score(
    model: Classifier,
    rows: pd.DataFrame,
    *,
    methods: Iterable[str] = METHODS,
    sentences: int | None = None,
    steps: int = 50,
    progress: bool = True,
) -> pd.DataFrame:
    """Classify and explain test rows, and return a row of results for each.

    The index is `model`, `seed`, `sentence_id` and `form`, so the results of several
    models can be concatenated. The columns are `correct`, the `probability` of the
    true form, and the Mass Accuracy of each method and of the two references.

    Parameters
    ----------
    sentences
        Explain only so many sentences, in all their forms: the same ones whatever
        the model and seed. The others are classified, and score NaN.
    """
    seed = model.seed
    ids = rows["sentence_id"].drop_duplicates().sample(frac=1, random_state=0)
    asked = rows["sentence_id"].isin(ids[:sentences]).to_numpy()
    probabilities = model.probabilities(rows)
    results = rows[["sentence_id", "form"]].assign(
        model=model.regime,
        seed=seed,
        correct=probabilities.idxmax(axis="columns") == rows["form"],
        probability=probabilities.to_numpy()[range(len(rows)), model.targets(rows)],
    )
    results[RANDOM] = _scored(uniform_random(rows, seed=seed), rows).where(asked)
    for method in tqdm(list(methods), "explaining", leave=False, disable=not progress):
        found = attributions(model, rows[asked], method, steps=steps, seed=seed)
        results[method] = _scored(found, rows[asked])
    results[PATTERN] = _scored(pattern_variant(rows), rows).where(asked)
    return results.set_index(["model", "seed", "sentence_id", "form"])


def _scored(explanations: list[Floats], rows: pd.DataFrame) -> pd.Series:
    return pd.Series(map(mass_accuracy, explanations, rows["mask"]), rows.index, float)
