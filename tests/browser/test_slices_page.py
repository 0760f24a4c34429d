"""The page that a search for slices writes."""

import pytest

from course_utils import datasets
from course_utils.cli import main

SCORES = "--label two_year_recid --score decile_score --threshold 5"


@pytest.mark.parametrize("width", [375, 1280])
@pytest.mark.parametrize(
    ("name", "flags", "opening"),
    [
        (
            "found",
            "--rate fpr --column race sex age priors_count",
            "worse than everyone",
        ),
        ("none", "--column sex", "No subgroup"),
    ],
)
def test_the_page(tmp_path, new_tab, serve, name, flags, opening, width):
    people, page = tmp_path / f"{'long' * 15}.csv", tmp_path / "slices.html"
    datasets.load_compas().frame.to_csv(people, index=False)
    arguments = [str(people), *f"{SCORES} {flags}".split(), "--html", str(page)]
    assert main(["slices", *arguments]) == 0
    tab = new_tab(width=width)
    tab.page.goto(f"{serve(tmp_path)}/{page.name}")
    tab.keep_picture(f"slices-{name}-{width}")
    assert opening in tab.page.locator("p").first.inner_text()
    assert tab.inaccessible() + tab.faults == []
    assert not tab.scrolls_sideways()
