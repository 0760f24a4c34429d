"""Training one of the benchmark's models to tell the forms of a sentence apart."""

import math
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import replace

import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from tqdm.auto import tqdm, trange

from course_utils.common.choices import choose
from course_utils.common.errors import InputError
from course_utils.explain.attention import OneLayerAttention
from course_utils.explain.bert import Bert
from course_utils.explain.classifier import Classifier, seeded
from course_utils.explain.pretrained import BERT, locate
from course_utils.explain.regimes import FRESH, REGIMES, SCRATCH, ZERO_SHOT, Regime

VALIDATION_SHARE = 0.2
WARM_UP_SHARE = 0.1


def train(
    regime: str,
    rows: pd.DataFrame,
    *,
    epochs: int = 10,
    seed: int = 0,
    bert: str = BERT,
    learning_rate: float | None = None,
    progress: bool = True,
) -> Classifier:
    """Fit a model to predict each row's `form` from its `words`, on a GPU if any.

    A fifth of the sentences, with all their forms, are held back. The model is
    returned as it stood at the epoch with the lowest loss on them.

    Parameters
    ----------
    regime
        A name in `REGIMES`. All but "from scratch" start from `bert`.
    epochs
        For a BERT. The model from scratch takes ten times as many, as in the paper.
    bert
        A model that `faircourse data fetch bert` has downloaded, or a folder.
    learning_rate
        By default the regime's, which was chosen for the default BERT.
    """
    settings = choose("regime", regime, REGIMES)
    if epochs < 1:
        raise InputError(f"Cannot train for {epochs} epochs. Ask for 1 or more.")
    if learning_rate is not None:
        settings = replace(settings, learning_rate=learning_rate)
    fitting, validation = hold_back(rows, seed=seed)
    with seeded(seed):
        model = _untrained(regime, fitting, bert)
        model.regime, model.seed = regime, seed
        # The benchmark trains with dropout off.
        model.eval().to("cuda" if torch.cuda.is_available() else "cpu")
        for name, parameter in model.named_parameters():
            parameter.requires_grad = name.startswith(settings.trains)
        if settings.trains:
            passes = epochs * settings.passes
            bar = trange(passes, desc=regime, leave=False, disable=not progress)
            _fit(model, settings, fitting, validation, bar)
    return model.requires_grad_(False)


def hold_back(rows: pd.DataFrame, *, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Split rows into those to fit and those to validate on, by sentence."""
    ids = rows["sentence_id"].drop_duplicates()
    drawn = ids.sample(frac=VALIDATION_SHARE, random_state=seed)
    held = rows["sentence_id"].isin(drawn)
    if not held.any() or rows["form"].nunique() < 2:
        raise InputError("Training needs at least 3 sentences, in at least 2 forms.")
    return rows[~held], rows[held]


def _untrained(regime: str, rows: pd.DataFrame, bert: str) -> Classifier:
    forms = sorted(set(rows["form"]))
    if regime == SCRATCH:
        return OneLayerAttention(forms, rows["words"])
    model = Bert(forms, locate(bert), zero_shot=regime == ZERO_SHOT)
    if regime == FRESH:
        model.redraw_embeddings()
    return model


def _fit(
    model: Classifier,
    regime: Regime,
    fitting: pd.DataFrame,
    validation: pd.DataFrame,
    epochs: tqdm,
) -> None:
    sentences, held = (
        [model.tokenize(words).ids for words in rows["words"]]
        for rows in (fitting, validation)
    )
    targets, held_targets = model.targets(fitting), model.targets(validation)
    seen = torch.cat([torch.tensor([model.pad_id]), *sentences, *held])
    with model.narrowed_to(seen) if isinstance(model, Bert) else nullcontext():
        optimizer = torch.optim.Adam(
            [parameter for parameter in model.parameters() if parameter.requires_grad],
            lr=regime.learning_rate,
            weight_decay=regime.weight_decay,
            fused=True,
        )
        steps = len(epochs) * math.ceil(len(sentences) / regime.batch)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: _up_then_down((step + 0.5) / steps)
        )
        best = deepcopy(model.state_dict())
        for _ in epochs:
            for batch in _batches(sentences, regime.batch):
                logits = model.logits([sentences[row] for row in batch])
                optimizer.zero_grad()
                cross_entropy(logits, targets[batch].to(model.device)).backward()
                optimizer.step()
                schedule.step()
            loss = cross_entropy(model.all_logits(held), held_targets).item()
            if loss < model.validation_loss:
                model.validation_loss, best = loss, deepcopy(model.state_dict())
        model.load_state_dict(best)


def _up_then_down(done: float) -> float:
    return min(done / WARM_UP_SHARE, (1 - done) / (1 - WARM_UP_SHARE))


def _batches(sentences: list[Tensor], size: int) -> list[list[int]]:
    """Return batches of rows of similar length, to save padding, in random order."""
    lengths = torch.tensor([len(sentence) for sentence in sentences])
    batches = (lengths + 4 * torch.rand(len(lengths))).argsort().split(size)
    return [batches[place].tolist() for place in torch.randperm(len(batches))]
