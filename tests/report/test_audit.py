import base64
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from course_utils.audit import (
    audit,
    audit_classes,
    audit_nyc_144,
    audit_regression,
    audit_scores,
)
from course_utils.common.errors import InputError
from course_utils.report.audit import audit_page

NAMES = ["<script>alert(1)</script>", r"$5 to $\x", "東京", "_hidden"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_the_page_stands_alone_and_shows_awkward_names_as_text():
    rng = np.random.default_rng(0)
    groups = {"<i>town": np.repeat(NAMES, 200)}
    scores = rng.random(800) * np.repeat([1, 1, 1, 0.4], 200)
    labels = rng.random(800) < scores
    result = audit(labels, scores, sensitive_features=groups, threshold=0.5)
    by_score = audit_scores(labels, scores, sensitive_features=groups)
    page = Page(audit_page(result, title="<i>.csv", scores=by_score, decision="<i>{x}"))

    assert not {"script", "i", "link", "a", "details"} & {tag for tag, _ in page.tags}
    assert all(name in page.text for name in NAMES)
    assert f"{(scores[:200] >= 0.5).sum()} of 200" in page.text
    assert result.warnings[0] in page.text
    images = [attrs for tag, attrs in page.tags if tag == "img"]
    assert len(images) == 3
    for image in images:
        svg = base64.b64decode(image["src"].removeprefix("data:image/svg+xml;base64,"))
        assert set(NAMES) <= set(ElementTree.fromstring(svg).itertext())
        assert image["alt"]


@pytest.mark.slow
def test_a_control_character_in_a_name_breaks_no_figure():
    groups = {"g\x02": ["a\x01", "b\uffff"] * 4}
    result = audit(None, [0, 1] * 4, sensitive_features=groups, by=["c\x03"] * 8)
    page = audit_page(result)
    images = re.findall(r'svg\+xml;base64,([^"]+)', page)
    assert [ElementTree.fromstring(base64.b64decode(one)) for one in images]


def text_of(result, **options):
    return " ".join(Page(audit_page(result, **options)).text.split())


def test_weights_are_named_and_their_sums_never_shown():
    weights = pd.Series(np.full(400, 1234.5), name="survey")
    towns = np.repeat(["a", "b"], 200)
    result = audit(
        [0, 1] * 200,
        [0, 1, 1, 1] * 100,
        sensitive_features=towns,
        sample_weight=weights,
    )
    text = text_of(result)
    assert "The column survey" in text
    assert "group of 200 rows" in text
    assert not re.search(r"\d{3},\d{3}", text)


def test_each_half_of_equalized_odds_names_its_own_pair():
    decisions = np.repeat([1, 0] * 4, [90, 10, 10, 90, 50, 50, 40, 60])
    labels, towns = np.tile(np.repeat([1, 0], 100), 2), np.repeat(["a", "b"], 200)
    text = text_of(audit(labels, decisions, sensitive_features=towns))
    tpr, fpr = text.partition("Equalized odds: TPR")[2].split("Equalized odds: FPR")
    assert "“a” is above “b” by 40.0 points" in tpr
    assert "“b” is above “a” by 30.0 points" in fpr


def test_the_page_asks_for_an_effect_only_if_it_has_none():
    result = audit(None, [0, 1] * 4, sensitive_features=list("aaaabbbb"))
    assert "effect='helps'" in text_of(result)
    assert "effect='helps'" not in text_of(result, effect="harms")
    with pytest.raises(InputError, match="Did you mean 'helps'"):
        audit_page(result, effect="help")


def test_new_yorks_notice_and_tables_come_first():
    sex = np.repeat(["male", "female", None], [1390, 1181, 7])
    selected = np.repeat([1, 0, 1, 0], [667, 723, 555, 633])
    people = {"sex": sex, "race": np.resize(["x", "y"], len(sex))}
    result = audit_nyc_144(selected, sensitive_features=people)
    tables = text_of(result).partition("What the audit found")[0]
    assert tables.index("not an independent audit") < tables.index("By sex")
    assert re.search(r"female 1,181 555 47\.0% \(.*?\) 0\.979", tables)
    assert tables.count("Applicants") == 3
    assert "not in this table: 7." in tables


@pytest.mark.parametrize("labelled", [True, False])
def test_chance_differences_among_many_classes_do_not_lead(labelled):
    labels, guesses, groups = np.random.default_rng(0).integers(
        [[50], [50], [2]], size=(3, 20_000)
    )
    result = audit_classes(
        labels if labelled else None, guesses, sensitive_features=groups
    )
    assert any(one.gaps["differs"].any() for one in result.classes.values())
    assert "No single class shows a difference" in text_of(result)


def test_hundreds_of_groups_are_listed_in_full_only_once():
    names = np.repeat([f"ward {n}." for n in range(300)], 10)
    text = text_of(audit([0, 1] * 1500, [0, 0, 1] * 1000, sensitive_features=names))
    assert text.count("ward 299.") == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("audited", [audit, audit_regression, audit_classes])
def test_what_is_undefined_is_said_in_words(audited):
    result = audited([0, 1, 1, 1], [0, 1, 0, 0], sensitive_features=list("aaab"))
    assert not re.search(r"\b(nan|inf)\b", audit_page(result))
