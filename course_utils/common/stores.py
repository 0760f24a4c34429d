"""The JSON files that we leave in users' folders, and the format number in each."""

import hashlib
import json
from pathlib import Path
from typing import Any

from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically

FORMAT = 1


class LaterFormat(InputError):
    """A file from a later release, which this one must neither read nor replace."""


def check_format(number: object, where: object) -> None:
    """Every store's format number passes through here."""
    if number not in range(1, FORMAT + 1):
        raise LaterFormat(
            f"{where} has format {number!r}, and this faircourse reads {FORMAT}. It is "
            "from a newer version: upgrade this one. The file is unchanged."
        )


def save(path: Path, data: dict[str, Any]) -> None:
    write_atomically(path, json.dumps({"format": FORMAT, **data}, indent=1))


def load(path: Path, *, expendable: bool = False) -> dict[str, Any]:
    """Return what was saved, or an empty dict if nothing was.

    A damaged file is an error, unless it is `expendable`: losing it loses no work.
    """
    if not path.exists():
        return {}
    try:
        data: dict[str, Any] = json.loads(path.read_bytes())
        number = data.pop("format")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if expendable:
            return {}
        raise InputError(f"{path} is damaged. Restore it from a backup.") from None
    check_format(number, path)
    return data


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
