"""Rewriting the Markdown links from one page of the course to another."""

import posixpath
import re
from collections.abc import Callable

_LINK = re.compile(r"(!?)\[((?:\\.|[^\]\\])*)\]\((?!\w+:|#)([^)#\s]+)(#[^)]*)?\)")
_CODE = re.compile(r"(```.*?```|`[^`\n]*`(?!\]))", re.DOTALL)


def relinked(text: str, page: str, mend: Callable[[str, str, str], str | None]) -> str:
    """Pass each local link outside code to `mend(path, target, anchor)`.

    `page` and `path` start from the course's root; `target` is as it was written.
    The link leads to what `mend` returns, and becomes plain text if that is None.
    """

    def mended(link: re.Match[str]) -> str:
        bang, words, target, anchor = link.groups("")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), target))
        address = mend(path, target, anchor)
        return words if address is None else f"{bang}[{words}]({address})"

    parts = _CODE.split(text)
    parts[::2] = [_LINK.sub(mended, part) for part in parts[::2]]
    return "".join(parts)
