import datetime
import gzip

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbp import InputError
from kbp.events.records import read_events
from kbp.events.template import BUILT_IN, parse_template
from kbp.formats.values import parse_number, parse_period

TEMPLATE = parse_template((BUILT_IN / "plane_crash.toml").read_text(), "plane_crash")
CLEAN = "event,date,site,fatalities\nx,2004-03-29,Tromsø|Orna,1024\ny,2005-04-03,,0\n"

SAVED = {
    "semicolons.csv": CLEAN.replace(",", ";"),
    "tabs.tsv": CLEAN.replace(",", "\t"),
    "padded.csv": CLEAN.replace(",", ", "),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.csv": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "titled.csv": "Crashes, as of May\n,,,\n\n" + CLEAN + ",,,\n",
    "headers.csv": CLEAN.replace("event", " Event ").replace("fatalities", "FATALITIES"),
    "thousands.csv": CLEAN.replace("1024", '"1,024"'),
    "floats.csv": CLEAN.replace("1024", "1024.0"),
    "day-first.csv": CLEAN.replace("2004-03-29", "29/03/2004").replace("2005-04-03", "03/04/2005"),
    "month-first.csv": CLEAN.replace("2004-03-29", "3/29/2004").replace("2005-04-03", "4/3/2005"),
    "worded.csv": CLEAN.replace("2004-03-29", '"March 29th, 2004"').replace("2005-04-03", "3 Apr 2005"),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "lines.jsonl": [
        {"event": "x", "date": "2004-03-29T10:00:00Z", "site": ["Tromsø", "Orna"], "fatalities": 1024},
        {"event": "y", "date": "2005-04-03", "site": None, "fatalities": 0},
    ],
}


def test_the_clean_file(write):
    first, second = read_events(TEMPLATE, write("clean.csv", CLEAN))
    assert (first.date, first.values) == ("2004-03-29", {"site": [["Tromsø"], ["Orna"]], "fatalities": [["1024"]]})
    assert second.values == {"fatalities": [["0"]]}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(write, name):
    assert read_events(TEMPLATE, write(name, SAVED[name])) == read_events(TEMPLATE, write("clean.csv", CLEAN))


def test_a_workbook_reads_as_the_clean_file(write, tmp_path):
    book = openpyxl.Workbook()
    for row in ["Crashes"], [], ["Event", "Date", "Site", "Fatalities"]:
        book.active.append(row)
    book.active.append(["x", datetime.date(2004, 3, 29), "Tromsø|Orna", 1024.0])
    book.active.append(["y", datetime.date(2005, 4, 3), None, 0])
    book.save(tmp_path / "book.xlsx")
    assert read_events(TEMPLATE, tmp_path / "book.xlsx") == read_events(TEMPLATE, write("clean.csv", CLEAN))


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("event,date\nx,03/04/2005\n", 2, "day/month or month/day"),
        ("event,fatalites\nx,3\n", 1, "did you mean 'fatalities'"),
        ("name,crew\nx,3\n", 1, "no column 'event' or 'flight_number'"),
        ("event,crew,Crew\nx,3,4\n", 1, "two columns"),
        ('event,site\nx,"two\nlines"\ny,Orna,Lake\n', 4, "3 cells under 2 columns"),
        ('event,site\nx,"Orna\ny,Vell\n', 2, "quote"),
        ("event,crew\nx,several\n", 2, "'several' is not a number"),
        ("event;crew\nx;1.024\n", 2, "thousands or a fraction"),
        ("event,crew\nx,3\nx,4\n", 3, "given differently on line 2"),
        ("event,crew\n,3\n", 2, "event is empty"),
        ("event,site\nx,Tromsø\n".encode() + b"y,Andr\xe9\n", 3, "not UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_line(write, content, line, cause):
    with pytest.raises(InputError, match=cause) as failure:
        read_events(TEMPLATE, write("bad.csv", content))
    assert failure.value.line == line


def test_columns_can_be_renamed(write):
    (event,) = read_events(TEMPLATE, write("own.csv", "Name,Dead\nx,3\n"), {"name": "event", "Dead": "fatalities"})
    assert (event.name, event.values) == ("x", {"fatalities": [["3"]]})


@pytest.mark.parametrize(
    ("written", "value"),
    [("113 (all)", "113"), ("unknown", None), ("0", "0"), ("1 024", "1024"), ("6,8", "6.8"), ("Twenty-one", "21")],
)
def test_numbers(written, value):
    assert parse_number(written) == value


@pytest.mark.parametrize(("written", "iso"), [("1998", "1998"), ("March 2004", "2004-03"), ("20040309", "2004-03-09")])
def test_a_date_is_never_finer_than_written(written, iso):
    assert str(parse_period(written)) == iso


@pytest.mark.parametrize("written", ["yesterday", "March 4", "2007-04-31", "April 31, 2007", "3/4/05"])
def test_no_date_is_guessed(written):
    with pytest.raises(ValueError, match="not a date"):
        parse_period(written)


PIECES = [
    b"event",
    b"crew",
    b"date",
    b",",
    b";",
    b"\n",
    b"\r",
    b'"',
    b"{",
    b"}",
    b":",
    b"[",
    b"]",
    b"1",
    b"\xff",
    b"\0",
]


@pytest.mark.parametrize("name", ["any.csv", "any.jsonl", "any.xlsx", "any.csv.gz"])
@given(content=st.lists(st.sampled_from(PIECES) | st.binary(max_size=3), max_size=30).map(b"".join))
def test_any_bytes_give_records_or_a_located_error(write, name, content):
    path = write(name, content)
    try:
        assert all(event.name for event in read_events(TEMPLATE, path))
    except InputError as error:
        assert error.file == str(path)


@pytest.mark.parametrize(("written", "iso"), [("1990.0", "1990"), ("19960615.0", "1996-06-15"), ("1990.10", "1990-10")])
def test_dates_as_pandas_saves_them(written, iso):
    assert str(parse_period(written)) == iso


@pytest.mark.parametrize("written", ["2001-02-30", "20010230", "30 February 2001", "April 31st, 2007"])
def test_a_day_that_does_not_exist_is_called_so(written):
    with pytest.raises(ValueError, match="no such day"):
        parse_period(written)


def test_a_template_asks_for_a_list():
    with pytest.raises(InputError, match="hints: must be a list"):
        parse_template('name = "x"\n[slots.dead]\ntype = "number"\nhints = "kill"', "x.toml")
