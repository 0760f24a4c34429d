"""Make each student's copy of some exercise sets, and the grader's key."""

import argparse
from pathlib import Path

from course_utils.cli.arguments import add_course, chosen_course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lessons", nargs="+", metavar="NN", help="lesson numbers, or private .py sets")
    add("--roster", required=True, type=Path, metavar="FILE", help="ids and names")
    add("--out", required=True, type=Path, metavar="DIR", help="the release's folder")
    add_course(parser)
    add("--title", help="the assignment's name in Canvas or Moodle")
    add("--one-file", action="store_true", help="one notebook that serves everyone")
    add("--source", metavar="URL", help="for Colab: install the course from here")
    add("--teams", metavar="COL", help="the roster's column of teams")
    add("--no-variants", action="store_true", help="give everyone the public tasks")
    add("--no-feedback", action="store_true", help="no public cases in private sets")
    add("--gradescope", action="store_true", help="also write an autograder bundle")

    add = parser.add_argument_group("reading the roster").add_argument
    add("--sheet", metavar="NAME", help="its sheet, if it has several")
    add("--encoding", metavar="NAME", help="its encoding, if it cannot be told")
    add("--id-column", metavar="COL", help="the column of ids")
    add("--name-columns", nargs="+", default=(), metavar="COL", help="of names")
    add("--email-column", metavar="COL", help="of email addresses")


def run(options: argparse.Namespace) -> int:
    from course_utils.classroom import release
    from course_utils.common.wording import counted

    out = options.out
    added = release(
        options.lessons,
        roster=options.roster,
        out=out,
        title=options.title,
        sheet=options.sheet,
        encoding=options.encoding,
        course=options.course and chosen_course(options.course),
        id_column=options.id_column,
        name_columns=options.name_columns,
        email_column=options.email_column,
        teams=options.teams,
        one_file=options.one_file,
        instant_feedback=not options.no_feedback,
        variants=not options.no_variants,
        source=options.source,
    )
    if (out / "handout").is_dir():
        print(f"Enrolled {counted(len(added), 'student')}.")
        advice = f"Attach the notebooks in {out / 'handout'} to the assignment."
    else:
        print(f"Added {counted(len(added), 'student')} in {out / 'students'}.")
        advice = "Give each their own folder."
    print(f"{advice} Keep {out / 'key'} private, and back it up.")
    if options.gradescope or (out / "key" / "gradescope.zip").exists():
        from course_utils.classroom.gradescope import write_bundle
        from course_utils.lms.gradescope import SETTINGS_ADVICE

        print(f"Upload {write_bundle(out)} to Gradescope. {SETTINGS_ADVICE}")
    return 0
