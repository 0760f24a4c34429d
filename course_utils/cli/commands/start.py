"""Copy the course to your own folder and open it in JupyterLab."""

import argparse
import socket

from course_utils.cli.arguments import add_course, add_folder, chosen_course
from course_utils.common.errors import InputError
from course_utils.common.wording import listing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder(parser)
    add_course(parser, "default: the one that DIR already follows")
    parser.add_argument("--no-browser", action="store_true", help="only print the link")
    parser.add_argument("--port", type=int, metavar="N", help="default: a free one")
    parser.add_argument("--no-launch", action="store_true", help="only copy")


def run(options: argparse.Namespace) -> int:
    from course_utils.course.lab import open_lab
    from course_utils.course.pages import refresh_contents
    from course_utils.course.record import default_folder
    from course_utils.course.workspace import copy_course

    folder = (options.folder or default_folder()).expanduser()
    changes = copy_course(folder, options.course and chosen_course(options.course))
    refresh_contents(folder)
    print(f"Your work is in {folder.resolve()}")
    if changes.added:
        print(f"Notebooks copied: {len(changes.added)}.")
    if changes.updated:
        print(f"Unchanged notebooks brought up to date: {len(changes.updated)}.")
    for theirs, newer in changes.beside.items():
        print(f"Kept your {theirs.relative_to(folder)}; the course's is {newer.name}.")
    if changes.left:
        names = listing(dict.fromkeys(path.name for path in changes.left), most=3)
        print(f"Not in this course, and left where they are: {names}.")
    if options.no_launch:
        return 0
    if options.port is not None:
        _require_free(options.port)
    print("Opening JupyterLab. To stop it, press Ctrl+C twice.")
    return open_lab(folder, browser=not options.no_browser, port=options.port)


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError):
        raise InputError(
            f"Port {port} is in use or not allowed. Leave out --port to get a free one."
        ) from None
