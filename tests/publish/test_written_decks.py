import re

import pytest
from coursework import LESSONS
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from course_utils.common.errors import InputError
from course_utils.course.notebooks import new_notebook, read_notebook
from course_utils.publish.decks.drift import faults
from course_utils.publish.decks.script import read_drafts


def figure_cell(source, alt="A picture"):
    shown = new_output("display_data", {"image/png": "", "text/plain": alt})
    return new_code_cell(source, outputs=[shown])


LESSON = new_notebook(
    [
        new_markdown_cell(
            "# Title\n\nA bank has 1,200 files.\n\n## Rates\n\nIt is 45%."
        ),
        figure_cell("show(plot_rates(first))", alt="The gap is 8.2 points."),
        new_code_cell('stated({"46%": rate})', metadata={"tags": ["prose-check"]}),
        new_markdown_cell("## Gaps\n\nIt was 46% before."),
        figure_cell("model = fit(X,\n    y)\nshow(plot_rates(second))"),
    ]
)


@pytest.fixture
def drafts_of(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "deck.md").write_bytes(text.encode(encoding))
        return read_drafts(tmp_path / "deck.md")

    return read


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", " \r\n")]
)
def test_a_deck_is_read_into_slides(drafts_of, encoding, end):
    lines = ["## Café", "Words", "# Rates", "## Who?", "@figure first", "@from Gaps"]
    lines += ["```python", "# a comment", "```", "Answer: She.", "", "Because."]
    opening, question = drafts_of(end.join(lines), encoding)
    assert (opening.headline, opening.body, opening.notes) == ("Café", ["Words"], [])
    assert (question.sources, question.figure) == (["Rates", "Gaps"], "first")
    assert question.body == ["```python", "# a comment", "```"]
    assert question.notes == ["**Answer.** She.", "", "Because."]
    assert (opening.is_question, question.is_question) == (False, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Start a slide with"),
        ("# Rates\nStray", r"deck.md:2: this is on no slide"),
        ("## A\n@figur first", "'@figur first' is not understood"),
        ("## A\n@figure a\n@figure b", "one `@figure CODE`"),
        ("## A\n```python\n## B", "Close its last"),
    ],
)
def test_a_malformed_deck_is_refused(drafts_of, text, words):
    with pytest.raises(InputError, match=words):
        drafts_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "## 1200 files",
        "# Rates\n## It is 45%\nNotes: 8.2 points (95% interval), in lesson 14.",
        "# Rates\n## Three of 4\n@from Gaps\n@from Opening\n46% of 1,200",
        "# Gaps\n## A\n@figure plot_rates(second\n```python\nmodel = fit(X, y)\n```",
    ],
)
def test_what_the_lesson_has_may_go_on_a_slide(drafts_of, text):
    assert list(faults(drafts_of(text), LESSON)) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# Rates\n## It is 46%", "deck.md:2: 46% is not in that part"),
        ("# Rates\n## A\nAnswer: 8 points", "8 points is not in"),
        ("# Rates\n## A\n| 0.45 |", "0.45 is not in"),
        ("# Rate\n## A", "Did you mean 'Rates'"),
        ("## A\n@figure plot_rates", "2 figures come from"),
        ("## A\n@figure plot_gaps", "0 figures come from"),
        ("## A\n```python\nmodel = fit(X)\n```", "code has no 'model = fit(X)'"),
    ],
)
def test_what_it_lacks_may_not(drafts_of, text, words):
    [fault] = faults(drafts_of(text), LESSON)
    assert words in fault


def test_loosely_typed_markers_keep_an_answer_off_its_slide(drafts_of):
    (draft,) = drafts_of("#\tPart\n ##\xa0Why?\n @figure\xa0 draw\nanswer :Because.")
    assert (draft.sources, draft.headline, draft.figure) == (["Part"], "Why?", "draw")
    assert (draft.body, draft.notes) == ([], ["**Answer.** Because."])


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_every_lesson_has_a_deck_to_teach_from(lesson):
    drafts = read_drafts(lesson.slides)
    assert list(faults(drafts, read_notebook(lesson.notebook))) == []
    assert 20 <= len(drafts) <= 29  # and a title slide
    assert sum(draft.is_question for draft in drafts) >= 2
    assert len({draft.headline for draft in drafts}) == len(drafts)
    for draft in drafts:
        body = "\n".join(draft.body)
        exhibits = bool(draft.figure) + len(re.findall(r"^\|:?-", body, re.MULTILINE))
        prose = re.sub(r"^\|.*|\$.*?\$", "", body, flags=re.MULTILINE)
        assert exhibits <= 1, draft.where
        assert len(prose.split()) <= (35 if exhibits else 60), draft.where
        assert len(draft.headline.split()) >= 4, draft.where
        assert draft.notes, draft.where
        assert not re.search(r"\b(run the|this|next) cell\b", body), draft.where
