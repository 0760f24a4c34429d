"""A lesson's data files as text, since Colab opens a notebook without its folder."""

import base64
import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from course_utils.common.errors import InputError
from course_utils.common.files import write_atomically


def as_text(files: Mapping[str, bytes]) -> str:
    """Pack files, named by their paths from the notebook. The same at every build."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, raw in files.items():
            archive.writestr(zipfile.ZipInfo(name), raw, zipfile.ZIP_DEFLATED)
    return base64.encodebytes(buffer.getvalue()).decode()


def unpack(text: str) -> None:
    """Write the files, except where one of that name is already."""
    try:
        with zipfile.ZipFile(io.BytesIO(base64.b64decode(text))) as archive:
            for name in archive.namelist():
                if not Path(name).exists():
                    write_atomically(Path(name), archive.read(name))
    except (ValueError, OSError, zipfile.BadZipFile) as error:
        raise InputError(
            f"The lesson's files could not be unpacked ({error}). If this cell was "
            "edited, open a fresh copy of the notebook."
        ) from None
