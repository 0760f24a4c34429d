import csv
import gzip
import io
import unicodedata

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_utils.common.errors import InputError
from course_utils.common.notes import notes_to
from course_utils.tables import InputWarning, read_table, reading

pytestmark = pytest.mark.filterwarnings("ignore::course_utils.tables.InputWarning")

CLEAN = "id,name\n007,Zoë Müller\n012,NA\n"
ROWS = [{"id": "007", "name": "Zoë Müller"}, {"id": "012", "name": "NA"}]

SAVED_AS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "gzip": gzip.compress(CLEAN.encode("cp1252")),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r").encode(),
    "separate accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "semicolons": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "title": ("Class list\n\n" + CLEAN).encode(),
    "padded title": ("Class list,\n,\n" + CLEAN).encode(),
    "blank rows": (CLEAN.replace("\n", "\n  \n") + ",\n,\n").encode(),
    "units": CLEAN.replace("name", "name\n-,(in full)").encode(),
    "code fence": f"```csv\n{CLEAN}```\n".encode(),
    "spaces": CLEAN.replace(",", " , ").encode(),
    "empty column": CLEAN.replace("\n", ",\n").encode(),
    "unnamed index": ",id,name\n0,007,Zoë Müller\n1,012,NA\n".encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content)
        return path

    return save


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"]:
            cell.number_format = "000"
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("columns", [(), ["id", "name"]])
@pytest.mark.parametrize("way", SAVED_AS)
def test_every_way_of_saving_gives_the_same_table(saved, way, columns):
    assert read_table(saved(SAVED_AS[way]), columns=columns).to_dict("records") == ROWS


def test_wanted_columns_find_the_header_below_details_of_the_same_width(saved):
    path = saved("Exported:,May\nBy:,office\n ID ,Name\n007,Zoë Müller\n".encode())
    assert read_table(path, columns=["id", "name"]).to_dict("index") == {4: ROWS[0]}


@given(
    st.lists(st.text('ab,;"\n\t|é', max_size=6).map("x{}x".format), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_whatever_the_csv_module_writes_comes_back(tmp_path_factory, names, separator):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            [("id", "name"), *enumerate(names)]
        )
    assert read_table(path, columns=["id", "name"])["name"].to_list() == names


def test_a_workbook_is_searched_for_the_table_and_keeps_shown_zeros(saved):
    rows = [["Class list"], [], ["id", "name"], [7, "Zoë Müller"], [12, "NA"]]
    path = saved(workbook(notes=[["Read me"]], people=rows))
    assert read_table(path, columns=["id"]).to_dict("records") == ROWS


def test_two_fitting_sheets_need_a_choice(saved):
    path = saved(workbook(may=[["id"], ["a"]], june=[["id"], ["b"]]))
    with pytest.raises(InputError, match=r"'may', 'june'.*sheet="):
        read_table(path, columns=["id"])
    assert read_table(path, sheet="June")["id"].to_list() == ["b"]


def test_parquet_comes_back_as_text(saved):
    frame = pd.DataFrame(
        {"id": ["007", None], "mark": [1.5, None], "in": [True, False]}
    )
    table = read_table(saved(frame.to_parquet()))
    assert table.to_numpy().tolist() == [["007", "1.5", "true"], ["", "", "false"]]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Москва", "cp1251"), ("Zoë", "mac_roman"), ("Jiří", "cp1250")],
)
def test_a_guessed_encoding_is_named_and_can_be_overridden(saved, name, encoding):
    path = saved(f"id,name\n1,{name}\n".encode(encoding))
    with pytest.warns(InputWarning, match=r"table\.csv: .* cp1252.*encoding="):
        read_table(path)
    assert notes_of(path, encoding=encoding) == []
    assert read_table(path, encoding=encoding)["name"].to_list() == [name]


def notes_of(path, **options):
    notes = []
    with notes_to(notes.append):
        read_table(path, **options)
    return [each.removeprefix(f"{path}: ") for each in notes]


