"""The benchmark's model with no pretraining: one layer of attention."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from course_utils.explain.classifier import Classifier, Tokens
from course_utils.explain.metrics import NO_WORD

WIDTH = 64
PAD, UNKNOWN, CLS = range(3)


class OneLayerAttention(Classifier):
    """One attention layer over a bag of words: no positions, residuals or norms.

    Its vocabulary is the whole words of `sentences`, so it needs no download.
    """

    pad_id = PAD

    def __init__(
        self, forms: Sequence[str], sentences: Iterable[Sequence[str]]
    ) -> None:
        super().__init__(forms)
        known = sorted({word.lower() for words in sentences for word in words})
        self.vocabulary = {word: i for i, word in enumerate(known, start=CLS + 1)}
        self.table = nn.Embedding(CLS + 1 + len(known), WIDTH, padding_idx=PAD)
        self.query, self.key, self.value = (nn.Linear(WIDTH, WIDTH) for _ in range(3))
        self.head = nn.Sequential(
            nn.Linear(WIDTH, WIDTH), nn.Tanh(), nn.Linear(WIDTH, len(self.forms))
        )

    def tokenize(self, words: Sequence[str]) -> Tokens:
        ids = [self.vocabulary.get(word.lower(), UNKNOWN) for word in words]
        word_of = [NO_WORD, *range(len(words))]
        return Tokens(torch.tensor([CLS, *ids]), torch.tensor(word_of))

    def embed(self, ids: Tensor) -> Tensor:
        return self.table(ids)

    def forward(self, vectors: Tensor, present: Tensor | None = None) -> Tensor:
        match = self.query(vectors[:, :1]) @ self.key(vectors).mT / WIDTH**0.5
        if present is not None:
            match = match.masked_fill(~present[:, None], -torch.inf)
        return self.head((match.softmax(-1) @ self.value(vectors))[:, 0])
