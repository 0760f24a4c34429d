"""Arrow takes over below the first rows, and must split as the csv module does."""

import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils.common.errors import InputError
from course_utils.tables import delimited, read_predictions, read_table

HEAD = "a,b,c\n" + "1,2,3\n" * 120
CELLS = [
    "",
    " ",
    "x",
    " é",
    "5'1\"",
    '"q"',
    ' "a,b"',
    '"1\n2\r\n3"',
    '"say ""hi"""',
    '""',
]
CELLS += ["\0", "\xa0"]
ROWS = st.lists(st.sampled_from(CELLS), min_size=3, max_size=3).map(",".join)
ODD_ROWS = st.sampled_from(["", "x", "x,y", "x,y,z,", ",,", ",,,,", ",,z"])


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.lists(ROWS | ROWS | ODD_ROWS, max_size=12),
    st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
    st.integers(1, 60),
)
def test_blocks_of_any_size_give_the_csv_modules_rows(rows, line_end, block_size):
    text = HEAD + line_end.join(rows)
    reader = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    expected = {
        number: [cell.strip() for cell in [*row, ""][1::-1]]
        for number, row in enumerate(reader, start=1)
        if number > 1 and "".join(row).strip()
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "_BLOCK_SIZE", block_size)
        file = delimited.DelimitedFile(io.StringIO(text, newline=""), ["a", "b"])
        found = {
            number: [cell.strip() for cell in cells]
            for chunk in file.chunks([1, 0])
            for number, *cells in chunk.itertuples()
        }
    assert found == expected


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK_SIZE", 200)

    def save(text, encoding="utf-8"):
        (tmp_path / "t.csv").write_bytes(text.encode(encoding))
        return tmp_path / "t.csv"

    return save


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,2,3,4", "Row 323 has 4 cells"),
        ('1,2,"3', "Row 323 cannot be split"),
        ('1,"2"x,3', "Row 323 cannot be split"),
        ("1,2,three", "In row 323, 'c' holds 'three'"),
    ],
)
def test_an_error_far_down_names_its_row(saved, row, message):
    path = saved(HEAD + '1,"two\nlines",3\n\n' * 100 + f"1,2,3\n{row}\n1,2,3\n")
    with pytest.raises(InputError, match=re.escape(message)):
        read_predictions(path, label="a", groups=["b"], score="c")


def test_regular_rows_are_left_to_arrow(saved, monkeypatch):
    monkeypatch.delattr(delimited.DelimitedFile, "_split_with_csv")
    path = saved(HEAD + '"1", 2,"a ""b""\r\nc"\r\n\r\n,,\r\n' * 100)
    assert read_table(path).iloc[-1].to_list() == ["1", "2", 'a "b"\r\nc']


@pytest.mark.parametrize("above", ["a,b,c\n", HEAD], ids=["near the top", "far down"])
def test_a_long_cell_is_read_whole(saved, above):
    table = read_table(saved(f'{above}1,2,"{"word " * 30_000}"\n4,5\n'))
    assert table["c"].str.len().to_list()[-2:] == [149_999, 0]


def test_a_line_with_no_end_is_refused(saved, monkeypatch):
    monkeypatch.setattr(delimited, "LONGEST_ROW", 1000)
    with pytest.raises(InputError, match="each row on a line"):
        read_table(saved(HEAD + "1,2,3," * 1000))
