import base64
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest

from course_utils.audit import audit, audit_scores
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


@pytest.mark.filterwarnings("error")
def test_the_page_stands_alone_and_shows_awkward_names_as_text():
    rng = np.random.default_rng(0)
    groups = {"<i>town": np.repeat(NAMES, 200)}
    scores = rng.random(800) * np.repeat([1, 1, 1, 0.4], 200)
    labels = rng.random(800) < scores
    result = audit(labels, scores, sensitive_features=groups, threshold=0.5)
    by_score = audit_scores(labels, scores, sensitive_features=groups)
    page = Page(audit_page(result, title="<i>.csv", scores=by_score))

    assert not {"script", "i", "link", "a"} & {tag for tag, _ in page.tags}
    assert all(name in page.text for name in NAMES)
    assert f"{(scores[:200] >= 0.5).sum()} of 200" in page.text
    assert result.warnings[0] in page.text
    images = [attrs for tag, attrs in page.tags if tag == "img"]
    assert len(images) == 4
    for image in images[1:]:
        svg = base64.b64decode(image["src"].removeprefix("data:image/svg+xml;base64,"))
        assert set(NAMES) <= set(ElementTree.fromstring(svg).itertext())
        assert image["alt"]


@pytest.mark.slow
def test_a_control_character_in_a_name_breaks_no_figure():
    groups = {"g\x02": ["a\x01", "b\uffff"] * 4}
    page = audit_page(audit([0, 0, 1, 1] * 2, [0, 1] * 4, sensitive_features=groups))
    images = re.findall(r'svg\+xml;base64,([^"]+)', page)
    assert [ElementTree.fromstring(base64.b64decode(one)) for one in images]
