"""`faircourse data`, on invented files and a loopback server."""

import gzip
import hashlib
import http.client
import http.server
import io
import ssl
import threading
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from archives import zipped

from course_utils import content, datasets
from course_utils.cli import main
from course_utils.common.errors import InputError
from course_utils.datasets import adding, registry

LOANS = """\
Loan_ID,Gender,Married,Dependents,Education,Self_Employed,ApplicantIncome,\
CoapplicantIncome,LoanAmount,Loan_Amount_Term,Credit_History,Property_Area,Loan_Status
A1,Male,No,0,Graduate,No,4100,12.5,,360,1,Urban,Y
A2,,Yes,3+,Not Graduate,Yes,2250,0,95,180,0,Rural,N
A3,Female,Yes,2,Graduate,No,7000,1300,210,360,,Semiurban,Y
"""


def workbook(text):
    buffer = io.BytesIO()
    pd.read_csv(io.StringIO(text)).to_excel(buffer, index=False)
    return buffer.getvalue()


@pytest.fixture
def add_loans(tmp_path):
    def add(saved, *options):
        path = tmp_path / "my loans é"
        path.write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return main(["data", "add", "loan", str(path), *options])

    return add


SAVED_AS = {
    "clean": LOANS,
    "semicolons": "My loans\n\n" + LOANS.replace(",", ";").replace("12.5", "12,5"),
    "utf-16 tabs": LOANS.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "lower case and spaces": LOANS.lower().replace(",", " , "),
    "other words": LOANS.replace(",Y\n", ",yes\n").replace(",N\n", ",0\n"),
    "recoded dependents": LOANS.replace("3+", "4").replace("Yes,2,", "Yes,2.0,"),
    "spaced names": LOANS.replace("LoanAmount", "Loan Amount"),
    "units": LOANS.replace("\n", "\n,,,,,,$,$,$,-,,,\n", 1),
    "NA for empty": LOANS.replace(",,", ",NA,"),
    "workbook": workbook(LOANS),
    "zip from a Mac": zipped({"x/loans.csv": LOANS, "__MACOSX/x/._loans.csv": "?"}),
    "zip with the test file": zipped({"test.csv": "a,b", "Train.csv": LOANS}),
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_reads_alike_however_it_was_saved(add_loans, saved, capsys):
    assert add_loans(saved) == 0
    loans = datasets.load("loan")
    assert loans.y.tolist() == [1, 0, 1]
    assert loans.X["coapplicant_income"].tolist() == [12.5, 0, 1300]
    assert loans.X["dependents"].tolist() == ["0", "3+", "2"]
    assert np.array_equal(loans.X["loan_amount"], [np.nan, 95, 210], equal_nan=True)
    assert loans.sensitive["sex"].fillna("-").tolist() == ["Male", "-", "Female"]
    assert "the published file has 614 rows" in capsys.readouterr().out


BAD = {
    "Loan_Status": LOANS.replace("Loan_Status", "Remarks"),
    "row 3, 'Loan_Status' is empty": LOANS.replace(",N\n", ",\n"),
    "row 4, 'Property_Area' holds 'Town'": LOANS.replace("Semiurban", "Town"),
    "row 2, 'ApplicantIncome' holds 'lots'": LOANS.replace("4100", "lots"),
    "--decimal": LOANS.replace("4100", '"4,100"'),
    "exactly one train.csv": zipped({"a.csv": LOANS, "b.csv": LOANS}),
    "damaged or locked zip": zipped({"a.csv": LOANS}).replace(b"a.csv", b"b.csv", 1),
    "empty": "",
}


@pytest.mark.parametrize(("message", "saved"), BAD.items(), ids=BAD)
def test_a_bad_file_is_explained_and_the_good_copy_stays(
    add_loans, message, saved, capsys
):
    add_loans(LOANS)
    assert add_loans(saved) == 2
    assert message in capsys.readouterr().err
    assert datasets.load("loan").X["income"].tolist() == [4100, 2250, 7000]


def test_the_decimal_option_settles_thousands(add_loans):
    assert add_loans(LOANS.replace("4100", '"4,100"'), "--decimal", ".") == 0
    assert datasets.load("loan").X["income"][0] == 4100


def test_a_folder_is_searched(tmp_path):
    (tmp_path / "train.csv").write_text(LOANS)
    (tmp_path / "test.csv").write_text("a,b")
    assert main(["data", "add", "loan", str(tmp_path)]) == 0
    assert len(datasets.load("loan")) == 3


def test_the_list_shows_what_was_added(add_loans, capsys):
    def row(name):
        assert main(["data", "list"]) == 0
        lines = capsys.readouterr().out.splitlines()
        return next(line.split()[1:3] for line in lines if line.startswith(name))

    assert row("readmission") == ["synthetic", "fetch"]
    assert row("loan") == ["no", "add"]
    add_loans(LOANS)
    assert row("loan") == ["no", "added"]


def test_a_damaged_copy_says_how_to_replace_it(add_loans):
    add_loans(LOANS)
    registry.find("loan").added_path.write_bytes(b"PAR1 half a file")
    with pytest.raises(InputError, match=r"damaged.*data add loan"):
        datasets.load("loan")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add", "adult", "x.csv"], "nothing to add"),
        (["add", "loan", "absent.csv"], "no such file"),
        (["fetch", "loan"], "data add loan PATH"),
        (["fetch", "readmission", "--url", "copy.zip"], "not a web address"),
    ],
)
def test_impossible_requests_are_explained(arguments, message, capsys):
    assert main(["data", *arguments]) == 2
    assert message in capsys.readouterr().err


