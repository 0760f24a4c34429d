"""Sentences in female, male and neutral forms. Datasheet: data/sentences.md."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from course_utils.common.errors import InputError
from course_utils.datasets import geco
from course_utils.datasets.dataset import Dataset, Source
from course_utils.datasets.entry import Entry, Original

Variant = Literal["all", "subject"]
VARIANTS = {"all": "every gendered word", "subject": "the words for the subject"}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Sentences(Dataset):
    """A `Dataset` with a row for each form of each sentence.

    `frame` has `sentence_id`, `split`, `form`, `text`, `words` and `mask`, which is
    True for each word that differs between the forms. The class to predict is
    `form`; `y` says only whether it is female.

    Attributes
    ----------
    excluded
        The rows whose mask cannot be used, each with its `flaw`. No form of
        their sentences is in `frame`.
    """

    variant: Variant
    excluded: pd.DataFrame

    @property
    def train(self) -> pd.DataFrame:
        return self.frame[self.frame["split"] == "train"]

    @property
    def test(self) -> pd.DataFrame:
        return self.frame[self.frame["split"] == "test"]

    def __repr__(self) -> str:
        corpus = "GECO" if self.source == "original" else "Austen, model-labelled"
        train, test = (part.sentence_id.nunique() for part in (self.train, self.test))
        lines = [
            f"{self.name} ({corpus}): {train:,} to train on and {test:,} to test on",
            f"forms: {', '.join(sorted(set(self.frame['form'])))}",
            f"changed between forms: {VARIANTS[self.variant]}",
        ]
        for flaw, ids in self.excluded.groupby("flaw")["sentence_id"]:
            lines.append(f"left out ({flaw}): {', '.join(map(str, sorted(set(ids))))}")
        return "\n".join(lines)


def load_sentences(
    source: Source = "shipped", *, variant: Variant = "all", classes: int = 2
) -> Sentences:
    """Load sentences from Austen's novels, or as the original, the GECO corpus.

    Parameters
    ----------
    variant
        "all" changes every gendered word between the forms; "subject" changes only
        the words that refer to the subject.
    classes
        2 for the female and male forms; 3 adds the neutral one.
    """
    if variant not in VARIANTS:
        raise InputError(
            f"No variant is called {variant!r}. Choose 'all' or 'subject'."
        )
    if classes not in (2, 3):
        raise InputError(f"The sentences have 2 or 3 classes, not {classes!r}.")
    table = ENTRY.read(source)
    table = table[(table["variant"] == variant) & (table["classes"] == classes)]
    table = table.sort_values(["sentence_id", "form"])
    flawed = table.dropna(subset="flaw", ignore_index=True)
    table = table[~table["sentence_id"].isin(flawed["sentence_id"])]
    table = table.reset_index(drop=True)
    words = [tuple(text.split(" ")) for text in table["text"]]
    frame = table[["sentence_id", "split", "form", "text"]].assign(
        words=words, mask=list(map(_mask, words, table["marked"]))
    )
    return Sentences(
        name=ENTRY.name,
        X=frame[["text"]],
        y=(frame["form"] == "female").astype(int).rename("female"),
        sensitive=frame[["form"]],
        frame=frame,
        positive="in the female form",
        positive_is_benefit=False,
        source=source,
        person=frame["sentence_id"],
        variant=variant,
        excluded=flawed[["sentence_id", "split", "form", "flaw"]],
    )


def _mask(words: tuple[str, ...], marked: str) -> tuple[bool, ...]:
    places = set(map(int, marked.split()))
    return tuple(place in places for place in range(len(words)))


ENTRY = Entry(
    name="sentences",
    about="Sentences in three gender forms; as the original, GECO",
    load=load_sentences,
    shipped="sentences.csv.gz",
    original=Original(
        file_name="dataset",
        where="the folder data/dataset of github.com/braindatalab/gecobench",
        read=geco.read_geco,
        rows=16_100,
        url=geco.URL,
        parts=geco.CHECKSUMS,
        remarks=geco.describe_flaws,
    ),
)
