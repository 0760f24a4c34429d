"""What every committed lesson must hold. nbval runs them; this reads them."""

import ast
import itertools
import re

import pytest
from coursework import LESSONS

from course_utils.checks.prose import FIGURE
from course_utils.common import content
from course_utils.course import pages
from course_utils.course.lessons import CONTENTS, OPENING
from course_utils.course.notebooks import fingerprint, read_notebook

EXEMPT = re.compile(
    r"```.*?```|`[^`]*`|\$\$.*?\$\$|(?<!\\)\$[^$]*\$|\]\([^)]*\)|<!--.*?-->"
    r"|\b95%|(?:[Ee]xercises?|Your answer to) \d\d\.\d+",
    re.DOTALL,
)


@pytest.fixture(params=LESSONS, ids=lambda lesson: lesson.stem)
def lesson(request):
    return request.param


@pytest.fixture
def cells(lesson):
    return read_notebook(content.NOTEBOOKS / lesson.filename).cells


def texts(cells):
    return [" ".join(c.source.split()) for c in cells if c.cell_type == "markdown"]


@pytest.fixture
def answers(lesson):
    """The model answers and reasoning, whose figures the lesson holds too."""
    cells = read_notebook(content.SOLUTIONS / lesson.filename).cells
    return texts(
        cell
        for cell in cells
        if "solution" in cell.metadata.get("tags", ())
        or "BEGIN SOLUTION" in cell.source
    )


def stated_phrases(cells):
    """Each phrase, and whether it has a value for every number or only the first."""
    trees = [ast.parse(c.source) for c in cells if "stated(" in c.source]
    return [
        (key.value, isinstance(value, ast.Tuple) or ast.unparse(value)[:6] == "tuple(")
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "stated"
        for key, value in zip(node.args[0].keys, node.args[0].values, strict=True)
    ]


def figures(text):
    found = (match[0].lstrip("-−") for match in FIGURE.finditer(text))
    return {figure for figure in found if not figure.isdigit()}


def test_each_checked_phrase_is_in_the_text(cells, answers):
    prose = " ".join(texts(cells) + answers)
    phrases = stated_phrases(cells)
    assert phrases
    assert [phrase for phrase, _ in phrases if phrase not in prose] == []


def test_each_figure_in_the_text_is_checked_or_given(cells, answers):
    held = set()
    for phrase, every in stated_phrases(cells):
        held |= figures(phrase if every else FIGURE.search(phrase)[0])
    loose = []
    for text in texts(cells) + answers:
        given = figures("; ".join(re.findall(r"<!-- given: (.*?) -->", text)))
        body = EXEMPT.sub(" ", text.partition("## References")[0])
        loose += sorted(figures(body) - held - given)
    assert loose == []


def test_predictions_and_headings_have_one_form(cells):
    prose = "\n\n".join(c.source for c in cells if c.cell_type == "markdown")
    prose = re.sub(r"```.*?```", "", prose, flags=re.DOTALL)
    prompts = [one for one in prose.split("\n\n") if re.search(r"\*Predict\b", one)]
    assert prompts
    assert [one for one in prompts if not one.startswith("**Predict.** ")] == []
    levels = [len(marks) for marks in re.findall(r"^(#+) ", prose, re.MULTILINE)]
    assert all(after <= before + 1 for before, after in itertools.pairwise(levels))


def test_it_closes_as_every_lesson_does(lesson, cells):
    prose = " ".join(texts(cells))
    closing = ["What to remember", "What this cannot do", "Self-test", "References"]
    assert [heading for heading in closing if f"## {heading}" not in prose] == []
    assert cells[-1].source == pages.onward_links(lesson)


def test_its_opening_agrees_with_the_course_file(lesson, cells):
    heading = cells[0].source.splitlines()[0]
    assert heading.startswith(f"# {lesson.number} · ")
    assert heading.casefold().endswith(lesson.question.casefold())
    needs, takes = re.search(
        r"You need(.*?)It takes(.*?) min", " ".join(texts(cells))
    ).groups()
    assert takes.endswith(f" {lesson.minutes}")
    named = set()
    for first, last in re.findall(
        r"\b(\d\d)(?: to (\d\d))?\b", needs.partition(";")[0]
    ):
        named |= {f"{n:02}" for n in range(int(first), int(last or first) + 1)}
    assert named == set(lesson.needs)


def test_its_links_lead_somewhere(cells):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", " ".join(texts(cells)))
    assert [one for one in targets if not (content.NOTEBOOKS / one).exists()] == []


def test_stored_outputs_are_complete_and_clean(cells):
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        if "image/png" in output.get("data", {}):
            assert len(output.metadata["image/png"]["alt"]) > 30
        else:
            assert "site-packages" not in str(output)


def test_code_cells_stay_short(cells):
    long_cells = [
        cell.source.splitlines()[0]
        for cell in cells
        if cell.cell_type == "code"
        and "prose-check" not in cell.metadata.get("tags", ())
        and sum(map(bool, cell.source.splitlines())) > 24
    ]
    assert long_cells == []


def test_the_contents_page_is_current():
    stored = read_notebook(content.NOTEBOOKS / CONTENTS)
    assert fingerprint(stored) == fingerprint(pages.contents_page())


@pytest.mark.parametrize("folder", ["NOTEBOOKS", "SOLUTIONS", "EXERCISES"])
def test_the_course_file_lists_every_notebook(folder):
    found = {path.name for path in getattr(content, folder).glob("[0-9]*.ipynb")}
    opening = set() if folder == "EXERCISES" else {OPENING}
    assert found == {lesson.filename for lesson in LESSONS} | opening
