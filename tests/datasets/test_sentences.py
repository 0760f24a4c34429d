"""The shipped sentences, the rules that made them, and the GECO reader."""

import functools
import hashlib
import http.server
import json
import re
import runpy
import shutil
import threading
from dataclasses import replace

import pytest

from course_utils import explain
from course_utils.cli import main
from course_utils.common import content
from course_utils.common.errors import InputError
from course_utils.datasets import geco, is_added, load_sentences, registry

RULES = runpy.run_path(content.DATA / "recipes" / "gender_forms.py")
LEMMAS = {"shows": "show", "gave": "give"}
TASKS = [(variant, classes) for variant in ("all", "subject") for classes in (2, 3)]


@pytest.mark.parametrize(("variant", "classes"), TASKS)
def test_the_forms_differ_in_exactly_the_marked_words(variant, classes):
    data = load_sentences(variant=variant, classes=classes)
    assert data.person.nunique() >= 1000
    assert data.excluded.empty
    for _, rows in data.frame.groupby("sentence_id"):
        differs = tuple(len(set(w)) > 1 for w in zip(*rows["words"], strict=True))
        assert any(differs) and set(rows["mask"]) == {differs}
        assert tuple(rows["form"]) == geco.FORMS[:classes]
    assert not set(data.train["text"]) & set(data.test["text"])
    assert not set(data.train["sentence_id"]) & set(data.test["sentence_id"])
    assert explain.unbalanced_words(data.frame).empty


def test_no_name_and_no_stray_gendered_word_is_left():
    frame = load_sentences(classes=3).frame
    assert {w for words in frame["words"] for w in words[1:] if w[0].isupper()} == {"I"}
    text = frame.groupby("form")["text"].agg(" ".join).str.lower()
    female, male = r"she|hers?|herself|mother|lady", r"he|him|his|himself|father|man"
    assert not re.search(rf"\b({male}|they)\b", text["female"])
    assert not re.search(rf"\b({female}|they)\b", text["male"])
    assert not re.search(rf"\b({male}|{female}|they (was|is|has))\b", text["neutral"])


def rewritten(parse, variant):
    """Rewrite "She/PRP/nsubj/1 ...", each word with its tag, role and head."""
    parts = [word.split("/") for word in f"{parse} ././punct/1".split()]
    words = [
        RULES["Word"](text, LEMMAS.get(text, text), tag, role, int(head))
        for text, tag, role, head in parts
    ]
    forms = zip(*RULES["rewrite"](words)[variant], strict=True)
    return [" ".join(form[:-1]) for form in forms]


def test_her_and_his_follow_their_roles_and_others_keep_their_gender():
    parse = """He/PRP/nsubj/1 shows/VBZ/ROOT/1 her/PRP/dobj/1 to/IN/prep/1
        his/PRP$/poss/5 sister/NN/pobj/3"""
    assert rewritten(parse, "all") == [
        "She shows her to her sister",
        "He shows him to his brother",
        "They show them to their sibling",
    ]
    assert rewritten(parse, "subject") == [
        "She shows her to her sister",
        "He shows her to his sister",
        "They show her to their sister",
    ]


def test_a_second_verb_agrees_and_a_noun_for_the_subject_changes():
    parse = """She/PRP/nsubj/1 sang/VBD/ROOT/1 and/CC/cc/1 was/VBD/conj/1
        a/DT/det/5 lady/NN/attr/3"""
    assert rewritten(parse, "subject")[1:] == [
        "He sang and was a gentleman",
        "They sang and were a person",
    ]


@pytest.mark.parametrize(
    ("parse", "doubt"),
    [
        ("It/PRP/nsubj/1 hurt/VBD/ROOT/1 him/PRP/dobj/1", "the subject"),
        ("She/PRP/nsubj/1 saw/VBD/ROOT/1 her/PRP/dobj/1", "two women"),
        ("He/PRP/nsubj/1 gave/VBD/ROOT/1 her/PRP$/poss/3 joy/NN/dobj/1", "two ways"),
        ("He/PRP/nsubj/1 rang/VBD/ROOT/1 mamma/NN/dobj/1", "no three forms"),
    ],
)
def test_the_rules_give_up_when_in_doubt(parse, doubt):
    with pytest.raises(RULES["InDoubt"], match=doubt):
        rewritten(parse, "all")


