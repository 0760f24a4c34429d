"""The shipped ratings, and adding files laid out as MovieLens's, with made-up rows."""

import zipfile

import pytest

from course_utils.common.errors import InputError
from course_utils.datasets import adding, load_ratings
from course_utils.datasets.ratings import ENTRY

RATINGS = "2\t7\t5\t30\n1\t7\t3\t10\n1\t9\t5\t20\n"
USERS = "1|17|F|job|00000\n2|56|M|job|00000\n"


def zipped(folder, files):
    with zipfile.ZipFile(folder / "ml-100k.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(f"ml-100k/{name}", text)
    return folder / "ml-100k.zip"


def as_recbole(folder):
    (folder / "ml.inter").write_text("user_id:token\ta\tb\tc\n" + RATINGS)
    users = "user_id:token|a|b|c|d\n" + USERS
    (folder / "ml.user").write_text(users.replace("|", "\t"))
    return folder / "ml.inter"


def test_the_shipped_file_matches_lme4s_manual():
    frame = load_ratings().frame
    assert len(frame) == 73_421
    assert frame[["user", "item"]].nunique().tolist() == [2972, 1128]


@pytest.mark.parametrize(
    "write", [lambda at: zipped(at, {"u.data": RATINGS, "u.user": USERS}), as_recbole]
)
def test_ratings_are_joined_to_their_users(tmp_path, write):
    assert adding.add(ENTRY, write(tmp_path)) == 3
    films = load_ratings("original")
    assert films.y.tolist() == [1, 0, 1]
    assert films.sensitive["gender"].tolist() == ["Male", "Female", "Female"]
    assert films.sensitive["age"].tolist() == ["56 and over", "Under 18", "Under 18"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"u.data": RATINGS}, "exactly one u.user"),
        ({"u.data": "a,b\n", "u.user": USERS}, "does not start with the columns"),
        ({"u.data": "3\t7\t5\t1\n", "u.user": USERS}, "gender for user 3"),
        ({"u.data": "1\t7\t9\t1\n", "u.user": USERS}, "outside 1 to 5"),
    ],
)
def test_another_file_is_refused(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        adding.add(ENTRY, zipped(tmp_path, files))
