from datetime import UTC, datetime

import pytest

from course_utils.common.errors import InputError
from course_utils.tables.dates import read_time, read_times


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-01 17:00",
        "2027-03-01T17:00:00.000",
        "20270301T1700",
        "2027/3/1 17:00",
        "2027.03.01 17:00",
        "2027-03-01 5pm",
        "2027-03-01 17h00",
        "Monday, 1 March 2027, 5:00 PM",
        "Mar 1, 2027 at 5:00pm",
        "March 1st 2027 5 p.m.",
        "01-Mar-2027 17:00:00",
        "Mon Mar  1 17:00:00 2027",
        "1 March 2027 5:00\u202fPM",
        "Montag, 1. März 2027, 17:00",
        "lunes, 1 de marzo de 2027, 17:00",
        "2027年 03月 1日(月曜日) 17:00",
    ],
)
def test_a_time_with_no_zone_is_local(text):
    assert read_time(text, "") == datetime(2027, 3, 1, 17).astimezone()


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-01T17:00:00Z",
        "2027-03-01 17:00:00 UTC",
        "2027-03-01 09:00:00 -0800",
        "2027-03-01 9:00 -08:00",
        "2027-03-01 18:00 GMT+1",
        "2027-03-01 22:30 UTC+05:30",
        "2027-03-01 18:00 CET",
        "2027-03-01 12:00 EST",
        "2027-03-01 18:00 Europe/Berlin",
        "Mon, 01 Mar 2027 17:00:00 GMT",
    ],
)
def test_a_zone_is_honoured(text):
    assert read_time(text, "") == datetime(2027, 3, 1, 17, tzinfo=UTC)


@pytest.mark.parametrize("text", ["2027-03-13", "13 March 2027", "3/13/2027"])
def test_a_bare_date_means_its_end(text):
    assert read_time(text, "") == datetime(2027, 3, 13, 23, 59, 59).astimezone()


@pytest.mark.parametrize(
    "text",
    [
        "1/2/27",
        "01/02/2027 17:00",
        "01.02.2027",
        "2027-03-01 17.30",
        "2027-03-01T17,5",
        "1 March 2027 17.30",
        "1 March 2027 5.30 pm",
        "1 March 2027 midnight",
        "2027-03-01 17:00 IST",
        "2027-03-01 17:00 CST",
        "2027-03-01 17:00 XYZ",
        "2027-03-01 17:00 Mars/Olympus",
        "2027-10-31 02:30 Europe/Berlin",
        "1 March 17:00",
        "March 2027",
        "17:00",
        "tomorrow",
        "2027-13-01",
        "2027/13/01",
        "2027-02-30",
        "0227-03-01",
        "Tuesday, 1 March 2027",
        "46447.5",
    ],
)
def test_what_could_be_misread_is_refused(text):
    with pytest.raises(InputError, match=r"row 2: .*only one way"):
        read_time(text, "row 2")


@pytest.mark.parametrize(("other", "month"), [("13/02/2027", 2), ("02/13/2027", 1)])
def test_a_column_settles_whether_the_day_comes_first(other, month):
    assert read_times({"a": "01/02/2027", "b": other})["a"].month == month


def test_a_column_that_has_both_orders_settles_nothing():
    with pytest.raises(InputError, match="day or the month"):
        read_times({"a": "01/02/2027", "b": "13/02/2027", "c": "02/13/2027"})
