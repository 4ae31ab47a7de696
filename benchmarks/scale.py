"""How time and memory grow with ten times the documents, and whether one event can have thousands.

    python benchmarks/scale.py NEWSWIRE [--times 10] [--event-documents 5000]

The copies have other names in them, so that the queries' relevant documents stay the same.
"""

import argparse
import json
import re
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from run import Runner

from kbp.formats.documents import read_documents

SAMPLE = Path(__file__).parents[1] / "kbp" / "sample"
PEAK_MEMORY = (
    "import kbp, resource, sys\n"
    "with kbp.KnowledgeBase(sys.argv[1]) as kb: kb.load_documents(sys.argv[2])\n"
    "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"
)


def varied(raw: str, copy: int) -> str:
    letters = string.ascii_lowercase
    shifted = str.maketrans(letters, letters[copy:] + letters[:copy])
    text = re.sub(r"\b[A-Z][a-z]{3,}", lambda name: name[0].translate(shifted), raw)
    return text.replace('id="', f'id="copy{copy}-', 1) if copy else raw


def raw_documents(folder: Path) -> list[str]:
    return [document.raw for path in folder.glob("documents.*") for document in read_documents(path)]


def write_more(folder: Path, file: Path, every: int, copy: int = 1) -> Path:
    """Every so many documents, with other ids and names."""
    file.write_text("".join(varied(raw, copy) + "\n" for raw in raw_documents(folder)[::every]), encoding="utf-8")
    return file


def corpus_of(folder: Path, times: int, scratch: Path) -> dict[str, float]:
    raws = raw_documents(folder)
    corpus, runner = scratch / "corpus.sgml", Runner(scratch / str(times), None)
    with corpus.open("w", encoding="utf-8") as file:
        file.writelines(varied(raw, copy) + "\n" for copy in range(times) for raw in raws)
    runner.kbp("db", "upgrade")
    began = time.monotonic()
    megabytes = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, runner.workspace / "home", corpus]))
    load = time.monotonic() - began
    answer = runner.timed("tsf", "fill", folder / "dev.queries.tsv")
    size = int(runner.kbp("sql", "--csv", "SELECT pg_database_size(current_database())").split()[1])
    return {
        "documents": times * len(raws),
        "load": load,
        "client MB": megabytes,
        "answer": answer,
        "disk MB": size / 1e6,
    }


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
    parser.add_argument("folder", type=Path)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--event-documents", type=int, default=5000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.times > 1:
            small, large = (corpus_of(options.folder, times, Path(scratch)) for times in (1, options.times))
            print(json.dumps({name: [round(small[name], 1), round(large[name], 1)] for name in small}), flush=True)
        if options.event_documents:
            print(json.dumps(large_event(options.event_documents, Path(scratch))))


if __name__ == "__main__":
    main()
