"""The models against transformers' own, and what each regime may change."""

import json
import runpy

import pandas as pd
import pytest

from course_utils import explain
from course_utils.common import content
from course_utils.common.errors import InputError

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from course_utils.explain.bert import PROMPTS, Bert  # noqa: E402
from course_utils.explain.training import hold_back  # noqa: E402

pytestmark = pytest.mark.slow

SENTENCES = [("She", "dances", "uncompassionately", "."), ("He", "left")]
FORMS = ("female", "male", "neutral")


def logits_of(model, sentences):
    return model.eval().all_logits([model.tokenize(words).ids for words in sentences])


def encoded(folder, texts):
    tokenizer = transformers.BertTokenizer.from_pretrained(folder)
    return tokenizer, tokenizer(list(texts), padding=True, return_tensors="pt")


def test_the_classifier_reads_berts_pooled_output(bert_folder):
    model = Bert(FORMS, bert_folder)
    _, inputs = encoded(bert_folder, map(" ".join, SENTENCES))
    pooled = transformers.BertModel.from_pretrained(bert_folder)(**inputs).pooler_output
    assert torch.allclose(
        logits_of(model, SENTENCES), model.classifier(pooled), atol=1e-4
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_zero_shot_reads_berts_scores_for_the_blank(bert_folder, classes):
    texts = (" ".join([PROMPTS[FORMS[:classes]], *words]) for words in SENTENCES)
    tokenizer, inputs = encoded(bert_folder, texts)
    scores = transformers.BertForMaskedLM.from_pretrained(bert_folder)(**inputs).logits
    at_blank = scores[inputs["input_ids"] == tokenizer.mask_token_id]
    expected = at_blank[:, tokenizer.convert_tokens_to_ids([*FORMS[:classes]])]
    model = Bert(FORMS[:classes], bert_folder, zero_shot=True)
    assert torch.allclose(logits_of(model, SENTENCES), expected, atol=1e-4)


def test_pieces_know_their_word_and_the_prompt_has_none(bert_folder):
    model = Bert(FORMS[:2], bert_folder, zero_shot=True)
    ids, word_of = model.tokenize(("She", "unfriends", "[MASK]"))
    pieces = pd.Series(model.tokenizer.convert_ids_to_tokens(ids)).str.lstrip("#")
    assert pieces.groupby(word_of.numpy()).sum().tolist() == [
        "[CLS]femaleormale:[MASK].[SEP]", "she", "unfriends", "[mask]",
    ]  # fmt: skip
    with pytest.raises(InputError, match="Shorten it"):
        model.tokenize(["word"] * 600)
    with pytest.raises(InputError, match="no zero-shot prompt"):
        Bert(FORMS[1:], bert_folder, zero_shot=True)


@pytest.mark.parametrize(
    ("regime", "changes", "keeps_unseen_words"),
    [
        ("classifier only", set(), True),
        ("fresh embeddings", {"embeddings"}, False),
        ("tuned embeddings", {"embeddings"}, True),
        ("everything tuned", {"embeddings", "layers", "pooler"}, True),
    ],
)
def test_each_regime_trains_its_own_parts(
    bert_folder, toy_rows, regime, changes, keeps_unseen_words
):
    before = Bert(FORMS[:2], bert_folder).state_dict()
    model = explain.train(regime, toy_rows, epochs=12, progress=False).cpu()
    after = model.state_dict()
    moved = {n.split(".")[0] for n in before if not torch.equal(before[n], after[n])}
    assert moved - {"classifier"} == changes
    assert (model.predict(toy_rows) == toy_rows["form"]).mean() > 0.8

    def kept(word):
        table, row = "embeddings.word_embeddings.weight", model.tokenize([word]).ids[1]
        return torch.equal(before[table][row], after[table][row])

    assert kept("giraffe") == keeps_unseen_words
    assert kept("she") == (not changes)


def test_the_scratch_model_learns_and_ignores_padding_and_order(toy_rows):
    model = explain.train("from scratch", toy_rows, progress=False)
    assert (model.predict(toy_rows) == toy_rows["form"]).all()
    alone = logits_of(model, [("the", "she")])
    padded = logits_of(model, [("she", "the"), ("he",) * 9])[:1]
    assert torch.allclose(alone, padded, atol=1e-5)


def test_the_model_returned_is_the_best_on_sentences_it_never_fitted(toy_rows):
    noisy = toy_rows.assign(form=toy_rows["form"].sample(frac=1, random_state=0).array)
    fitting, validation = hold_back(noisy, seed=4)
    assert not set(fitting["sentence_id"]) & set(validation["sentence_id"])
    model = explain.train("from scratch", noisy, epochs=3, seed=4, progress=False)
    logits = logits_of(model, validation["words"])
    loss = torch.nn.functional.cross_entropy(logits, model.targets(validation))
    assert loss.item() == pytest.approx(model.validation_loss, abs=1e-5)


def test_a_checkpoint_without_the_blank_filling_head_is_refused(bert_folder, tmp_path):
    transformers.BertModel.from_pretrained(bert_folder).save_pretrained(tmp_path)
    (tmp_path / "vocab.txt").write_bytes((bert_folder / "vocab.txt").read_bytes())
    Bert(FORMS, tmp_path)
    with pytest.raises(InputError, match=r"no BERT weights for cls\.predictions"):
        Bert(FORMS, tmp_path, zero_shot=True)


@pytest.mark.parametrize(
    ("regime", "options", "message"),
    [
        ("zero shot", {}, "Did you mean 'zero-shot'"),
        ("from scratch", {"epochs": 0}, "1 or more"),
        ("zero-shot", {"bert": "no/such-model"}, r"fetch\('no/such-model'\)"),
    ],
)
def test_bad_requests_name_the_fix(toy_rows, regime, options, message):
    with pytest.raises(InputError, match=message):
        explain.train(regime, toy_rows, **options)


def test_the_grid_resumes_and_never_mixes_settings(bert_folder, tmp_path, monkeypatch):
    from course_utils import datasets

    def few_sentences(*args, **options):
        data = load_sentences(*args, **options)
        return data.subset(data.person < 20)

    load_sentences = datasets.load_sentences
    monkeypatch.setattr(datasets, "load_sentences", few_sentences)
    grid = runpy.run_path(content.ROOT / "benchmarks" / "explanation_grid.py")["main"]
    options = "--source shipped --classes 2 --seeds 1 --sentences 1 --steps 2 --epochs"
    grid([str(tmp_path), *options.split(), "1"])
    lost, *kept = files = sorted(tmp_path.glob("*.parquet"))
    assert len(files) == 2 * len(explain.REGIMES)
    first, written = pd.read_parquet(lost), [file.stat().st_mtime_ns for file in kept]
    assert first[list(explain.METHODS)].count().tolist() == [2] * 8

    lost.unlink()
    grid([str(tmp_path), *options.split(), "1"])
    pd.testing.assert_frame_equal(pd.read_parquet(lost), first)
    assert [file.stat().st_mtime_ns for file in kept] == written
    with pytest.raises(SystemExit, match="another folder"):
        grid([str(tmp_path), *options.split(), "2"])
    assert json.loads((tmp_path / "settings.json").read_text())["epochs"] == 1
