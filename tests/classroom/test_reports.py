"""The class report, and a feedback page that accounts for every point."""

import html
import re
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from course_utils.checks.judge import without_results
from course_utils.checks.probe import UNWRITTEN
from course_utils.classroom.assignment import Assignment
from course_utils.classroom.collecting.submissions import Submission
from course_utils.classroom.marking.marks import Mark
from course_utils.classroom.marking.scorecards import Scorecard
from course_utils.classroom.returning.class_report import write_class_report
from course_utils.classroom.returning.feedback import FeedbackPages
from course_utils.classroom.returning.markup import rendered
from course_utils.classroom.returning.patterns import is_pasted, near_identical
from course_utils.common.errors import InputError

ESSAY = (
    "The bank counts only what it loses, and so the borrower who is refused a loan "
    "that she would have repaid appears in the sum as one missed customer and no more."
)
OTHER = (
    "A default harms the person too: their credit record is spoilt for years, and "
    "that cost is nowhere in the total, which takes the lender's side throughout."
)


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def test_essays_are_alike_only_if_long_and_nearly_word_for_word():
    edited = ESSAY.replace("bank", "lender").upper()
    texts = {"a": ESSAY, "b": OTHER, "c": edited, "d": "Yes.", "e": "Yes."}
    assert near_identical(texts) == [["a", "c"]]
    assert near_identical(dict.fromkeys("ab", "- " * 30)) == []


def test_a_formula_cannot_link_or_run():
    shown = rendered(r"$\href{javascript:x}{a}$ $\text{<script>}$ ![](http://x/y) $x^$")
    assert not re.search("javascript|<script|<img", shown)
    assert "<code>$x^$</code>" in shown


@pytest.mark.slow
def test_the_report_groups_unnamed_answers_and_keeps_patterns_apart(new_class):
    course = new_class(list("abcdefgh"))
    course.solve("a", "return y.sum() * 1000 + 0.5", essay=ESSAY)
    course.solve("b", "return 0.5 + 1000 * sum(y)", essay=ESSAY)
    course.solve("c", "return len(y) * 77.7", essay=OTHER)
    course.solve("d", "return 2 * (p > y).sum() + (p < y).sum()", essay="d")
    for student in "efgh":
        course.solve(student, essay=student)
    course.solve("h", before="def broken(:", essay="h")
    course.grade(markers=["ana", "bo"])
    report = words(course.page("class_report.html"))
    assert re.search(r"2 on hw1\.1 .*? Student a \(a\); Student b \(b\)\.", report)
    assert "1 on hw1.1" in report
    assert "Whose costs? – of 3 8 unmarked" in report
    reteach, _, to_look_at = report.partition("To look at")
    assert "public" not in reteach
    assert "pasted solution would: Student d (d)." in to_look_at
    assert "nearly the same: Student a (a); Student b (b)." in to_look_at

    for marker, points in (("ana", 3), ("bo", 1)):
        name = f"marking/hw1.2_{marker}_1.csv"
        ticked = {"points": points, "criteria": "1" if marker == "ana" else ""}
        course.rewrite(name, [row | ticked for row in course.rows(name)])
    course.grade()
    assert "ana 3.0 over 4" in course.page("class_report.html")
    pages = [words(course.page(f"feedback/{student}.html")) for student in "abcdefgh"]
    assert sum("Met: Names the borrower's. (3 of 3)" in page for page in pages) == 4
    assert not any("ipython-input" in page for page in pages)
    assert "A bad loan costs" in pages[3]
    pasted = "Yours asks for something else: read its task again.</p>"
    assert pasted in course.page("feedback/d.html")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,,1,", "has no reason"),
        ("a,,lots,Kind.", "'lots' is not a change of points"),
        ("a,hw1.3,1,Kind.", "No exercise is called 'hw1.3'"),
        ("a,hw1.1,3,Kind.", "from 0 to 2"),
        ("z,,1,Kind.", "fits 0 students"),
    ],
)
def test_a_faulty_adjustment_is_explained(new_class, row, cause):
    course = new_class(list("a"))
    course.path("a").unlink()
    course.out.mkdir()
    (course.out / "adjustments.csv").write_text(f"id,exercise,points,reason\n{row}\n")
    with pytest.raises(InputError, match=f"row 2.*{cause}"):
        course.grade()


def test_adjustments_keep_a_total_within_its_limits_and_say_so(new_class):
    course = new_class(list("ab"))
    for student in "ab":
        course.path(student).unlink()
    course.out.mkdir()
    (course.out / "adjustments.csv").write_text(
        "\ufeffID;Exercise;Points;Reason\r\na;hw1.2;3;Oral.\r\na;;2,5;Talk.\r\n"
        "b;;\N{MINUS SIGN}1;Absent.\r\n",
        "utf-8",
    )
    assert [row["total"] for row in course.grade().values()] == ["5", "0"]
    page = words(course.page("feedback/a.html"))
    assert "Talk. +2.5 A total stays between 0 and 5 -0.5" in page
    assert "2 marked by hand" in course.page("class_report.html")


def test_pasted_code_is_told_from_an_honest_mistake_with_the_same_results(new_class):
    course = new_class(["a"])
    assignment = Assignment.load(course.release)
    marks = {"hw1.1": Mark(0, "failed", misconception="swapped-costs")}

    def card(code):
        work = SimpleNamespace(
            notebook=lambda: new_notebook(cells=[new_code_cell(code)])
        )
        return Scorecard(Submission(assignment.students[0], {"hw1": work}), marks)

    public = assignment.worked_answers["hw1.1"]
    assert is_pasted(assignment, card(public.replace("# BEGIN SOLUTION", "")), "hw1.1")
    assert not is_pasted(assignment, card(public.replace("missed", "lost")), "hw1.1")


def cards_with(assignment, *marks):
    work = SimpleNamespace(notebook=new_notebook, answers=())
    essay = {"hw1.2": Mark(None, "unmarked")}
    return [
        Scorecard(Submission(student, {"hw1": work}), {"hw1.1": mark} | essay)
        for student, mark in zip(assignment.students, marks, strict=True)
    ]


def test_feedback_has_no_advice_meant_for_a_running_notebook(new_class):
    assignment = Assignment.load(new_class(["a"]).release)
    told = without_results(assignment.exercises["hw1.1"], [UNWRITTEN]).message
    assert "run its cell" in told
    (card,) = cards_with(assignment, Mark(0, "unattempted", f"{told}\n\nCell 2 <b>"))
    page = FeedbackPages(assignment).page(card)
    assert "run its cell" not in page
    assert "Cell 2 &lt;b&gt;" in page


def test_a_misconception_is_quoted_in_each_variant_s_words(new_class, tmp_path):
    assignment = Assignment.load(new_class(list("abc")).release)
    checks = assignment.folder / "key/sets/hw1_loans.py"
    checks.write_text(checks.read_text("utf-8").replace('"The costs', 'f"{cost} and 1'))
    assignment.variants = {"a": {"hw1.1": 1}, "b": {"hw1.1": 1}, "c": {"hw1.1": 2}}
    cards = cards_with(assignment, *[Mark(0, "failed", "", "swapped-costs")] * 3)
    write_class_report(assignment, cards, [], [], tmp_path)
    report = words((tmp_path / "class_report.html").read_text("utf-8"))
    assert re.findall(r"(\d) and 1 have .*? \((\d)\)", report) == [
        ("3", "2"),
        ("4", "1"),
    ]
