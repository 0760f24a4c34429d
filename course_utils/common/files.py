"""Writing files so that an interruption never leaves half of one."""

import errno
import secrets
from contextlib import suppress
from pathlib import Path

_FIXES = {
    errno.ENOSPC: "Free some space on that disk, then try again.",
    errno.EDQUOT: "Free some space on that disk, then try again.",
    errno.EROFS: "Choose a folder that you can write to.",
    # Windows reports a file that another program holds as a lack of permission.
    errno.EACCES: (
        "If it is open in Excel or another program, close it and try again. "
        "Otherwise check its permissions, and its folder's."
    ),
}


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, creating its folder. Text is saved as UTF-8."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{secrets.token_hex(6)}.partial")
    raw = content.encode() if isinstance(content, str) else content
    try:
        partial.write_bytes(raw)
        partial.replace(path)
    except OSError as error:  # it names the temporary file, or none
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        with suppress(OSError):  # a read-only disk refuses even if nothing is there
            partial.unlink()


def explain(error: OSError) -> str:
    """Say which file failed, why, and what to do about it.

    >>> explain(OSError(errno.EROFS, "Read-only file system", "marks.csv"))
    'marks.csv: Read-only file system. Choose a folder that you can write to.'
    """
    # Of a copy's two files, it is the target that can be full or read-only.
    missing = isinstance(error, FileNotFoundError)
    file = error.filename if missing else error.filename2 or error.filename
    cause = f"{file}: {error.strerror}" if file else error.strerror or str(error)
    return f"{cause.rstrip('.')}. {_FIXES.get(error.errno or 0, '')}".rstrip()
