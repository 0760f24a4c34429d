"""Keeps the import paths and names of earlier releases working. See paths.toml."""

import importlib
import pkgutil
import sys
import tomllib
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

_MOVES = {
    f"course_utils.{module}": moves
    for path in Path(__file__).parent.glob("*.toml")
    for module, moves in tomllib.loads(path.read_text("utf-8")).items()
}


def keep_working() -> None:
    sys.meta_path.insert(0, _Finder())


def _add_old_names(module: ModuleType) -> None:
    moves = dict(_MOVES[module.__name__])
    homes = moves.pop("now_in", ())

    def old_name(name: str) -> Any:
        if name in moves:
            return pkgutil.resolve_name(f"course_utils.{moves[name]}")
        for home in homes if name == "__all__" or name[:2] != "__" else ():
            found = importlib.import_module(f"course_utils.{home}")
            if hasattr(found, name):
                return getattr(found, name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module).update(__getattr__=old_name)
    vars(module).get("__all__", []).extend(moves)


class _StillThere(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module)


class _Finder:
    """Finds a module that a release had, and stands in for it if it is gone."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in _MOVES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        spec.loader = _StillThere(name, spec.origin)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make an empty module."""

    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module)
