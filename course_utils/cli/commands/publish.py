"""Build the course as a static web site, or as slides. Both work offline."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from course_utils.cli.arguments import add_course, chosen_course
from course_utils.common.errors import InputError

_NEEDS = ("furo", "latex2mathml", "myst_nb", "sphinx_revealjs")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", choices=["site", "slides"])
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    add_course(parser)
    parser.add_argument(
        "--solutions",
        action="store_true",
        help="include what gives answers away: worked solutions and teaching notes",
    )


def run(options: argparse.Namespace) -> int:
    if not all(map(find_spec, _NEEDS)):
        raise InputError(
            "Publishing needs the `teach` extra. In a checkout, run this through "
            '`python run.py publish`, or first `pip install ".[teach]"`.'
        )
    from course_utils.publish.site import publish_site
    from course_utils.publish.slides import publish_slides

    publish = publish_site if options.what == "site" else publish_slides
    course, out = chosen_course(options.course), options.out.expanduser()
    print(f"Building the {options.what}...", flush=True)
    first_page = publish(out, solutions=options.solutions, course=course)
    print(f"Open {first_page.resolve()}")
    return 0
