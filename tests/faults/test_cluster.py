import json
import os
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager

import pytest
from distributed import LocalCluster, SchedulerPlugin

from kbp import KbpError, KnowledgeBase

pytestmark = pytest.mark.usefixtures("reader")

ROWS = [
    "SELECT * FROM sentences ORDER BY document, number",
    "SELECT document, start_char, end_char, type, value, match_keys FROM mentions ORDER BY 1, 2, 3, 4",
    "SELECT * FROM dates ORDER BY document, start_char",
]


LOADED = [
    "SELECT id, raw, digest FROM documents ORDER BY serial",
    "SELECT document, words::text FROM chunks ORDER BY 1, 2",
    "SELECT scheme, entity, name, kind, key FROM aliases ORDER BY 1, 2, 3, 4",
    "SELECT entity, slot, filler, t1, t2, t3, t4 FROM facts ORDER BY id",
]


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def scheduler(cluster):
    return cluster.scheduler_address


@pytest.fixture(scope="module")
def start_worker(scheduler, tmp_path_factory, reader_setting):
    """One is running already."""
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler, "--host", "127.0.0.1"]
    options = ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", tmp_path_factory.mktemp("dask")]
    started, environment = [], os.environ | {"KBP_READER": reader_setting}

    def start():
        started.append(subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL, env=environment))
        return started[-1]

    def kill_all():
        for worker in started:
            worker.kill()
            worker.wait()

    start()
    start.kill_all = kill_all
    yield start
    kill_all()


@pytest.fixture
def losing_workers(cluster, start_worker):
    """In each of so many steps, the worker is killed as it is handed that step's `at`th job, and another is started."""

    @contextmanager
    def losing(steps, at=1):
        handed, killed_in = Counter(), []

        class Killer(SchedulerPlugin):
            def transition(self, key, start, finish, *args, **kwargs):
                for step in cluster.scheduler.tasks[key].who_wants if finish == "processing" else ():
                    handed[step.client_key] += 1
                    if handed[step.client_key] == at and len(killed_in) < steps:
                        killed_in.append(step.client_key)
                        start_worker.kill_all()
                        start_worker()

        cluster.scheduler.add_plugin(Killer(), name="killer")
        try:
            yield
        finally:
            cluster.scheduler.remove_plugin("killer")
        assert len(killed_in) == steps

    return losing


@pytest.fixture
def other(databases):
    with databases.open(databases.create()) as kb:
        yield kb


def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed(kb, scheduler, start_worker, sample, write):
    stories = [json.loads(line) for line in (sample / "crashes.jsonl").read_text().splitlines()]
    kb.load_documents(write("d.jsonl", [{**s, "id": f"{n}-{s['id']}"} for n in range(7) for s in stories]))
    doomed, done_at_kill = start_worker(), []

    def kill_one_midway():
        with type(kb)(url=kb.url) as watcher:
            deadline = time.monotonic() + 120
            while not (done := watcher.status().annotated) and time.monotonic() < deadline:
                time.sleep(0.02)
        doomed.kill()
        done_at_kill.append(done)

    killer = threading.Thread(target=kill_one_midway)
    killer.start()
    try:
        assert kb.annotate(cluster=scheduler) == 350
    finally:
        killer.join()
    assert 0 < done_at_kill[0] < 350
    on_cluster = [kb.sql(query) for query in ROWS]
    kb.sql("DELETE FROM annotations", write=True)
    kb.annotate()
    assert on_cluster == [kb.sql(query) for query in ROWS]


def dumps(write):
    """One of each kind, with a bad record, and longer than one job."""
    pages = (
        f"<page><title>Ada {n if n != 7 else 10**2000}</title><ns>{int(n == 5)}</ns><revision><text>{{{{Infobox person"
        f"|spouse={{{{marriage|[[Tom {n}]]|1990}}}}}}}}She led [[Bank {n}|Corlan]] {{{{odd {n}|once}}}} too."
        f"&lt;!--{' ' * 100_000}--&gt;</text></revision></page>\n"
        for n in range(12)
    )
    spouse = {"P26": [{"mainsnak": {"datavalue": {"value": {"id": "Q1"}}}}]}
    people = (
        json.dumps({"id": f"Q{n}", "labels": {"en": {"value": f"Eda {n}"}}, "claims": spouse, "x": " " * 100_000})
        for n in range(1, 13)
    )
    ns = "<http://rdf.freebase.com/ns/"
    triples = (
        f'{ns}m.0{n}> {ns}type.object.name> "Jon {n}"@en .\r\n#{" " * 100_000}\r\n'
        f"{ns}m.0{n}> {ns}people.person.parents> {ns}m.00> .\r\n"
        for n in range(12)
    )
    return (
        write("pages.xml", f"<mediawiki>{''.join(pages)}</mediawiki>"),
        write("wikidata.json", "[\n" + ",\n".join(people) + ",\n{cut"),
        write("freebase.nt", "".join(triples) + "cut\r\n"),
    )


