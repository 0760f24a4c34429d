"""Record the versions in this environment as constraints.txt. Test it first."""

import re
from importlib import metadata

from course_utils.common import content

HEADER = """\
# The versions that the tests passed with. Written by scripts/write_pins.py.
# Use as: pip install -c constraints.txt .
"""
NOT_PINNED = {"faircourse", "pip", "setuptools", "wheel"}
# The versions that serve Python 3.11 have no wheels from this Python on.
NO_WHEELS_FROM = dict.fromkeys(["contourpy", "numpy", "scipy", "torch"], "3.15")


def pin(name: str, version: str) -> str:
    limit = NO_WHEELS_FROM.get(name)
    marker = f' ; python_version < "{limit}"' if limit else ""
    return f"{name}=={version}{marker}\n"


def main() -> None:
    versions = {
        re.sub(r"[-_.]+", "-", package.name).lower(): package.version.partition("+")[0]
        for package in metadata.distributions()
    }
    pins = [pin(name, versions[name]) for name in sorted(versions.keys() - NOT_PINNED)]
    content.PINS.write_text(HEADER + "".join(pins))


if __name__ == "__main__":
    main()
