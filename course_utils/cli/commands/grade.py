"""Grade a release: gradebook, feedback, class report, Canvas and Moodle files."""

import argparse
from collections import Counter
from pathlib import Path

from course_utils.cli.arguments import positive_integer, positive_number

_MOST_CHANGES = 20  # marking the essays changes every total


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("release", type=Path, metavar="DIR", help="the folder that `release` wrote")
    add("--out", required=True, type=Path, metavar="DIR", help="where the grades go")
    add("--submissions", type=Path, metavar="PATH", help="a download: zip or folder")
    add("--replace", action="store_true", help="forget all earlier submissions")
    add("--encoding", metavar="NAME", help="of sheets and tables that are not UTF-8")
    add("--markers", nargs="+", default=(), metavar="NAME", help="share out the essays")

    add = parser.add_argument_group("running").add_argument
    add("--jobs", type=positive_integer, metavar="N", help="default: cores, up to 8")
    add("--timeout", type=positive_number, metavar="SECONDS", help="per cell and check")
    add("--memory", type=positive_number, metavar="GB", help="per student; default 2")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add("--unconfined", action="store_true", help="do without the sandbox")
    add("--force", action="store_true", help="also run what has not changed")

    add = parser.add_argument_group("lateness").add_argument
    add("--deadline", metavar="TIME", help="as '2027-03-01 17:00'")
    add("--late-penalty", type=float, metavar="PERCENT", help="for each day begun")
    add("--extensions", type=Path, metavar="FILE", help="columns id and deadline")
    add("--times", type=Path, metavar="FILE", help="a platform's export, or yours")
    add("--id-column", metavar="COL", help="in --times: ids or email addresses")
    add("--time-column", metavar="COL", help="in --times: when each was handed in")


def run(options: argparse.Namespace) -> int:
    from dataclasses import fields

    from course_utils.classroom import Options, grade
    from course_utils.common.wording import counted, listing

    chosen = Options(
        **{one.name: getattr(options, one.name) for one in fields(Options)}
    )
    graded = grade(options.release, out=options.out, options=chosen)
    if graded.changes:
        print(f"{counted(len(graded.changes), 'total')} changed:")
        print("\n".join(f"  {change}" for change in graded.changes[:_MOST_CHANGES]))
        if more := len(graded.changes[_MOST_CHANGES:]):
            print(f"  and {more} more. All are in {options.out / 'changes.log'}.")
    statuses = Counter(result.submission.status for result in graded.results)
    tally = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    print(f"Ran {counted(graded.ran, 'new or changed notebook')}. Students: {tally}.")
    if graded.unmatched:
        print(f"Files that match no student: {listing(graded.unmatched)}.")
    if unmarked := sum(result.unmarked for result in graded.results):
        print(
            f"Totals leave out {counted(unmarked, 'written answer')}. Open the pages "
            f"in {options.out / 'marking'} to mark them, then run this again."
        )
    for upload in sorted(options.out.glob("feedback_*.zip")):
        print(f"The feedback to upload is in {upload}.")
    print(
        f"See {options.out / 'gradebook.csv'} and {options.out / 'class_report.html'}."
    )
    return 0
