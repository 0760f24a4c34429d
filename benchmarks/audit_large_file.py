"""CPU time and peak memory of `faircourse audit` on a large CSV file. Needs Linux.

The peer is the least that could do the counting: `pyarrow.csv` and a group-by, with
no checks and no intervals. Both are timed as whole processes, imports included.
"""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

BLOCK = 100_000
PEER = """
import sys
import pyarrow.compute as pc
import pyarrow.csv

path, column = sys.argv[1:]
wanted = pyarrow.csv.ConvertOptions(include_columns=["region", "label", column])
table = pyarrow.csv.read_csv(path, convert_options=wanted)
if column == "score":
    table = table.append_column("decision", pc.greater_equal(table["score"], 0.5))
print(table.group_by(["region", "label", "decision"]).aggregate([([], "count_all")]))
"""
DECISIONS = ["--prediction", "decision"]
SCORES = ["--score", "score", "--threshold", "0.5"]
# The model's column, our flags, and how the file is quoted.
CASES = {
    "decisions": ("decision", [*DECISIONS, "--json"], csv.QUOTE_MINIMAL),
    "decisions, text in quotes": ("decision", DECISIONS, csv.QUOTE_NONNUMERIC),
    "scores": ("score", SCORES, csv.QUOTE_MINIMAL),
    "scores, with AUC and curves": ("score", [*SCORES, "--json"], csv.QUOTE_MINIMAL),
}


def write_rows(path: Path, rows: int, quoting: int) -> None:
    rng = np.random.default_rng(0)
    score = rng.random(BLOCK).round(6)
    columns = {
        "label": (rng.random(BLOCK) < score).astype(int),
        "decision": (score >= 0.5).astype(int),
        "score": score,
        "region": rng.choice(["north", "south", "east", "west"], BLOCK),
    }
    text = pd.DataFrame(columns).to_csv(index=False, quoting=quoting)
    header, _, block = text.partition("\n")
    with path.open("w") as file:
        file.writelines([f"{header}\n", *[block] * (rows // BLOCK)])


def measure(*arguments: object) -> tuple[float, float]:
    """Return a Python process's CPU seconds and its peak resident megabytes."""
    command = [sys.executable, *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"This failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    print(f"{options.rows:,} rows; medians of {options.repeats} alternating runs")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "predictions.csv")
        audit = ["-m", "course_utils", "audit", path, "--label=label", "--group=region"]
        for name, (column, flags, quoting) in CASES.items():
            write_rows(path, options.rows, quoting)
            runs = [
                (*measure(*audit, *flags), *measure("-c", PEER, path, column))
                for _ in range(options.repeats)
            ]
            ours, our_peak, peer, peer_peak = map(
                statistics.median, zip(*runs, strict=True)
            )
            print(
                f"{name:<28} {ours:5.2f} s {our_peak:4.0f} MB   "
                f"peer {peer:5.2f} s {peer_peak:4.0f} MB   {ours / peer:.2f} times"
            )


if __name__ == "__main__":
    main()
