"""IPython as a notebook's kernel has it, but with nobody to show anything to."""

import os
import re
import shutil
import subprocess
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NoReturn

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_utils.execution import installs

# What ipykernel adds to IPython's magics, and those that wait for a person.
_FOR_THE_SCREEN = (
    *("autosave", "clear", "cls", "connect_info", "edit", "ed", "less", "man", "more"),
    *("qtconsole", "subshell", "debug", "pdb"),
)
_INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv", "run")
_SCRIPT = re.compile(r"%%(bash|sh|cmd|script)\b")
_BARE_INSTALL = re.compile(r"^(?=(python3? -m |uv )?(pip3?|conda|mamba) install )")


class _NoDisplay(DisplayPublisher):
    def publish(self, *args: Any, **kwargs: Any) -> None:
        """Keep nothing."""


class _NoEcho(DisplayHook):
    def compute_format_data(self, result: object) -> tuple[dict[str, Any], ...]:
        return {}, {}


class HeadlessShell(InteractiveShell):
    """Magics and shell escapes work, output is dropped, and installs are skipped."""

    def init_magics(self) -> None:
        super().init_magics()
        for name in _FOR_THE_SCREEN:
            self.register_magic_function(lambda line: None, magic_name=name)

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in _INSTALLERS and installs.skips(f"{magic_name} {line}"):
            return None
        # A magic finds its caller's variables by counting frames, and this is one more.
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def system(self, cmd: str) -> None:
        """Run a `!` line, with no terminal."""
        command = self.var_expand(cmd, depth=1)
        bash = shutil.which("bash") if os.name == "posix" else None
        self.user_ns["_exit_code"] = subprocess.call(
            command, shell=True, executable=bash
        )

    def enable_gui(self, gui: str | None = None) -> None:
        """Let `%matplotlib inline` succeed."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Skip the slow formatting of a traceback that nobody would read."""

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def _tee(self, channel: str) -> AbstractContextManager[None]:
        """From version 9, IPython would keep all that is printed in memory."""
        return nullcontext()


def _catch_installs(lines: list[str]) -> list[str]:
    """Those in a shell cell, and those typed among Python with no `!` before them."""
    if lines and _SCRIPT.match(lines[0]):
        return [
            lines[0],
            *installs.without_installs("".join(lines[1:])).splitlines(True),
        ]
    if lines and lines[0].startswith("%%"):
        return lines
    return [_BARE_INSTALL.sub("!", line) for line in lines]


def new_shell() -> HeadlessShell:
    shell: HeadlessShell = HeadlessShell.instance(
        config=Config({"HistoryManager": {"enabled": False}}),
        display_pub_class=_NoDisplay,
        displayhook_class=_NoEcho,
        display_page=True,  # or `name?` would start a pager
    )
    shell.display_formatter.active_types = ["text/plain"]
    shell.input_transformers_cleanup.append(_catch_installs)
    shell.extension_manager.load_extension("storemagic")
    return shell
