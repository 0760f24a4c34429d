import errno
import os
from pathlib import Path

import pytest

from course_utils.common.files import explain, write_atomically


@pytest.mark.parametrize(
    ("failing", "number", "fix"),
    [
        (["write_bytes"], errno.ENOSPC, "Free some space"),
        (["write_bytes", "unlink"], errno.EROFS, "a folder that you can write to"),
        (["replace"], errno.EACCES, "open in Excel"),
    ],
)
def test_a_failed_write_names_the_real_file(
    tmp_path, monkeypatch, failing, number, fix
):
    def fail(path, *_):
        raise OSError(number, os.strerror(number), str(path))

    target = tmp_path / "gradebook.csv"
    target.write_text("old")
    with monkeypatch.context() as patch, pytest.raises(OSError) as caught:
        for method in failing:
            patch.setattr(Path, method, fail)
        write_atomically(target, "new")
    assert explain(caught.value).startswith(f"{target}: ")
    assert fix in explain(caught.value)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
