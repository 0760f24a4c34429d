"""The address that a hosted notebook installs the course from."""

import posixpath
import re
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

from packaging.utils import InvalidWheelFilename, parse_wheel_filename

from course_utils import __version__
from course_utils.common.errors import InputError
from course_utils.common.notes import note
from course_utils.common.options import option

_WHEEL = f"faircourse-{__version__}-py3-none-any.whl"
_FORMS = (
    "Give a repository, as git+https://HOST/OWNER/faircourse@TAG, or a wheel, as "
    f"https://HOST/{_WHEEL}."
)
_URL = re.compile(r"(git\+)?(https?|file)://[\w\-.~:/?#\[\]@!$&()*+,;=%]+")


def checked_source(given: str) -> str:
    """Return the URL as pip wants it. Nothing is fetched, so it need not be up yet.

    >>> checked_source("https://example.org/me/faircourse.git@spring")
    'git+https://example.org/me/faircourse.git@spring'
    """
    url = given.strip()
    if "://" not in url and url.endswith(".whl") and Path(url).is_file():
        url = Path(url).resolve().as_uri()
    parts = _parts(url)
    if not parts.scheme.startswith("git+"):
        if re.search(r"\.git(@.+)?$", parts.path):
            url = f"git+{url}"
        else:
            _check_wheel(unquote(posixpath.basename(parts.path)), url)
    if parts.scheme.endswith("file") or parts.hostname in ("localhost", "127.0.0.1"):
        note(f"{url} is on this computer, where Colab cannot reach it.")
    return url


def _parts(url: str) -> SplitResult:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.username or parts.password:
        raise InputError(
            f"{option('source')} holds a login, which every student could read. "
            f"The address must be public. {_FORMS}"
        )
    has_place = parts.hostname or parts.scheme.endswith("file")
    if not (_URL.fullmatch(url) and has_place and parts.path.strip("/")):
        raise InputError(f"{option('source')} cannot be {url!r}. {_FORMS}")
    return parts


def _check_wheel(filename: str, url: str) -> None:
    try:
        name, version, *_ = parse_wheel_filename(filename)
    except InvalidWheelFilename:
        raise InputError(
            f"{url} is neither a repository nor a wheel's full name. {_FORMS}"
        ) from None
    if name != "faircourse":
        raise InputError(f"{filename} is not the course's wheel. {_FORMS}")
    if str(version) != __version__:
        note(
            f"{filename} is not this version of the course, {__version__}. Its checks "
            "may not match these notebooks."
        )
