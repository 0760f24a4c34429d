import json

import pandas as pd
import pytest

from course_utils.cli import main

COLUMNS = ["--label", "repaid", "--group", "branch"]
DECIDED = [*COLUMNS, "--prediction", "approved"]
SCORED = [*COLUMNS, "--score", "score", "--threshold", "0.7"]

LOANS = pd.DataFrame(
    {
        "id": range(9),
        "repaid": [1, 1, 1, 0, 0, 1, 1, 0, 0],
        "approved": [1, 1, 0, 1, 0, 1, 0, 0, 0],
        "score": [0.7, 0.9, 0.6, 0.8, 0.1, 0.7, 0.25, 0.5, 0.3],
        "branch": ["Orléans"] * 5 + ["None"] * 4,
    }
)
COUNTS = {"Orléans": [2, 1, 1, 1], "None": [1, 0, 1, 2]}

SAVE = {
    "csv": lambda path: LOANS.to_csv(path, index=False),
    "french": lambda path: LOANS.to_csv(path, sep=";", decimal=",", encoding="cp1252"),
    "shouted": lambda path: (
        LOANS.astype({"repaid": bool, "approved": float})
        .rename(columns=str.upper)
        .to_csv(path, sep="\t", encoding="utf-16")
    ),
    "xlsx": lambda path: LOANS.to_excel(path, startrow=2, startcol=1, index=False),
    "parquet": lambda path: LOANS.astype({"score": "float32"}).to_parquet(path),
}


@pytest.fixture
def loans(tmp_path):
    SAVE["csv"](tmp_path / "loans.csv")
    return tmp_path / "loans.csv"


@pytest.fixture
def run(capsys):
    def run_audit(*arguments):
        return main(["audit", *map(str, arguments)]), *capsys.readouterr()

    return run_audit


def counts(attribute):
    return {
        name: [group[cell] for cell in ("tp", "fp", "fn", "tn")]
        for name, group in attribute["groups"].items()
    }


@pytest.mark.parametrize("columns", [DECIDED, SCORED], ids=["decided", "scored"])
@pytest.mark.parametrize("way", SAVE)
def test_every_format_gives_the_same_counts(run, tmp_path, way, columns):
    SAVE[way](tmp_path / "loans.xlsx")
    status, out, err = run(tmp_path / "loans.xlsx", *columns, "--json")
    assert (status, err) == (0, "")
    assert counts(json.loads(out)["attributes"]["branch"]) == COUNTS


def test_options_reach_the_audit(run, loans):
    options = ["--reference", "Branch=none", "--confidence", "0.9", "--positive", "0"]
    options += ["--weight", "score", "--person", "id", "--json"]
    result = json.loads(run(loans, *DECIDED, *options)[1])
    branch = result["attributes"]["branch"]
    assert (branch["reference"], result["confidence"]) == ("None", 0.9)
    assert counts(branch)["None"] == pytest.approx([0.8, 0.25, 0, 0.7])


def test_the_table_report_and_summary_agree(run, loans, tmp_path):
    page, summary = tmp_path / "new" / "audit.html", tmp_path / "summary.csv"
    status, out, _ = run(loans, *SCORED, "--html", page, "--csv", summary)
    assert status == 0
    assert "Orléans  3 of 5 = 60.0%" in out
    assert "35.0 points" in out
    assert "35.0 points" in page.read_text(encoding="utf-8")
    assert pd.read_csv(summary).demographic_parity_diff[0] == pytest.approx(0.35)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*COLUMNS, "--prediction", "aproved"], "Did you mean 'approved'?"),
        ([*COLUMNS, "--prediction", "score"], "--score"),
        ([*COLUMNS, "--score", "score"], "needs a --threshold"),
        (COLUMNS, "either --prediction"),
        ([*DECIDED, "--threshold", "1"], "applies to a --score"),
        ([*DECIDED, "--group", "id"], "looks like an id"),
        ([*DECIDED, "--missing", "none"], "only one group"),
        ([*DECIDED, "--reference", "None"], "--reference branch=None"),
        ([*DECIDED, "--encoding", "latin-99"], "No encoding"),
        ([*DECIDED, "--encoding", "ascii"], "not valid ascii"),
        ([*SCORED, "--group", "score"], "two purposes"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(run, loans, arguments, message):
    status, out, err = run(loans, *arguments, "--json")
    assert (status, out) == (2, "")
    assert message in err


def test_every_output_names_a_guessed_encoding(run, tmp_path):
    path, page = tmp_path / "loans.csv", tmp_path / "audit.html"
    SAVE["french"](path)
    [warning] = json.loads(run(path, *DECIDED, "--json", "--html", page)[1])["warnings"]
    failed = run(path, *DECIDED, "--group", "absent")[2]
    for text in (warning, page.read_text("utf-8"), run(path, *DECIDED)[1], failed):
        assert "cp1252" in text and "--encoding" in text


@pytest.mark.parametrize(
    ("twice", "once"),
    [
        (["--prediction", "repaid", *DECIDED], DECIDED),
        (["--confidence=.5", "--conf=.9", *DECIDED], ["--confidence=.9", *DECIDED]),
        (
            ["--reference", "branch=Orléans", "--reference=branch=None", *DECIDED],
            ["--reference=branch=None", *DECIDED],
        ),
    ],
)
def test_of_a_flag_given_twice_the_last_counts_with_a_warning(run, loans, twice, once):
    _, out, err = run(loans, *twice, "--json")
    assert (0, out, "") == run(loans, *once, "--json")
    assert err.startswith(f"Warning: {twice[0].partition('=')[0]} ")


def test_the_input_is_never_overwritten(run, loans, monkeypatch):
    before = loans.read_bytes()
    monkeypatch.chdir(loans.parent)
    assert run(loans, *DECIDED, "--csv", loans.name)[0] == 2
    assert loans.read_bytes() == before


def test_files_that_trip_other_tools(run, shared):
    cases = json.loads((shared / "cases" / "expected.json").read_text())
    for name, case in cases.items():
        status, out, err = run(shared / "cases" / name, *case["args"], "--json")
        if "error_mentions" in case:
            assert status == 2, name
            assert all(word in err for word in case["error_mentions"]), name
            continue
        result = json.loads(out)
        region = result["attributes"]["region"]
        gaps = {gap: region["gaps"][gap]["value"] for gap in case.get("gaps", {})}
        assert counts(region) == case["tp_fp_fn_tn"], name
        assert gaps == pytest.approx(case.get("gaps", {})), name
        assert result["dropped_rows"] == case.get("dropped_rows", 0), name
        assert result["warnings"] or not case.get("warns"), name
