import pytest

from course_utils.common.errors import InputError
from course_utils.publish.destination import deliver


@pytest.fixture
def publish(tmp_path_factory, tmp_path):
    def published(*names, kind="site"):
        built = tmp_path_factory.mktemp("built")
        for name in names:
            (built / name).parent.mkdir(parents=True, exist_ok=True)
            (built / name).write_text("ours")
        deliver(built, tmp_path, kind)
        return {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("[!.]*")}

    return published


def test_a_rebuild_takes_down_what_it_no_longer_has_and_nothing_else(publish, tmp_path):
    publish("index.html", "solutions/01.html")
    (tmp_path / "CNAME").write_text("theirs")
    assert publish("index.html") == {"index.html", "CNAME"}


def test_someone_elses_file_is_not_overwritten(publish, tmp_path):
    (tmp_path / "index.html").write_text("theirs")
    with pytest.raises(InputError, match=r"index\.html is not from an earlier"):
        publish("a.html", "index.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


def test_slides_do_not_replace_a_site(publish):
    publish("index.html")
    with pytest.raises(InputError, match="holds the site"):
        publish("index.html", kind="slides")
