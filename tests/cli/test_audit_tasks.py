"""`faircourse audit` on every kind of prediction."""

import json

import numpy as np
import pandas as pd
import pytest

from course_utils.cli import main


@pytest.fixture(scope="module")
def people():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "sex": rng.choice(["f", "m"], 1200),
            "race": rng.choice(["x", "y", "z"], 1200),
            "age": rng.uniform(18, 80, 1200).round(2),
            "day": pd.date_range("2027-01-01", periods=1200, freq="7h").strftime("%F"),
            "job": np.arange(1200) // 30,
            "pay": rng.normal(3000, 500, 1200).round(),
        }
    )
    table["old"] = table["pay"] + rng.normal(0, 200, 1200).round()
    table["offer"] = table["old"] + 400 * (table["sex"] == "m")
    grades = {
        f"{c}_band": np.digitize(table[c], [2800, 3400]) for c in ("pay", "offer")
    }
    return table.assign(**grades, hired=np.where(table["offer"] > 3200, "yes", "no"))


@pytest.fixture
def run(people, tmp_path, capsys):
    people.to_csv(tmp_path / "t.csv", index=False)

    def ran(flags, status=0):
        assert main(["audit", str(tmp_path / "t.csv"), *flags.split()]) == status
        printed = capsys.readouterr()
        return (
            json.loads(printed.out) if "--json" in flags else printed.out + printed.err
        )

    return ran


TASKS = {
    "--prediction hired": "demographic_parity",
    "--task regression --label pay --prediction offer --against old": "mean_error",
    "--task ranking --score offer --query job --top 5 --against old": "top_rate",
    "--task multiclass --label pay_band --prediction offer_band": "demographic_parity",
    "--rule nyc-144 --score offer --group race": "demographic_parity",
}


@pytest.mark.parametrize("flags", TASKS)
def test_every_task_prints_saves_and_can_fail_a_job(run, flags, tmp_path):
    common, gap = f"{flags} --group sex --by day --person job", TASKS[flags]
    text = run(f"{common} --csv {tmp_path / 'gaps.csv'}")
    assert "file 't.csv'" in " ".join(text.split())
    assert "2027-12" in text
    assert f"{gap}_diff" in pd.read_csv(tmp_path / "gaps.csv")
    assert len(run(f"{common} --json")["by"]) == 12
    assert f"{gap} by 'sex'" in run(f"{common} --fail-above {gap}=0.01", status=1)
    run(f"{common} --fail-above {gap}={900 if gap == 'mean_error' else 0.9}")


def test_a_job_fails_only_when_the_whole_interval_is_above(run):
    flags = "--prediction hired --group sex"
    gap = run(f"{flags} --json")["attributes"]["sex"]["gaps"]["demographic_parity"]
    run(f"{flags} --fail-above demographic_parity={gap['low'] + 0.001}")
    failed = run(
        f"{flags} --json --fail-above demographic_parity={gap['low'] - 0.001}", 1
    )
    assert len(failed["failures"]) == 1


def test_a_regression_by_bands_of_age(run, people):
    report = run(
        "--task regression --label pay --prediction offer --group age "
        "--bins age=40 --json"
    )
    errors = (people["offer"] - people["pay"]).groupby(people["age"] >= 40).mean()
    groups = report["attributes"]["age"]["groups"]
    assert list(groups) == ["under 40", "40 and over"]
    assert [g["mean_error"]["value"] for g in groups.values()] == pytest.approx(
        list(errors)
    )
    assert report["source"] == {"file": "t.csv", "label": "pay", "prediction": "offer"}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--label pay --prediction offer", "--task regression"),
        ("--task regression --label hired --prediction offer", "not a number"),
        ("--task multiclass --label pay --prediction offer", "--task regression"),
        ("--task ranking --prediction offer", "needs --score"),
        ("--prediction hired --top 5", "--task ranking"),
        ("--prediction hired --group age", "--bins"),
        ("--prediction hired --bins age=40", "No --group is called 'age'"),
        ("--prediction hired --bins sex=old", "takes numbers"),
        ("--prediction hired --by age", "months or sites"),
        ("--prediction hired --fail-above equalized_odds=0.1", "'demographic_parity'"),
        ("--prediction hired --fail-above demographic_parity=10", "0.1 is 10 points"),
        ("--prediction hired --rule nyc-144", "two attributes"),
    ],
)
def test_bad_input_names_the_fix(run, flags, words):
    assert words in run(f"{flags} --group sex", status=2)
