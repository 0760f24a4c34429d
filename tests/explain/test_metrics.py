"""The parts that need no model, on cases worked by hand."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from course_utils import explain
from course_utils.common.errors import InputError
from course_utils.explain.metrics import merge_pieces


def rows_of(*sentences):
    """Build rows from pairs such as ("male", "*He ran"), where * marks a word."""
    return pd.DataFrame(
        {
            "form": form,
            "words": tuple(text.replace("*", "").split()),
            "mask": tuple("*" in word for word in text.split()),
        }
        for form, text in sentences
    )


def test_pieces_of_opposite_sign_add_and_special_tokens_drop_out():
    # [CLS] she dance ##s . [SEP], and a last word that made no token.
    merged = merge_pieces([50, 6, 2, -1, -1, 50], [-1, 0, 1, 1, 2, -1], words=4)
    assert merged.tolist() == [6, 3, 1, 0]
    assert explain.mass_accuracy(merged, [1, 0, 0, 0]) == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("scores", "mask", "expected"),
    [
        ([1, 1, 1, 1], [1, 0, 0, 0], 0.25),
        ([-5, 0, 0], [1, 1, 0], 1),
        ([0, 2, -2], [1, 0, 0], 0),
        ([0, 0], [1, 0], np.nan),
        ([1, 2], [0, 0], np.nan),
    ],
)
def test_mass_accuracy(scores, mask, expected):
    assert explain.mass_accuracy(scores, mask) == pytest.approx(expected, nan_ok=True)


def test_a_mask_of_another_length_is_refused():
    with pytest.raises(InputError, match="3 scores but the mask has 2"):
        explain.mass_accuracy([1, 2, 3], [1, 0])


def test_random_scores_earn_the_marked_share():
    rows = rows_of(*[("male", "*He took *his hat off")] * 2000)
    scores = map(explain.mass_accuracy, explain.uniform_random(rows), rows["mask"])
    assert np.mean(list(scores)) == pytest.approx(2 / 5, abs=0.01)


def test_the_pattern_is_the_covariance_and_finds_the_middle_class():
    rows = rows_of(
        ("female", "*She ran"), ("male", "*He ran"), ("neutral", "*They ran"),
        ("female", "*She saw him"), ("male", "*He saw *his"), ("neutral", "*They saw"),
    )  # fmt: skip
    vectorizer = TfidfVectorizer()
    tfidf = vectorizer.fit_transform(rows["words"].map(" ".join)).toarray()
    columns = [vectorizer.vocabulary_[word] for word in ("he", "saw", "his")]
    sizes = [abs(np.cov(tfidf[:, c], rows["form"] == "male")[0, 1]) for c in columns]
    found = explain.pattern_variant(rows)
    assert found[4] == pytest.approx(sizes / np.sum(sizes))
    assert found[1][0] > 0.95


def test_co_occurrence_counts_a_row_once_for_each_set_of_pronouns():
    rows = rows_of(("male", "He lost his hat , his coat ."), ("female", "She ran ."))
    assert explain.co_occurrence(rows) == pytest.approx(12 / (12 + 2))


def test_a_word_that_leaks_the_form_is_found():
    rows = rows_of(("male", "*He is a King"), ("female", "*She is a queen"))
    assert explain.unbalanced_words(rows).to_dict("index") == {
        "king": {"female": 0, "male": 1},
        "queen": {"female": 1, "male": 0},
    }
    marked = rows_of(("male", "*He is a *King"), ("female", "*She is a *queen"))
    assert explain.unbalanced_words(marked).empty


@pytest.mark.slow
def test_without_the_extra_only_the_deep_parts_refuse():
    script = """
import sys

class Absent:
    def find_spec(name, *_):
        if name in ("torch", "transformers", "captum", "huggingface_hub"):
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, Absent)
from course_utils import cli, explain
from course_utils.checks.sets import find_set
find_set("13")
print(explain.has_bert(), cli.main(["data", "fetch", "bert"]))
explain.train
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True
    )
    assert done.stdout == "False 2\n"
    assert done.stderr.count('pip install ".[deep]"') == 2
