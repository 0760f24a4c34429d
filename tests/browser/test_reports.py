"""The pages that an audit and a round of grading write."""

import pytest
from coursework import METRICS, answer, save, solved

from course_utils.cli import main
from course_utils.common import content


def faults_of(page, new_tab, serve):
    found = []
    for width in (1280, 375):
        tab = new_tab(width=width)
        tab.page.goto(f"{serve(page.parent)}/{page.name}")
        tab.keep_picture(f"{page.stem}-{width}")
        assert tab.page.locator("h2").count()
        found += tab.inaccessible() + tab.faults
        found += [f"too wide for {width}"] * tab.scrolls_sideways()
    return found


AUDITS = {
    "binary": "--label two_year_recid --score decile_score --threshold 5 --group race",
    "regression": "--task regression --prediction decile_score --against priors_count "
    "--group sex --by race --effect harms",
    "multiclass": "--task multiclass --prediction charge_degree --group sex",
    "rule": "--rule nyc-144 --score decile_score --group sex --group age_cat",
}


@pytest.mark.parametrize("task", AUDITS)
def test_an_audit_report(task, tmp_path, new_tab, serve):
    people, page = content.DATA / "compas.csv.gz", tmp_path / f"audit-{task}.html"
    assert main(["audit", str(people), *AUDITS[task].split(), "--html", str(page)]) == 0
    assert faults_of(page, new_tab, serve) == []


@pytest.fixture(scope="module")
def grades(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    roster, week, out = (str(folder / name) for name in ("roster.csv", "week", "out"))
    (folder / "roster.csv").write_text("id,name\ns1,Student One\n")
    assert main(["release", "02", "--roster", roster, "--out", week]) == 0
    notebook = solved()
    answer(notebook, "false_positive_rate", "return 0.5")
    save(notebook, folder / "week/students/s1" / METRICS)
    assert main(["grade", week, "--out", out, "--jobs", "1"]) == 0
    return folder / "out"


@pytest.mark.parametrize("name", ["feedback/s1.html", "class_report.html"])
def test_the_pages_from_grading(grades, new_tab, serve, name):
    assert faults_of(grades / name, new_tab, serve) == []