@pytest.mark.parametrize("place", ["processes", "cluster"])
def test_dumps_give_the_same_rows_notes_and_errors_anywhere(
    kb, other, scheduler, losing_workers, write, caplog, monkeypatch, place
):
    files = dumps(write)

    def loaded(kb):
        caplog.clear()
        counts = kb.load_documents(files[0], skip_bad=True), kb.load_facts(*files, skip_bad=True)
        said = sorted(record.getMessage() for record in caplog.records if record.levelname == "WARNING")
        return counts, said, [kb.sql(query) for query in LOADED]

    here = (documents, facts), said, _ = loaded(other)
    assert (documents.added, documents.rejected, facts.rejected) == (10, 1, 4) and facts.added > 30
    assert all(
        any(line in own for own in said) for line in ("wikidata.json, line 14", "freebase.nt, line 37", "odd 11")
    )
    monkeypatch.delattr("kbp.formats.parallel.alias_key")  # so that this process cannot do the work
    with KnowledgeBase(url=kb.url, **({"cluster": scheduler} if place == "cluster" else {"workers": 2})) as spread:
        if place == "cluster":
            with pytest.raises(KbpError, match="Nothing was loaded"):
                spread.load_facts(*files)
            assert spread.sql("SELECT * FROM aliases") == []
        with losing_workers(steps=int(place == "cluster"), at=2):
            assert loaded(spread) == here


def test_a_small_dump_starts_no_worker(kb, write, monkeypatch):
    monkeypatch.delattr("loky.ProcessPoolExecutor")
    assert kb.load_documents(dumps(write)[0], skip_bad=True).added == 10
    with KnowledgeBase(url=kb.url, workers=4) as eager:
        assert eager.load_documents(write("Orna.wiki", "A [[lake]].")).added == 1


def test_relations_are_read_and_dated_on_a_failing_cluster(kb, other, scheduler, losing_workers, stories, monkeypatch):
    file = stories(a="Nora Lund joined Halden Trust in 2001.", b="Tom Orr married Eda Morn in 1990.")
    found = "SELECT entity, slot, filler, confidence, t1, t2 FROM discovered_facts ORDER BY 1, 2, 3"
    other.load_documents(file)
    other.discover_relations()
    assert {row[4].year for row in other.sql(found) if row[4]} == {1990, 2001}
    monkeypatch.delattr("kbp.relations.scanning.read_statements")
    monkeypatch.delattr("kbp.tsf.dating.find_candidates")
    with KnowledgeBase(url=kb.url, cluster=scheduler) as spread:
        spread.load_documents(file)
        with losing_workers(steps=2):
            spread.discover_relations()
    assert kb.sql(found) == other.sql(found)


def test_events_are_filled_and_found_on_a_failing_cluster(kb, other, scheduler, losing_workers, stories, monkeypatch):
    file = stories(a="Quarn Corp has agreed to sell its Ibsel Inc unit to Morrow Corp for 12 mln dlrs.")
    deal = {"name": "acquisition", "slots": {"buyer": "organization", "target": "organization", "price": "money"}}

    def results(kb):
        kb.load_documents(file)
        kb.fill_events(deal, [{"id": "q", "documents": ["a"]}])
        filled = kb.sql("SELECT slot, value, confidence FROM latest_fills ORDER BY 1, 2")
        return filled, [(fill.value, fill.confidence) for event in kb.discover_events(deal) for fill in event.fills]

    here = results(other)
    assert all("Morrow Corp" in str(own) for own in here)
    monkeypatch.delattr("kbp.reader.network.Network.encode")
    monkeypatch.delattr("kbp.events.discovery.reading.read_reports")
    with KnowledgeBase(url=kb.url, cluster=scheduler) as spread, losing_workers(steps=3):
        assert results(spread) == here


def test_a_worker_with_other_models_is_refused(kb, scheduler, start_worker, write, monkeypatch):
    monkeypatch.setenv("KBP_READER", "off")
    with KnowledgeBase(url=kb.url, cluster=scheduler) as spread, pytest.raises(KbpError, match="another KBP_READER"):
        spread.load_documents(write("Orna.wiki", "A lake."))


def test_a_bad_address_is_said_plainly(kb, stories):
    kb.load_documents(stories(a="Text."))
    with pytest.raises(KbpError, match="No dask scheduler answers"):
        kb.annotate(cluster="nonsense://127.0.0.1")
