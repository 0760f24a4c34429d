import json

import numpy as np
import pandas as pd
import pytest

from course_utils.cli import main

COLUMNS = "--label repaid --prediction approved --column"


@pytest.fixture
def loans():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "region": rng.choice(["north", "south", "<script>$x$"], 3_000),
            "age": rng.integers(18, 80, 3_000),
            "debt": rng.random(3_000).round(4),
            "repaid": rng.integers(2, size=3_000),
            "note": [f"call {i}" for i in range(3_000)],
        }
    )
    is_failed = table.eval("region == '<script>$x$' and age >= 60")
    wrong = rng.random(3_000) < np.where(is_failed, 0.7, 0.05)
    return table.assign(approved=table["repaid"] ^ wrong.astype(int))


@pytest.fixture
def slices(tmp_path, capsys):
    def run(table, flags, **writing):
        table.to_csv(tmp_path / "loans.csv", index=False, **writing)
        status = main(["slices", str(tmp_path / "loans.csv"), *flags.split()])
        out, err = capsys.readouterr()
        return (
            json.loads(out) if "--json" in flags and not status else (status, out + err)
        )

    return run


@pytest.mark.parametrize("writing", [{}, {"sep": ";", "decimal": ","}])
def test_json_leads_to_the_rows(slices, loans, writing):
    report = slices(loans, f"{COLUMNS} region debt --column age --json", **writing)
    (found,) = report["slices"]
    assert found["conditions"] == {"region": "<script>$x$", "age": "60 and over"}
    assert found["n"] == len(loans.query("region == '<script>$x$' and age >= 60"))
    assert report["source"] == {
        "file": "loans.csv",
        "label": "repaid",
        "prediction": "approved",
    }


def test_a_score_a_rate_and_a_page(slices, loans, tmp_path):
    flags = "--label repaid --score approved --threshold 0.5 --rate fnr --person note"
    status, text = slices(
        loans, f"{flags} --column region age --html {tmp_path}/a.html"
    )
    assert status == 0, text
    assert "region is <script>$x$ and age is 60 and over" in text
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "<script>" not in page
    for words in ["&lt;script&gt;$x$", "loans.csv", "wrongly says no", "0.5 or more"]:
        assert words in page


def test_a_word_among_numbers_is_named_and_can_be_missing(slices, loans):
    loans["age"] = loans["age"].astype(str).mask(loans["age"] >= 60, "refused")
    (warning,) = slices(loans, f"{COLUMNS} region age --json")["warnings"]
    assert "'refused' among its numbers" in warning
    report = slices(loans, f"{COLUMNS} region age --missing refused --json")
    assert report["slices"][0]["conditions"]["age"] == "(missing)"


def test_codes_with_leading_zeros_are_not_numbers(slices, loans):
    loans["area"] = [
        f"{each:03}" for each in np.where(loans["age"] >= 60, 7, loans["age"])
    ]
    (found,) = slices(loans, f"{COLUMNS} region area --json")["slices"]
    assert found["conditions"]["area"] == "007"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (f"{COLUMNS} note", "an id, a date or free text"),
        (f"{COLUMNS} regoin", "Did you mean 'region'?"),
        (f"{COLUMNS} repaid", "--rate fnr"),
        (f"{COLUMNS} salary", "--decimal"),
        ("--label repaid --prediction debt --column age", "--score"),
        ("--label repaid --score debt --column age", "--threshold"),
    ],
)
def test_bad_input_names_the_fix(slices, loans, flags, message):
    status, text = slices(loans.assign(salary=loans["age"].map("{},500".format)), flags)
    assert status == 2
    assert message in text
