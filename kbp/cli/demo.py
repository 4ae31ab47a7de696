"""kbp demo: the real pipeline on the bundled sample, in a database of its own."""

import os
from pathlib import Path
from shlex import quote
from tempfile import TemporaryDirectory

from kbp.api import KnowledgeBase
from kbp.cli import tsf
from kbp.cli.event_output import print_discovery_score, print_events, print_fills, print_score
from kbp.errors import KbpError

SAMPLE = Path(__file__).parents[1] / "sample"


def run_demo(keep: Path | None) -> None:
    with TemporaryDirectory(prefix="kbp-demo-") as scratch, KnowledgeBase(keep or scratch) as kb:
        if any(Path(source.path).parent != SAMPLE.resolve() for source in kb.status().sources):
            raise KbpError(f"{keep} holds data of yours, and the demo's is invented. Choose another folder.")
        print(f"Every story, name and record here is invented. The files are in {SAMPLE}")
        _crashes(kb)
        _acquisitions(kb)
        _people(kb, Path(scratch) / "run.tsv")
    if keep:
        unset = "KBP_DATABASE_URL= " if os.environ.get("KBP_DATABASE_URL") else ""
        print(f"\nLook inside with: {unset}KBP_HOME={quote(str(keep))} kbp serve   # or kbp sql, or kbp explain")


def _crashes(kb: KnowledgeBase) -> None:
    _command("load documents crashes.jsonl")
    print(kb.load_documents(SAMPLE / "crashes.jsonl"))
    _command("load events plane_crash crash_records.csv")
    print(kb.load_events("plane_crash", SAMPLE / "crash_records.csv"))
    _command("load links plane_crash crash_links.csv")
    print(kb.load_links("plane_crash", SAMPLE / "crash_links.csv"))
    _command("events label plane_crash")
    print(", ".join(f"{slot} {votes}" for slot, votes in kb.label_events("plane_crash").items()))
    _command("events train plane_crash")
    trained = kb.train_events("plane_crash")
    print(f"{trained.name}: trained on {len(trained.events)} events")
    _command("events fill plane_crash crash_queries.csv --show   # the first of them")
    fills = kb.fill_events("plane_crash", SAMPLE / "crash_queries.csv")
    print_fills(fill for fill in fills if fill.event == fills[0].event)
    _command("events score plane_crash --gold crash_answers.csv")
    print_score(kb.score_events("plane_crash", SAMPLE / "crash_answers.csv"))


def _acquisitions(kb: KnowledgeBase) -> None:
    template, stories = SAMPLE / "acquisition.toml", SAMPLE / "business.jsonl"
    _command("load documents business.jsonl")
    print(kb.load_documents(stories))
    _command("events discover acquisition.toml --source business.jsonl --show   # with no records; the surest two")
    print_events(kb.discover_events(template, sources=[stories])[:2])
    _command("events score acquisition --discovery --gold acquisition_answers.csv --source business.jsonl")
    print_discovery_score(kb.score_discovery(template, SAMPLE / "acquisition_answers.csv", sources=[stories]))


def _people(kb: KnowledgeBase, submission: Path) -> None:
    queries = SAMPLE / "people_queries.tsv"
    _command("load documents people.sgml")
    print(kb.load_documents(SAMPLE / "people.sgml"))
    _command("load facts people_facts.csv")
    print(kb.load_facts(SAMPLE / "people_facts.csv"))
    _command("tsf train")
    print(f"trained on {kb.train_tsf().pairs} relations")
    _command("tsf fill people_queries.tsv --out run.tsv --show   # the first of them")
    tsf.print_answers(kb.fill_tsf(queries, out=submission)[:1])
    _command("tsf score people_answers.tsv run.tsv")
    tsf.print_score(kb.score_tsf(SAMPLE / "people_answers.tsv", submission, queries=queries))


def _command(words: str) -> None:
    print(f"\n$ kbp {words}", flush=True)
