"""The base class of the sentence classifiers, and the seeding of PyTorch."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import pandas as pd
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from course_utils.common.errors import InputError
from course_utils.common.seeding import global_seed
from course_utils.common.wording import unknown

BATCH = 64


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed PyTorch, and NumPy for Captum's Gradient SHAP; then restore both."""
    with torch.random.fork_rng(devices=[]), global_seed(seed):
        torch.default_generator.manual_seed(seed)
        yield


class Tokens(NamedTuple):
    """A sentence's token ids, and the word that each is a piece of, or -1."""

    ids: Tensor
    word_of: Tensor


class Classifier(nn.Module, ABC):
    """A sentence classifier in three steps: `tokenize`, `embed` and `forward`.

    The steps are apart because a gradient can be taken for a vector but not for a
    token. `train` records the model's `regime`, `seed` and `validation_loss`.
    """

    pad_id: int

    def __init__(self, forms: Sequence[str]) -> None:
        super().__init__()
        self.forms = tuple(forms)
        self.regime, self.seed, self.validation_loss = "untrained", 0, torch.inf

    @abstractmethod
    def tokenize(self, words: Sequence[str]) -> Tokens: ...

    @abstractmethod
    def embed(self, ids: Tensor) -> Tensor:
        """Turn (sentences, tokens) ids into (sentences, tokens, width) vectors."""

    @abstractmethod
    def forward(self, vectors: Tensor, present: Tensor | None = None) -> Tensor:
        """Return (sentences, forms) logits, ignoring tokens that are not `present`."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def logits(self, sentences: Sequence[Tensor]) -> Tensor:
        """Classify token ids of unequal lengths."""
        ids = pad_sequence(list(sentences), batch_first=True, padding_value=self.pad_id)
        lengths = torch.tensor([len(sentence) for sentence in sentences])
        present = torch.arange(ids.shape[1]) < lengths[:, None]
        return self(self.embed(ids.to(self.device)), present.to(self.device))

    @torch.no_grad()
    def all_logits(self, sentences: Sequence[Tensor]) -> Tensor:
        """Classify any number of sentences, batched by length to save padding."""
        order = torch.tensor([len(sentence) for sentence in sentences]).argsort()
        batches = [self.logits([sentences[i] for i in b]) for b in order.split(BATCH)]
        return torch.cat(batches).cpu()[order.argsort()]

    def probabilities(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Return each row's probability of each form."""
        logits = self.all_logits([self.tokenize(words).ids for words in rows["words"]])
        return pd.DataFrame(logits.softmax(-1).numpy(), rows.index, list(self.forms))

    def predict(self, rows: pd.DataFrame) -> pd.Series:
        return self.probabilities(rows).idxmax(axis="columns")

    def targets(self, rows: pd.DataFrame) -> Tensor:
        if strangers := set(rows["form"]) - set(self.forms):
            raise InputError(unknown("form of this model", min(strangers), self.forms))
        return torch.tensor([self.forms.index(form) for form in rows["form"]])
