"""`find_slices`: false findings, power, bias, speed and memory, beside SliceLine.

python benchmarks/slices.py [--peers VENV] [--runs 400] [--only PART...]

VENV is an environment with sliceline[optimized]. Without it, only faircourse is timed.
Times are CPU seconds.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator, default_rng

from course_utils.audit import Slices, find_slices

LEVELS = (2, 3, 4, 2, 3, 4, 5, 3, 2, 4, 3, 5)
PLANTED = {"c1": "0", "c4": "1", "c9": "2"}  # one row in 36

SLICELINE = """
import json, sys, time
import numpy as np
from sliceline.slicefinder import Slicefinder

data = np.load(sys.argv[1])
finder = Slicefinder(alpha=0.95, k=1, max_l=3, min_sup=10)
finder.fit(data["x"][:500, :4], data["wrong"][:500])  # so that compiling is not timed
start = time.process_time()
finder.fit(data["x"], data["wrong"])
seconds = time.process_time() - start
tops = [{f"c{i}": str(v) for i, v in enumerate(top) if v is not None}
        for top in finder.top_slices_]
print(json.dumps([seconds, tops]))
"""


def categories(rng: Generator, rows: int) -> pd.DataFrame:
    values = (rng.integers(levels, size=rows, dtype=np.int8) for levels in LEVELS)
    return pd.DataFrame({f"c{i}": column for i, column in enumerate(values)})


def rare_categories(rng: Generator, rows: int) -> pd.DataFrame:
    return pd.DataFrame(rng.geometric(0.3, (rows, 6)).astype(str)).add_prefix("c")


def numbers(rng: Generator, rows: int, columns: int = 6) -> pd.DataFrame:
    return pd.DataFrame(rng.lognormal(size=(rows, columns))).add_prefix("x")


def search(table: pd.DataFrame, wrong: np.ndarray, **options: Any) -> Slices:
    return find_slices(np.zeros(len(table), bool), wrong, features=table, **options)


def planted_rates(table: pd.DataFrame, rate: float) -> np.ndarray:
    inside = np.all([table[name] == int(v) for name, v in PLANTED.items()], axis=0)
    return np.where(inside, rate, 0.1)


def independent(
    make: Callable[[Generator, int], pd.DataFrame], rows: int, rate: float
) -> Callable[[Generator], Slices]:
    return lambda rng: search(make(rng, rows), rng.random(rows) < rate)


def repeated(
    people: int, rows: int, likeness: float, *, told: bool = True
) -> Callable[[Generator], Slices]:
    """People have uneven numbers of rows and their own error rates, 10% on average."""

    def run(rng: Generator) -> Slices:
        person = rng.choice(people, rows, p=rng.dirichlet(np.ones(people)))
        table = categories(rng, people).iloc[person, :8].reset_index(drop=True)
        table["visit"] = rng.integers(3, size=rows)
        strength = 1 / likeness - 1
        own = rng.beta(0.1 * strength, 0.9 * strength, people)
        wrong = rng.random(rows) < own[person]
        return search(table, wrong, person=person if told else None)

    return run


def noise(runs: int) -> None:
    print(f"Runs on pure noise that report anything, of {runs}")
    for name, run in {
        "12 columns, 20,000 rows, 10% errors": independent(categories, 20_000, 0.1),
        "12 columns, 2,000 rows, 50% errors": independent(categories, 2_000, 0.5),
        "12 columns, 5,000 rows, 0.5% errors": independent(categories, 5_000, 0.005),
        "rare categories, 2% errors": independent(rare_categories, 5_000, 0.02),
        "6 numeric columns, 10% errors": independent(numbers, 5_000, 0.1),
        "1,000 people, 5 rows each, correlation 0.5": repeated(1_000, 5_000, 0.5),
        "60 people, 80 rows each, correlation 0.1": repeated(60, 4_800, 0.1),
        "200 people, 25 rows each, correlation 0.3": repeated(200, 5_000, 0.3),
        "1,000 people, and person= not given": repeated(1_000, 5_000, 0.5, told=False),
    }.items():
        found = [bool(run(default_rng(seed)).slices) for seed in range(runs)]
        print(f"  {name:45} {np.mean(found):6.1%}", flush=True)


def planted(runs: int) -> None:
    """Bias and coverage are against the true rate of whichever slices are reported."""
    print("A three-way slice against 10% elsewhere")
    print("    rows  rate   found  exactly  bias: counted  reported  coverage")
    settings = [
        (20_000, 0.4),
        (20_000, 0.2),
        (20_000, 0.17),
        (2_000, 0.6),
        (2_000, 0.4),
    ]
    for rows, rate in settings:
        found, exact, errors = 0, 0, []
        for rng in map(default_rng, range(runs)):
            rates = planted_rates(table := categories(rng, rows), rate)
            slices = search(table, rng.random(rows) < rates).slices
            found += bool(slices)
            exact += [each.conditions for each in slices] == [PLANTED]
            for each in slices:
                truth, counted = rates[each.rows].mean(), each.mistakes / each.among
                is_held = each.low <= truth <= each.high
                errors.append((counted - truth, each.value - truth, is_held))
        counted, reported, coverage = 100 * np.mean(errors, axis=0)
        print(
            f"  {rows:6,}  {rate:4.0%}  {found / runs:6.1%}  {exact / runs:7.1%}"
            f"  {counted:+13.1f}  {reported:+8.1f}  {coverage:7.1f}%",
            flush=True,
        )


def timed(table: pd.DataFrame, wrong: np.ndarray) -> tuple[float, list[object]]:
    start = time.process_time()
    slices = search(table, wrong).slices
    return time.process_time() - start, [each.conditions for each in slices]


def example(rows: int) -> tuple[pd.DataFrame, np.ndarray]:
    table = categories(rng := default_rng(0), rows)
    return table, rng.random(rows) < planted_rates(table, 0.4)


def speed(peers: Path | None) -> None:
    table, wrong = example(20_000)
    ours, found = timed(table, wrong)
    print(f"20,000 rows, 12 columns\n  faircourse {ours:6.2f} s  {found}")
    if peers:
        with tempfile.TemporaryDirectory() as folder:
            np.savez(file := f"{folder}/data.npz", x=table, wrong=wrong.astype(float))
            command = [str(peers / "bin/python"), "-c", SLICELINE, file]
            theirs, found = json.loads(subprocess.check_output(command))
        print(
            f"  SliceLine  {theirs:6.2f} s  {found}: {theirs / ours:.0f} times as long"
        )


def scale() -> None:
    print("12 columns, with this process's peak memory")
    for rows in (250_000, 500_000, 1_000_000):
        seconds, found = timed(*example(rows))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
        print(f"  {rows:9,} rows {seconds:5.2f} s {megabytes:5.0f} MB  {found}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, metavar="VENV")
    parser.add_argument("--runs", type=int, default=400)
    parts = ["speed", "scale", "noise", "planted"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    if "speed" in options.only:
        speed(options.peers)
    if "scale" in options.only:
        scale()
    if "noise" in options.only:
        noise(options.runs)
    if "planted" in options.only:
        planted(options.runs)


if __name__ == "__main__":
    main()