@pytest.mark.parametrize(
    ("way", "notes"),
    [
        ("bom", []),
        ("blank rows", []),
        ("title", ["Skipped 'Class list', above the header in row 3."]),
        (
            "units",
            ["Skipped row 2, which looks like units, not data: '-', '(in full)'."],
        ),
        (
            "code fence",
            [
                "Skipped '```csv', above the header in row 2.",
                "Skipped row 5, which holds only a code fence.",
            ],
        ),
    ],
)
def test_skipped_text_is_named(saved, way, notes):
    assert notes_of(saved(SAVED_AS[way])) == notes


@pytest.mark.parametrize(
    "rows",
    [["Ann,Lee", "Wai,Sum"], ["1,Good", "2,Average"], ["-,(none)", "+,x", "-,y"]],
)
def test_data_that_resembles_totals_or_units_is_kept(saved, rows):
    table = read_table(saved("\n".join(["a,b", *rows]).encode()))
    assert list(map(",".join, table.to_numpy())) == rows


def test_a_gzip_file_may_unpack_only_so_far(saved, monkeypatch):
    monkeypatch.setattr(reading, "MOST_BYTES", 1000)
    path = saved(gzip.compress(b"id,name\n" + b"1,a\n" * 1000))
    for encoding in (None, "utf-8"):
        with pytest.raises(InputError, match="unpacks to more than"):
            read_table(path, encoding=encoding)


def test_a_folder_of_parquet_files_keeps_its_partitions_as_written(tmp_path):
    frame = pd.DataFrame({"id": [1, 2, 3, 4], "site": ["007", "007", "a/b é", None]})
    frame.to_parquet(tmp_path, partition_cols=["site"])
    (tmp_path / "_SUCCESS").touch()
    (tmp_path / "notes.txt").touch()
    table = read_table(tmp_path).sort_values("id")
    assert table["site"].to_list() == ["007", "007", "a/b é", ""]
    assert notes_of(tmp_path) == ["Skipped what is not Parquet: 'notes.txt'."]
    assert list(read_table(tmp_path, columns=["site"]).index) == [1, 2, 3, 4]


def test_a_folder_that_is_not_one_table_is_refused(tmp_path):
    with pytest.raises(InputError, match="no Parquet files"):
        read_table(tmp_path)
    pd.DataFrame({"id": [1], "name": ["a"]}).to_parquet(tmp_path / "1.parquet")
    pd.DataFrame({"id": [2]}).to_parquet(tmp_path / "2.parquet")
    with pytest.raises(InputError, match=r"2\.parquet has no column 'name'"):
        read_table(tmp_path)
    (tmp_path / "_delta_log").mkdir()
    with pytest.raises(InputError, match="deleted rows"):
        read_table(tmp_path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\n,,\n", "is empty"),
        (b"id,name\n", "no rows below"),
        (b"id,nmae\n1,a\n", "Did you mean 'nmae'"),
        (b"id,name,name\n1,a,b\n", "More than one column"),
        (b"id,name\n1,a\n2,b,c\n", "Row 3 has 3 cells"),
        (b'id,name\n1,a\n2,"b\n3,c\n', "Row 3 cannot be split"),
        (b"id,name," + b"1,a," * 60_000, "each row on a line"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        (b"PAR1 cut short", "Parquet file cannot be read"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (gzip.compress(b"id,name\n1,a\n", mtime=0)[:-9], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_named_with_its_cause(saved, content, message):
    with pytest.raises(InputError, match=rf"table\.csv: .*{message}"):
        read_table(saved(content), columns=["id", "name"])


def test_a_missing_or_oversized_file_is_refused(saved, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no such file"):
        read_table(tmp_path / "absent.csv")
    monkeypatch.setattr(reading, "MOST_BYTES", 10)
    with pytest.raises(InputError, match="which is the limit"):
        read_table(saved(CLEAN.encode()))


def test_a_space_stands_for_an_underscore_unless_both_are_there(tmp_path):
    path = tmp_path / "loans.csv"
    path.write_text("Loan Id,a b,A_B\n1,2,3\n")
    table = read_table(path, columns=["Loan_ID", "a_b"])
    assert table.iloc[0][["Loan_ID", "a_b"]].tolist() == ["1", "3"]