@pytest.fixture(scope="module")
def stays():
    with gzip.open(content.DATA / "readmission_synthetic.csv.gz") as file:
        return b"".join(next(file) for _ in range(201))


@pytest.fixture
def publisher(stays, monkeypatch):
    """Point readmission at a loopback server, and return the reply to edit."""
    reply = {"status": 200, "body": zipped({"d/diabetic_data.csv": stays}), "lost": 0}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(reply["status"])
            self.send_header("Content-Length", len(reply["body"]) + reply["lost"])
            self.end_headers()
            self.wfile.write(reply["body"])

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        entry = registry.find("readmission")
        original = replace(
            entry.original,
            url=f"http://127.0.0.1:{server.server_port}/stays.zip",
            sha256=hashlib.sha256(stays).hexdigest(),
        )
        monkeypatch.setitem(
            registry.ENTRIES, entry.name, replace(entry, original=original)
        )
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield reply
        server.shutdown()


def test_a_download_is_checked_and_loads_like_the_shipped_file(publisher):
    assert main(["data", "fetch", "readmission"]) == 0
    fetched = datasets.load_readmission("original")
    shipped = datasets.load_readmission().subset(np.arange(200))
    assert (fetched.source, fetched.synthetic) == ("original", False)
    pd.testing.assert_frame_equal(fetched.X, shipped.X)
    pd.testing.assert_frame_equal(fetched.sensitive, shipped.sensitive)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"status": 404}, "Not Found"),
        ({"body": b"<html>Sign in to the network</html>"}, "checksum"),
        ({"body": zipped({"diabetic_data.csv": "other"})}, "checksum"),
        ({"body": b"PK half", "lost": 500}, "Try again"),
    ],
)
def test_a_bad_download_keeps_nothing(publisher, fault, message, capsys):
    publisher.update(fault)
    assert main(["data", "fetch", "readmission"]) == 2
    assert message in capsys.readouterr().err
    assert not datasets.is_added("readmission")


def test_an_oversized_download_is_stopped(publisher, monkeypatch, capsys):
    monkeypatch.setattr(adding, "MOST_BYTES", 100)
    assert main(["data", "fetch", "readmission"]) == 2
    assert "larger than any" in capsys.readouterr().err


@pytest.mark.parametrize("file", ["loan_train.csv", "loan_train_semicolons.csv"])
def test_the_real_loan_file(shared, file):
    assert main(["data", "add", "loan", str(shared / "data" / file)]) == 0
    loans = datasets.load("loan")
    assert (len(loans), loans.y.sum()) == (614, 422)
    assert (loans.X["dependents"] == "3+").sum() == 51


@pytest.mark.slow
def test_the_real_hospital_file_and_its_stand_in(shared):
    path = shared / "data" / "dataset_diabetes.zip"
    with zipfile.ZipFile(path) as archive:
        published = archive.read("dataset_diabetes/diabetic_data.csv")
    checksum = registry.find("readmission").original.sha256
    assert hashlib.sha256(published).hexdigest() == checksum
    assert main(["data", "add", "readmission", str(path)]) == 0

    real, stand_in = datasets.load_readmission("original"), datasets.load_readmission()
    assert (len(real), real.person.nunique(), real.y.sum()) == (101_766, 71_518, 11_357)
    assert list(real.frame) == list(stand_in.frame)
    for attribute in real.sensitive:
        ours, theirs = (d.y.groupby(d.sensitive[attribute]) for d in (stand_in, real))
        assert np.allclose(ours.mean(), theirs.mean(), atol=0.015)
        assert np.allclose(
            ours.size() / len(stand_in), theirs.size() / len(real), atol=0.01
        )


@pytest.mark.parametrize(
    "saved", [LOANS.replace(",No,", ",-,"), LOANS.replace(",Y\n", ",0\n")]
)
def test_two_values_are_never_made_one(add_loans, capsys, saved):
    assert add_loans(saved) == 2
    assert "unclear what each stands for" in capsys.readouterr().err


def test_what_is_guessed_or_respelled_is_said(add_loans, capsys):
    saved = LOANS.replace("3+", "4").replace("A1", "É1").replace(",,", ",?,")
    assert add_loans(saved.encode("cp1252"), "--decimal=,", "--decimal=.") == 0
    said = capsys.readouterr().err
    assert "Read '4' as '3+' in 'Dependents'" in said
    assert "Read '?' as missing in 'Gender', 'LoanAmount'" in said
    assert "cp1252" in said and "--encoding" in said
    assert "--decimal was given more than once" in said


def test_a_refused_certificate_is_not_blamed_on_the_connection(monkeypatch, capsys):
    def refuse(*_, **__):
        raise ssl.SSLCertVerificationError(1, "certificate verify failed")

    monkeypatch.setattr(http.client.HTTPSConnection, "connect", refuse)
    assert main(["data", "fetch", "readmission", "--url=https://127.0.0.1/x"]) == 2
    assert "SSL_CERT_FILE" in capsys.readouterr().err
