"""A lecturer's notebook as slides, by Jupyter's slideshow metadata."""

import base64
import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from course_utils.common.notes import InputWarning
from course_utils.course.lessons import Lesson
from course_utils.course.notebooks import new_notebook
from course_utils.plots.style import new_figure, png
from course_utils.publish.decks.marked import marked_slides
from course_utils.publish.figures import Figures


def marked(kind, cell):
    cell = new_markdown_cell(cell) if isinstance(cell, str) else cell
    cell.metadata.slideshow = {"slide_type": kind}
    return cell


@pytest.fixture
def slides_of(tmp_path):
    def built(*cells):
        (picture := tmp_path / "map.png").write_bytes(b"map")
        lesson = Lesson(notebook=tmp_path / "30_a.ipynb", title="A", files=(picture,))
        figures = Figures(lesson, tmp_path)
        return marked_slides(lesson, new_notebook(list(cells)), figures)

    return built


def test_each_slide_type_does_what_jupyter_says(slides_of):
    first, second, third = slides_of(
        marked("-", "one"),
        marked("slide", "two"),
        marked("", "more"),
        marked("fragment", "later"),
        marked("skip", "never"),
        marked("notes", "aloud"),
        marked("subslide", "three"),
    )
    assert (first.body, third.body) == ("<p>one</p>\n", "<p>three</p>\n")
    assert second.body.replace("\n", "") == (
        '<p>two</p><p>more</p><div class="fragment"><p>later</p></div>'
    )
    assert [one.notes for one in (first, second, third)] == ["", "<p>aloud</p>\n", ""]


def test_with_no_slide_types_each_cell_is_shown_whole_and_a_note_says_so(slides_of):
    long = "A sentence. " * 50
    with pytest.warns(InputWarning, match="No cell of 30_a.ipynb has a slide type"):
        slides = slides_of(
            new_markdown_cell(long), new_code_cell(""), new_code_cell("x")
        )
    assert len(slides) == 2
    assert long.strip() in slides[0].body


def test_printed_text_stays_text_and_hidden_code_stays_hidden(slides_of):
    printed = new_output("stream", name="stdout", text="<b>a</b>\n")
    cell = new_code_cell("secret", outputs=[printed], metadata={"tags": ["hide-input"]})
    [slide] = slides_of(marked("slide", cell))
    assert slide.body == "<pre>&lt;b&gt;a&lt;/b&gt;</pre>"


def test_a_deck_carries_its_pictures(slides_of, tmp_path):
    cell = marked("slide", "![A](map.png) ![B](attachment:b.png) [on](02_x.ipynb)")
    cell.attachments = {"b.png": {"image/png": "Qg=="}}
    picture = png(new_figure()[0])
    shown = new_output(
        "display_data", {"image/png": base64.b64encode(picture).decode()}
    )
    [slide] = slides_of(cell, new_code_cell("plot()", outputs=[shown]))
    assert 'src="data:image/png;base64,bWFw"' in slide.body
    assert 'src="data:image/png;base64,Qg=="' in slide.body
    assert "02_x" not in slide.body
    [saved] = (tmp_path / "figures").iterdir()
    assert saved.read_bytes() == picture
    assert f'src="figures/{saved.name}"' in slide.body


@pytest.mark.parametrize("tex", [r"\frac{", "a^", r"\ourmacro{x}"])
def test_a_formula_that_cannot_be_set_is_shown_as_typed(slides_of, tex):
    with pytest.warns(InputWarning, match="shown as typed"):
        (slide,) = slides_of(marked("slide", f"${tex}$"))
    assert f"<code>{tex}</code>" in slide.body


def test_words_in_a_formula_stay_text(slides_of):
    (slide,) = slides_of(marked("slide", r"$\text{<b>&c}$"))
    assert "<mtext>&lt;b&gt;&amp;c</mtext>" in slide.body


def test_only_binary_operators_are_padded(slides_of):
    (slide,) = slides_of(marked("slide", "$a - |b| + (-2) - c / d = +1$"))
    tight = re.findall(r'<mo[^>]*lspace="0"[^>]*>(.)', slide.body)
    assert tight == ["|", "|", "−", "/", "+"]
