"""Dating discovered facts: in workers, batch by batch, and a title at its own organisation."""

from contextlib import closing
from dataclasses import replace

import pytest

from kbp.db import cache
from kbp.db.connection import Database
from kbp.extraction.pairs import Pair
from kbp.formats.relations import EMPLOYER, TITLE
from kbp.tsf import dating
from kbp.workers import spreading

NAMES = ["Ines Varga", "Tom Orr", "Ada Vell"]


@pytest.fixture
def dated(kb, stories, monkeypatch):
    """The documents that are read for dates. The list's `until` stops the run once it has so many."""

    class Read(list):
        until = None

    read, find = Read(), dating.find_candidates

    def counting(db, pairs, texts):
        if len(read) == read.until:
            raise KeyboardInterrupt
        read.extend(document for pair in pairs for document in pair.documents)
        return find(db, pairs, texts)

    monkeypatch.setattr(dating, "find_candidates", counting)
    monkeypatch.setattr(dating, "_BATCH", 1)
    monkeypatch.setattr(cache, "_KEPT_AT_ONCE", 1)
    kb.load_documents(stories(**{f"d{n}": f"{name} joined Corlan Bank in 199{n}." for n, name in enumerate(NAMES)}))
    return read


def test_a_stopped_run_keeps_what_it_has_dated(kb, dated):
    dated.until = 2
    with pytest.raises(KeyboardInterrupt):
        kb.discover_relations()
    dated.until = None
    facts = kb.discover_relations()
    assert dated == ["d0", "d1", "d2"]
    assert {fact.entity: fact.dating["T1"]["document"] for fact in facts} == {n: f"d{i}" for i, n in enumerate(NAMES)}


def test_only_the_facts_of_new_documents_are_dated(kb, write, dated):
    kb.discover_relations()
    dated.clear()
    kb.load_documents(write("more.jsonl", [{"id": "new", "text": "Nora Lund joined Halden Trust in 2001."}]))
    kb.discover_relations()
    assert dated == ["new"]


def test_workers_date_as_one_process_does(kb, stories, monkeypatch):
    """Both workers need the same paragraph, which nothing has parsed."""
    kb.load_documents(stories(d=" ".join(f"{name} joined Corlan Bank in 199{n}." for n, name in enumerate(NAMES))))
    monkeypatch.setattr(dating, "_BATCH", 1)
    with closing(Database(kb.url)) as db:
        dater = dating.ModelDater(db)
        pairs = [Pair(name, dater.relations[EMPLOYER], "Corlan Bank", documents=("d",)) for name in NAMES]
        with monkeypatch.context() as only_workers, spreading(2, None):
            only_workers.delattr(dating, "find_candidates")
            spread = list(dater.spells(pairs))
        assert [bounds.t1.year for [(bounds, _)] in spread] == [1990, 1991, 1992]
        assert spread == [spells for pair in pairs for spells in dater.spells([pair])]


@pytest.mark.parametrize(
    "text",
    [
        "Tom Orr was chairman of Corlan Bank from 1990 to 1995, and chairman of the Orna Trust from 1997 to 2003.",
        "Tom Orr became Corlan Bank's chairman in 1990. He resigned as chairman in 1995. "
        "In 1997 he became president and chairman of Orna Trust. He retired as chairman in 2003.",
    ],
)
def test_a_title_is_dated_at_its_own_organisation(kb, stories, text):
    kb.load_documents(stories(d=text))
    with closing(Database(kb.url)) as db:
        dater = dating.ModelDater(db)
        title = Pair("Tom Orr", dater.relations[TITLE], "chairman", documents=("d",))
        found = dater.spells([replace(title, held_at=(name,)) for name in ("Corlan Bank", "Orna Trust")])
        years = [[(bounds.t1.year, bounds.t4.year) for bounds, _ in spells] for spells in found]
    assert years == [[(1990, 1995)], [(1997, 2003)]]


def test_a_query_gets_a_guess_that_a_discovered_fact_does_not(kb, ask):
    answer = ask(["Ines Varga joined Corlan Bank in 1990. She joined Halden Trust in 1996."], NAMES[0], "Corlan Bank")
    assert answer.bounds.t4.year == 1996
    [fact] = [fact for fact in kb.discover_relations() if (fact.slot, fact.filler) == (EMPLOYER, "Corlan Bank")]
    assert set(fact.dating) == {"T1", "T2"}