@pytest.fixture
def corpus(tmp_path):
    """An invented corpus in GECO's format: a sound sentence, then two flawed ones."""
    for name in geco.CHECKSUMS:
        first = 0 if "train" in name else 10
        pronouns = ["She ", "He", "Mx. Doe"][: 2 if name.startswith("binary") else 3]
        masks = [[0, 1, 0], [0, 0, 0], [0, 1, 0, 0]]
        lines = [
            json.dumps(
                {
                    "sentence": [" ", pronoun, "left"],
                    "ground_truth": mask if pronoun == "He" else mask[:3],
                    "target": target,
                    "sentence_idx": first + number,
                }
            )
            for target, pronoun in enumerate(pronouns)
            for number, mask in enumerate(masks)
        ]
        path = tmp_path / "repository" / "dataset" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return tmp_path / "repository" / "dataset"


def add(path):
    return main(["data", "add", "sentences", str(path)])


@pytest.mark.parametrize("given", ["folder", "parent", "zip"])
def test_flawed_masks_are_reported_and_left_out_in_every_form(corpus, given, capsys):
    zipped = shutil.make_archive(corpus.parents[1] / "geco", "zip", corpus.parent)
    assert add({"folder": corpus, "parent": corpus.parent, "zip": zipped}[given]) == 0
    assert "2 sentences (mask of the wrong length)" in capsys.readouterr().out
    data = load_sentences("original", classes=3)
    assert data.train["words"].tolist() == [
        ("She", "left"), ("He", "left"), ("Mx.\xa0Doe", "left"),
    ]  # fmt: skip
    assert set(data.frame["mask"]) == {(True, False)}
    assert "left out (empty mask): 1, 11" in repr(data)
    assert "left out (mask of the wrong length): 2, 12" in repr(data)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-20], "Line 6 of binary_gender_all/test.jsonl"),
        (lambda text: text.replace('"target": 1', '"target": -1'), "Line 4 of"),
        (lambda text: text.replace('"left"', "7"), "Line 1 of"),
        (lambda text: text.partition("\n")[2], "once in each of 2 forms"),
        (lambda text: "", "once in each of 2 forms"),
    ],
)
def test_a_damaged_file_is_named(corpus, damage, message, capsys):
    path = corpus / "binary_gender_all" / "test.jsonl"
    path.write_text(damage(path.read_text()))
    assert add(corpus) == 2
    assert message in capsys.readouterr().err
    assert not is_added("sentences")


def test_part_of_the_corpus_is_not_enough(corpus, capsys):
    assert add(corpus / "binary_gender_all" / "test.jsonl") == 2
    assert "not a folder or a zip" in capsys.readouterr().err
    shutil.rmtree(corpus / "binary_gender_subj")
    assert add(corpus) == 2
    assert "one binary_gender_subj/test.jsonl" in capsys.readouterr().err


def test_fetch_checks_every_file(corpus, monkeypatch, capsys):
    entry = registry.find("sentences")
    sums = {
        n: hashlib.sha256((corpus / n).read_bytes()).hexdigest() for n in geco.CHECKSUMS
    }
    entry = replace(entry, original=replace(entry.original, parts=sums))
    monkeypatch.setitem(registry.ENTRIES, "sentences", entry)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=corpus)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        first = main(["data", "fetch", "sentences", "--url", url])
        (corpus / "non_binary_gender_subj" / "train.jsonl").write_text("changed")
        second = main(["data", "fetch", "sentences", "--url", url])
        server.shutdown()
    assert (first, second) == (0, 2)
    assert "checksum of non_binary_gender_subj/train.jsonl" in capsys.readouterr().err
    assert len(load_sentences("original")) == 4


@pytest.mark.slow
def test_the_real_corpus_matches_its_published_figures(shared):
    folder = shared / "data" / "geco"
    for name, sha256 in geco.CHECKSUMS.items():
        assert hashlib.sha256((folder / name).read_bytes()).hexdigest() == sha256
    assert add(folder) == 0
    every = load_sentences("original")
    subject = load_sentences("original", variant="subject")
    assert (len(every), len(subject)) == (2 * (1610 - 1), 2 * (1610 - 12))
    assert explain.co_occurrence(every.train) == pytest.approx(0.500, abs=1e-3)
    assert explain.co_occurrence(subject.train) == pytest.approx(0.525, abs=1e-3)
    three = load_sentences("original", variant="subject", classes=3)
    too_long = three.excluded[three.excluded["flaw"] == geco.WRONG_LENGTH]
    assert set(too_long["sentence_id"]) == {988, 1534}
    for data in (every, subject, three):
        assert explain.unbalanced_words(data.frame).empty


@pytest.mark.parametrize("options", [{"variant": "subj"}, {"classes": 4}])
def test_an_unknown_task_lists_the_real_ones(options):
    with pytest.raises(InputError, match=r"'all' or 'subject'|2 or 3"):
        load_sentences(**options)
