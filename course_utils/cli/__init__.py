"""The `faircourse` command: argument parsing and printing only."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import Any

from course_utils import __version__
from course_utils.cli import commands
from course_utils.cli.flags import as_flag
from course_utils.common.errors import InputError
from course_utils.common.files import explain
from course_utils.common.notes import note, notes_to
from course_utils.common.options import spelled

__all__ = ["main"]

BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A legacy Windows console cannot show every name.
            stream.reconfigure(errors="backslashreplace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        with spelled(as_flag), notes_to(_print_warning):
            options = _parser().parse_args(arguments or ["start"])
            return int(options.run(options))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader left, as `head` does; stop Python's last flush complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = explain(error)
    except ImportError as error:
        cause = f"{error}. Run `faircourse doctor` to see what to repair."
    print(f"faircourse: {cause}", file=sys.stderr)
    return BAD_INPUT


def _print_warning(sentence: str) -> None:
    print(f"Warning: {sentence}", file=sys.stderr)


class _KeepLast(argparse.Action):
    """Stores a value, as argparse does, but says when it replaces an earlier one."""

    given = False

    def __call__(
        self, parser: object, options: object, value: Any, flag: str | None = None
    ) -> None:
        if self.given and flag:
            note(f"{flag} was given more than once. Only the last one counts.")
        self.given = True
        setattr(options, self.dest, value)


class _Parser(argparse.ArgumentParser):
    """A parser whose default action, and that of its subparsers, is `_KeepLast`."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, _KeepLast)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="faircourse",
        description="A Jupyter course on fair machine learning.",
        epilog="With no command, faircourse runs `start`.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}")
        subparser = subparsers.add_parser(
            module.name, help=command.__doc__, description=command.__doc__
        )
        subparser.set_defaults(run=command.run)
        command.add_arguments(subparser)
    return parser
