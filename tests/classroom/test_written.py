"""Nothing of a written answer is lost on its way to the marker."""

import base64
import json

import pytest

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.written import Script, added_under, answers_in
from course_utils.course.cells import Label, labelled
from course_utils.course.notebooks import new_cell, parse_work

HANDOUT = [
    ("a.1", "task", "## a.1 First\n\n---"),
    ("a.2", "task", "## a.2 Why?\n\nChoose one:\n- parity\n- odds"),
    ("a.2", "answer", "**Your answer to a.2**\n\n*Write your answer here.*"),
    ("a.3", "task", "## a.3 Last"),
    ("a.3", "answer", "**Your answer to a.3**\n\n| rate | value |"),
]
SOURCES = [source for *_, source in HANDOUT]
PNG = base64.b64encode(b"\x89PNG not really").decode()
PDF = b"%PDF-1.4 not really"
UNSHOWN = "[Something that cannot be shown here: ask the lecturer.]"


def handout(labels):
    return [
        new_cell("markdown", source, metadata=labelled(labels and Label(id, role)))
        for id, role, source in HANDOUT
    ]


@pytest.mark.parametrize("labels", [True, False])
@pytest.mark.parametrize("own_cell", [True, False])
@pytest.mark.parametrize(
    "answer",
    [
        "First.\n### a.1 shows the sign\nLast.",
        "### a.3 will show it\nLast.",
        "As in\n## a.1 First\nLast.",
        "Your answer to a.1 was wrong.\nLast.",
        "- odds",
        "One\n\n---\n\nTwo",
        "hint(s) did not help",
    ],
)
def test_every_line_typed_is_kept(answer, own_cell, labels):
    cells = handout(labels)
    if own_cell:
        cells.insert(3, new_cell("markdown", answer))
    else:
        cells[2].source = f"**Your answer to a.2**\n\n{answer}"
    assert added_under("a.2", cells, SOURCES) == answer
    assert added_under("a.3", cells, SOURCES) == ""


def test_a_copied_cell_brings_its_label_and_is_still_the_answer():
    cells = handout(labels=True)
    cells.insert(3, new_cell("markdown", "Mine", metadata=cells[0].metadata))
    assert added_under("a.2", cells, SOURCES) == "Mine"


def test_a_form_that_was_filled_in_keeps_its_headings():
    cells = handout(labels=True)
    cells[4].source += "\n| FPR | 0.4 |"
    assert added_under("a.3", cells, SOURCES) == "| rate | value |\n| FPR | 0.4 |"


def test_an_answer_that_0_2_cut_short_keeps_its_code(new_class):
    course = new_class(["a"])
    assignment = Assignment.load(course.release)

    def answer(essay, inherited):
        path = course.solve("a", essay=essay)
        notebook = parse_work(path.read_bytes(), "")
        script = Script(notebook, notebook.cells, {}, "", inherited)
        return next(answers_in(script, assignment, assignment.students[0], "hw1"))

    whole = "First.\n### hw1.1 shows it\nLast."
    kept = answer(whole, inherited=True)
    assert kept.code == answer("First.", False).code != answer(whole, False).code
    assert kept.text == whole
    assert "more than its sheet shows" in kept.doubt


def code(source, *outputs):
    return {"cell_type": "code", "source": source, "outputs": list(outputs)}


def prose(source, **attachments):
    return {"cell_type": "markdown", "source": source, "attachments": attachments}


def answer_of(course, *added, files=None):
    assignment = Assignment.load(course.release)
    saved = json.loads(course.path("a").read_bytes())
    saved["cells"] += added
    notebook = parse_work(json.dumps(saved).encode(), "")
    script = Script(notebook, saved["cells"], files or {}, "", False)
    return next(answers_in(script, assignment, assignment.students[0], "hw1"))


def test_markdown_fences_code_and_keeps_pictures_in_their_places(new_class):
    answer = answer_of(
        new_class(["a"]),
        prose("Student a: ![x](attachment:p) shows\n```\nopen", p={"image/png": PNG}),
        code("# *so*\nprint('```')", {"text": "a  b"}, {"data": {"image/gif": PNG}}),
    )
    assert answer.markdown.split("\n\n") == [
        "[name]: [Picture 1] shows\n```\nopen\n```",
        "````python\n# *so*\nprint('```')\n````",
        "```output\na  b\n```",
        "[Picture 2]",
    ]


