import pytest
from coursework import LESSONS
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from course_utils.common import content
from course_utils.course.notebooks import new_notebook, read_notebook
from course_utils.publish.markup import markdown
from course_utils.publish.outline import outline
from course_utils.publish.passages import passages, sentences


def slides_of(*cells):
    cells = [new_markdown_cell(one) if isinstance(one, str) else one for one in cells]
    return outline(passages(new_notebook([new_markdown_cell("# Title"), *cells])))


def printing(text, source="run()", tags=()):
    printed = new_output("stream", name="stdout", text=text)
    return new_code_cell(source, outputs=[printed], metadata={"tags": list(tags)})


def test_a_prediction_comes_before_its_result_and_the_reading_is_the_caption():
    ask, result = slides_of(
        "## Rates\n\n**Predict.** Who?", printing("a < b"), "Group b. <!-- given: 1 -->"
    )
    assert (ask.layout, ask.title) == ("predict", "Rates")
    assert result.parts == ["<pre>a &lt; b</pre>"]
    assert result.caption == "Group b."
    assert ask.notes == result.notes == ["<p>Group b.</p>\n"]


def test_a_caption_keeps_its_caveat():
    finding = "The models lean one way" + ", and then further" * 5 + "."
    [slide] = slides_of("## A", printing("1"), f"{finding} But it may be luck. Go on.")
    assert slide.caption == f"{finding} But it may be luck."


def test_a_term_that_starts_like_a_prediction_is_not_one():
    [slide] = slides_of("## Four\n\n**Predictive parity.** Equal PPV.")
    assert slide.layout == "statement"


def test_a_long_list_goes_on_with_its_numbers():
    items = "\n".join(f"{n}. Item {n}" for n in range(1, 16))
    first, second = slides_of(f"## List\n\n{items}")
    assert len(first.parts) + len(second.parts) == 15
    assert second.parts[0].startswith(f'<ol start="{len(first.parts) + 1}">')


def test_tags_choose_the_code():
    cells = [
        printing("", "x = 1", ["slide"]),
        printing("2", "def f(): 2", ["no-slide"]),
    ]
    [slide] = slides_of("## Code", *cells)
    assert slide.layout == "code"


def test_money_is_not_maths_and_abbreviations_end_no_sentence():
    assert "<math" not in markdown().render("From $5 to $6.")
    assert "<mfrac>" in markdown().render(r"So $\frac{a}{b}$.")
    text = "Hardt et al. Show it, as does 42 U.S.C. § 2000e. It is 0.5. Why? No."
    assert sentences(text)[1:] == ["It is 0.5.", "Why?", "No."]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_every_paragraph_and_figure_is_shown_or_spoken(lesson):
    found = list(passages(read_notebook(content.NOTEBOOKS / lesson.filename)))
    deck = "".join("".join([s.lead, *s.parts, *s.notes]) for s in outline(found))
    kept = [one for one in found if one.kind in ("paragraph", "figure", "display")]
    assert len(kept) > 10
    assert [one.text for one in kept if one.html not in deck] == []
