"""What each earlier release stored and offered. scripts/pin_release.py made it."""

import tarfile
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/*.tar.xz"))


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def pins(request):
    return request.param


@pytest.fixture
def stored(pins, tmp_path):
    """A fresh copy of the release's learner/, term/, grades/ and audits/."""
    with tarfile.open(pins / "stored.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path
