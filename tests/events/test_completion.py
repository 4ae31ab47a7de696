import csv

import pytest

from kbp import KbpError
from kbp.events.template import open_template
from kbp.events.written_table import read_written_table


def read(path, delimiter=","):
    with path.open(newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


@pytest.fixture
def own_table(crashes, sample, tmp_path):
    """The sample's records as a person might keep them, with two blanks and one wrong cell."""
    header, *rows = read(sample / "crash_records.csv")
    header[header.index("crew")], header[header.index("operator")] = "Crew ", "Airline"
    rows[0][7], rows[1][3] = "", "?"
    rows[2][6], rows[3][6] = "411", f"{rows[3][6]} (approx.)"
    table = [["My notes", *header], *(["=1+1" if n == 4 else f"note; {n}", *row] for n, row in enumerate(rows))]
    table[1:] = reversed(table[1:])
    with (tmp_path / "mine.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(table)
    crashes.unload(sample / "crash_records.csv")
    crashes.load_events("plane_crash", tmp_path / "mine.csv", renames={"Airline": "operator"})
    return table


def test_the_table_comes_back_filled_marked_and_otherwise_as_written(cli, crashes, own_table, tmp_path):
    (tmp_path / "mine.csv").unlink()
    done = cli("events", "complete", "plane_crash", "--out", "full.csv", "--model", "local", "--folds", 3, kb=crashes)
    assert done.returncode == 0, done.stderr
    header, *rows = read(tmp_path / "full.csv", ";")
    assert header == [*own_table[0], "kbp_filled", "kbp_evidence", "kbp_disagreements"]
    for row, written in zip(rows, own_table[1:], strict=True):
        for heading, cell, was in zip(header, row, written, strict=False):
            if heading in row[-3].split("|"):
                assert was in ("", "?") and f"{heading.strip()}: {cell.split('|')[0]} (" in row[-2]
            else:
                assert cell == {"=1+1": "'=1+1"}.get(was, was)
    halden, corvane, brightwater = (dict(zip(header, row, strict=True)) for row in rows[:-4:-1])
    assert (halden["Crew "], corvane["Airline"], brightwater["passengers"]) == ("6", "Corvane Airways", "411")
    assert "news-" in halden["kbp_evidence"]
    assert "passengers: 141" in brightwater["kbp_disagreements"]
    assert ["brightwater-603", "passengers", "411", "141"] in [line.split()[:4] for line in done.stdout.splitlines()]
    assert crashes.sql("SELECT step FROM runs") == [("label",)]


@pytest.mark.parametrize(("cell", "disputed"), [("Bombardier DHC-8-402 Q400", False), ("Boeing 737", True)])
def test_a_part_of_the_recorded_name_is_no_disagreement(crashes, write, cell, disputed):
    crashes.load_events("plane_crash", write("r.csv", f"event,flight_number,aircraft_type\nlumen-482,482,{cell}\n"))
    done = crashes.complete_events("plane_crash", folds=2)
    assert [d.fill.value for d in done.disagreements if d.fill.event == "lumen-482"] == ["Q400"] * disputed


def test_an_events_own_values_do_not_sway_its_answers(crashes, write):
    def answers(crew):
        crashes.load_events("plane_crash", write("r.csv", f"event,flight_number,crew\nlarkspur,Flight 538,{crew}\n"))
        done = crashes.complete_events("plane_crash", model="local", folds=2)
        fills = [*done.filled, *(disagreement.fill for disagreement in done.disagreements)]
        return [fill for fill in fills if fill.event == "larkspur"]

    assert answers(112) == answers(47) != []


def test_rows_follow_the_file_and_corrections_stand_in_place(kb, write):
    def table():
        written = read_written_table(kb._db, open_template(kb._db, "plane_crash"))
        return [list(written.headings.values()), *([row.get(c) for c in written.headings] for _, row in written.rows)]

    kb.load_events("plane_crash", write("r.csv", "Event,note,,crew\na,x,,1\nb,y,z,2\n"))
    mended = write("r.csv", "Event,note,,crew\nb,y,z,two\na,x,,1\na,x,,9\n")
    assert kb.load_events("plane_crash", mended, skip_bad=True).changed == 0
    before = [["Event", "note", "", "crew"], ["b", "y", "z", "two"], ["a", "x", "", "1"]]
    assert table() == before
    correction = write("c.jsonl", [{"event": "c"}, {"event": "b", "site": ["Orna", "Vell"], "crew": 3}])
    kb.load_events("plane_crash", correction)
    assert table()[1:] == [["b", "y", "z", "3", "Orna|Vell"], ["a", "x", "", "1", None], ["c", None, None, None, None]]
    kb.unload(correction)
    assert table() == before


def test_bad_requests_are_refused_before_the_work(crashes, write, tmp_path):
    mine = write("mine.csv", "event,crew\nx,4\n")
    crashes.load_events("plane_crash", mine)
    for options, message in (
        ({"out": mine}, "also an input"),
        ({"out": tmp_path / "full.xlsx"}, "is CSV"),
        ({"threshold": 2}, "between 0 and 1"),
        ({"folds": 100}, "Change --folds"),
    ):
        with pytest.raises(KbpError, match=message):
            crashes.complete_events("plane_crash", **options)
    assert list(tmp_path.iterdir()) == [mine]
