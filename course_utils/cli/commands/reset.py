"""Get a lesson back as it was delivered. Your edited one is kept beside it."""

import argparse

from course_utils.cli.arguments import add_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="NN", help="the lesson's number")
    add_folder(parser)
    parser.add_argument(
        "--exercises", action="store_true", help="reset its exercises instead"
    )


def run(options: argparse.Namespace) -> int:
    from course_utils.course.record import default_folder
    from course_utils.course.reset import reset

    folder = (options.folder or default_folder()).expanduser()
    path, kept = reset(folder, options.lesson, exercises=options.exercises)
    print(f"{path} is the original again.")
    print(f"Yours is beside it, as {kept.name}." if kept else "It had no saved edits.")
    print("If it is open in JupyterLab, choose File > Reload Notebook from Disk.")
    return 0