@pytest.mark.parametrize(
    ("source", "markdown", "more_text"),
    [
        ("See [mine](./Jo%20Doe.pdf).", "See mine [PDF 1].", ""),
        ("It is in jo doe.PDF.", "It is in [PDF 1].", ""),
        ("![](<Jo Doe.pdf>)", "[PDF 1]", f"\n{UNSHOWN}"),
    ],
)
def test_a_pdf_that_is_named_is_a_report(new_class, source, markdown, more_text):
    course = new_class(["a"])
    pdf, other = course.roster.with_name("1"), course.roster.with_name("2")
    pdf.write_bytes(PDF)
    other.write_bytes(PDF)
    files = {"Jo Doe.pdf": pdf, "oe.pdf": other, "slides.pdf": other}
    answer = answer_of(course, prose(source), files=files)
    assert (answer.markdown, answer.reports, answer.doubt) == (markdown, [pdf], "")
    assert answer.text == source + more_text
    pdf.write_bytes(PDF + b", revised")
    assert answer.code != answer_of(course, prose(source), files=files).code


def test_an_attached_pdf_is_a_report_and_its_text_is_as_it_was(new_class):
    bundle = {"application/pdf": base64.b64encode(PDF).decode()}
    answer = answer_of(new_class(["a"]), prose("See this.", a=bundle))
    assert (answer.markdown, answer.reports) == ("See this.\n\n[PDF 1]", [PDF])
    assert (answer.text, answer.doubt) == (f"See this.\n{UNSHOWN}", "")


@pytest.mark.slow
def test_pictures_outputs_and_long_answers_reach_the_page_and_stay_inert(new_class):
    svg = "<svg><script>alert(1)</script></svg>"
    added = {
        "attached": prose("![](attachment:a)\nAFTER", a={"image/png": PNG}),
        "bare": prose("", a={"image/png": [PNG]}),
        "inline": prose(f"![](data:image/png;base64,{PNG})"),
        "beside": prose("![plot](my%20plot.png)"),
        "plotted": code("1", {"data": {"image/svg+xml": [svg], "text/plain": "x"}}),
        "printed": code("1", {"text": ["STREAM\x00\ud800"]}, 7, {"data": 1}),
        "html": code("1", {"data": {"text/html": "<script>MARKUP</script>"}}),
        "broken": prose("x", a={"image/png": '" onerror="alert(1)é'}),
        "pdf": prose("See this.", a={"application/pdf": PNG}),
        "table": prose('a;b\t"c\r|d\n```\nsep=;\n\ufeff+ADw- ~{ \x1b$B =1\n' * 99),
        "long": prose("word " * 40_000 + "LASTWORD"),
    }
    course = new_class(list(added))
    for id, cell in added.items():
        notebook = json.loads(course.path(id).read_bytes())
        notebook["cells"].append(cell)
        course.path(id).write_text(json.dumps(notebook))
    course.path("beside").with_name("my plot.png").write_bytes(base64.b64decode(PNG))
    course.grade()
    book = course.grade()  # which reads the sheets back

    page = course.page("marking/hw1.2.html")
    assert page.count(f'<img src="data:image/png;base64,{PNG}"') == 4
    assert base64.b64encode(svg.encode()).decode() in page
    assert all(word in page for word in ("AFTER", "STREAM??", "MARKUP", "LASTWORD"))
    assert page.count("<script") == 2  # the page's own, and its data
    assert "onerror" not in page
    assert {row["unmarked"] for row in book.values()} == {"1"}
    assert [id for id in book if "cannot show" in book[id]["notes"]] == [
        "broken",
        "pdf",
    ]
    cells = [row["answer"] for row in course.rows("marking/hw1.2_sheet_1.csv")]
    assert sum(cell.startswith("[Read this one in hw1.2.html") for cell in cells) == 6
    assert max(map(len, cells)) < 32_767
