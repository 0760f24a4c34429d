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
from course_utils.tables import read_table, reading

CLEAN = "id,name\n007,Zoë Müller\n012,NA\n"
ROWS = [{"id": "007", "name": "Zoë Müller"}, {"id": "012", "name": "NA"}]

SAVED_AS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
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
    ("name", "encoding"), [("Москва", "cp1251"), ("Genève", "mac_roman")]
)
def test_another_encoding_is_asked_for_and_then_used(saved, name, encoding):
    path = saved(f"id,name\n1,{name}\n".encode(encoding))
    with pytest.raises(InputError, match="encoding="):
        read_table(path)
    assert read_table(path, encoding=encoding)["name"].to_list() == [name]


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
        (b"id,name\n1,a\nTotal,1\n", "row of totals"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        (b"PAR1 cut short", "Parquet file cannot be read"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (gzip.compress(b"id,name\n1,a\n", mtime=0), "gzip"),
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
