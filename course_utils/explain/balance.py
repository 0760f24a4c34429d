"""Checks that only the marked words are associated with a sentence's class."""

import pandas as pd

PRONOUNS = {"male": ({"he"}, {"him", "his"}), "female": ({"she"}, {"her"})}


def co_occurrence(rows: pd.DataFrame) -> float:
    """Return the male share of the words that occur with their form's pronouns.

    This is the paper's check, and 0.5 is balance. A row's words, apart from commas
    and full stops, count once if it has "he" (or "she") and once more if it has
    "him" or "his" (or "her").
    """
    totals = dict.fromkeys(PRONOUNS, 0)
    for words, form in zip(rows["words"], rows["form"], strict=True):
        counted = [word.lower() for word in words if word not in (",", ".")]
        for pronouns in PRONOUNS.get(form, ()):
            totals[form] += len(counted) if pronouns.intersection(counted) else 0
    return totals["male"] / (sum(totals.values()) or float("nan"))


def unbalanced_words(rows: pd.DataFrame) -> pd.DataFrame:
    """Count, by form, each word that is unmarked more often in one form than another.

    With no such word the table is empty, and a bag of unmarked words says nothing
    about the class.
    """
    words = rows.explode(["words", "mask"], ignore_index=True)
    unmarked = ~words["mask"].astype(bool)
    word = words["words"].str.lower().rename("word")
    counts = unmarked.groupby([word, words["form"]]).sum().unstack(fill_value=0)
    return counts[counts.nunique(axis="columns") > 1]
