"""Build the course as a static web site, as slides, or as notebooks for Colab."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from course_utils.cli.arguments import add_course, chosen_course
from course_utils.common.errors import InputError

_NEEDS = ("furo", "latex2mathml", "myst_nb", "sphinx_revealjs")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", choices=["site", "slides", "colab"])
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    add_course(parser)
    parser.add_argument(
        "--solutions",
        action="store_true",
        help="include what gives answers away: worked solutions and teaching notes",
    )
    add = parser.add_argument_group("for colab").add_argument
    add("--source", metavar="URL", help="the git or wheel URL to install from")
    add("--github", metavar="URL", help="where DIR will be there, for links")


def run(options: argparse.Namespace) -> int:
    if options.what == "colab":
        return _for_colab(options)
    if options.source is not None or options.github is not None:
        raise InputError("--source and --github go only with `publish colab`.")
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


def _for_colab(options: argparse.Namespace) -> int:
    from course_utils.publish.colab import publish_colab

    if options.source is None:
        raise InputError(
            "`publish colab` needs --source, the git or wheel URL that the notebooks "
            "install the course from, such as git+https://HOST/OWNER/faircourse@TAG."
        )
    out = options.out.expanduser()
    contents = publish_colab(
        out,
        source=options.source,
        course=chosen_course(options.course),
        solutions=options.solutions,
        github=options.github,
    )
    if options.github:
        print(f"Push {out} to {options.github}, then give students {contents}")
    else:
        print(f"Wrote {out}. Students open a notebook with File > Upload notebook.")
        print("Links between the notebooks are plain text. To keep them, see --github.")
    return 0
