"""How time and memory grow with ten times the documents, and whether one event can have thousands.

    python benchmarks/scale.py BENCHMARKS [--documents 20000 200000] [--jobs queries relations events large-event]

The documents are the stories of `newswire`, over and over with other names and amounts.
"""

import argparse
import json
import tempfile
from pathlib import Path

from costs import cost_of
from discoveries import discovery
from run import Runner
from speed import megabytes
from varying import stories_in

SAMPLE = Path(__file__).parents[1] / "kbp" / "sample"
JOBS = "queries", "relations", "events", "large-event"


def queries(folder: Path, newswire: Path, corpus: Path) -> str:
    """The real stories are loaded too, since the queries are about their names. The cue rules answer."""
    cost_of(folder / "home", "load", "documents", *newswire.glob("documents.*"))
    load = cost_of(folder / "home", "load", "documents", corpus)
    return f"load {load}; tsf fill {cost_of(folder / 'home', 'tsf', 'fill', newswire / 'dev.queries.tsv')}"


def large_event(count: int, scratch: Path) -> dict[str, float]:
    stories, records, runner = scratch / "event.jsonl", scratch / "event.csv", Runner(scratch / "event", None)
    text = "Halden Air Flight 7777 crashed near Orna, killing 212 people, bulletin {} said. It had a crew of nine."
    stories.write_text("".join(json.dumps({"id": f"b{n}", "text": text.format(n)}) + "\n" for n in range(count)))
    records.write_text("event,flight_number,operator,site,fatalities,crew\nlarge,7777,Halden Air,Orna,212,9\n")
    runner.kbp("load", "documents", SAMPLE / "crashes.jsonl", stories)
    runner.kbp("load", "events", "plane_crash", SAMPLE / "crash_records.csv", records)
    train, fill = runner.timed("events", "train", "plane_crash"), runner.timed("events", "fill", "plane_crash", records)
    filled = runner.kbp("sql", "--csv", "SELECT value FROM latest_fills WHERE slot = 'fatalities'").split()
    return {"documents": count, "annotate and train": train, "fill": fill, "toll is right": filled == ["value", "212"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmarks", type=Path)
    parser.add_argument("--documents", type=int, nargs="+", default=[20_000, 200_000])
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--event-documents", type=int, default=5000)
    parser.add_argument("--keep", type=Path, help="work in this new folder and keep it")
    options = parser.parse_args()
    newswire = options.benchmarks / "newswire"
    with tempfile.TemporaryDirectory() as scratch:
        for job in options.jobs:
            if job == "large-event":
                print(json.dumps(large_event(options.event_documents, Path(scratch))), flush=True)
                continue
            for documents in options.documents:
                corpus = stories_in(newswire).write(Path(scratch, "corpus.sgml"), documents)
                folder = (options.keep or Path(scratch)) / f"{job}{documents}"
                if job == "queries":
                    cost: object = queries(folder, newswire, corpus)
                else:
                    known = options.benchmarks / "acquisitions" if job == "events" else None
                    cost = discovery(folder, newswire, corpus, documents, known)
                size = megabytes(folder, "SELECT pg_database_size(current_database())")
                print(f"{job}, {documents:,} documents: {cost}. The database has {size:,.0f} MB", flush=True)


if __name__ == "__main__":
    main()
