"""Skipping install commands, so that running a notebook changes no environment.

They are caught as they start, with variables filled in, however the cell spelt them.
"""

import os
import re
import subprocess
import sys
import types
from typing import Any

_INSTALL = re.compile(
    r"""(?:(?<![\w.-])|-m)
        (?:pip[\d.]*|pipx|pipenv|uv|poetry|pdm|pixi|conda|(?:micro)?mamba
          |apt(?:-get)?|brew|dnf|yum|npm)(?:\.exe|\.bat)?["']?\s(?:.*\s)?
        (?:(?:un)?install|add|remove|sync|update|upgrade|create)\b
      | \bsetup\.py\s+(?:install|develop)\b | \b(?:ensurepip|easy_install)\b""",
    re.VERBOSE | re.DOTALL,
)
_ONLY_MENTIONS = re.compile(r"(?:echo|printf|grep)\b|#")
# One command of a shell script: the keywords before it, and then its words.
_COMMAND = re.compile(
    r"""(\s*(?:(?:if|then|else|do|!|\{)\s+)*)
        ((?:"[^"\n]*"|'[^'\n]*'|\$\([^)]*\)|\\\n|[<>]&|&>|[^;&|()\n])+)""",
    re.VERBOSE,
)
# For what a script starts out of our sight: these installers then stop at once.
_BACKSTOP = {"PIP_REQUIRE_HASHES", "PIP_NO_INDEX", "UV_REQUIRE_HASHES", "CONDA_DRY_RUN"}

skipped: list[str] = []  # since the worker last reported them


def skips(command: str) -> bool:
    """Whether one command installs something. If so it is listed as skipped."""
    found = not _ONLY_MENTIONS.match(command) and _INSTALL.search(command)
    if found:
        skipped.append(command[found.start() :].strip())
    return bool(found)


def without_installs(script: str) -> str:
    """Replace each install by a command that succeeds in any shell.

    >>> without_installs("mkdir a && python -m pip -q install 'b>1' 2>&1 | tail")
    'mkdir a && cd .| tail'
    """
    return _COMMAND.sub(lambda m: f"{m[1]}cd ." if skips(m[2]) else m[0], script)


def intercept() -> None:
    """From now on, skip every install that this process starts."""
    os.environ.update(dict.fromkeys(_BACKSTOP, "true"))
    system, start = os.system, subprocess.Popen.__init__

    def start_unless_install(self: Any, args: Any, *more: Any, **options: Any) -> None:
        if isinstance(args, str) and options.get("shell"):
            args = without_installs(args)
        elif isinstance(args, str | list | tuple):
            words = [args] if isinstance(args, str) else args
            if skips(" ".join(map(str, words))):
                args, options = [sys.executable, "-c", ""], options | {"shell": False}
        start(self, args, *more, **options)

    subprocess.Popen.__init__ = start_unless_install  # type: ignore[method-assign]
    os.system = lambda command: system(without_installs(os.fsdecode(command)))
    _replace_pip()


def _replace_pip() -> None:
    """Stand in for `pip.main`, under each name that it has had."""

    def main(args: Any = ()) -> int:
        skips(" ".join(["pip", *map(str, args)]))
        return 0

    pip = types.ModuleType("pip")
    vars(pip).update(main=main, _internal=pip, __version__="0")
    for name in ("", "._internal", "._internal.main", "._internal.cli.main"):
        sys.modules[f"pip{name}"] = pip
