"""Measure kbp events link against a benchmark's own links, which are not loaded.

    python benchmarks/links.py FOLDER TEMPLATE [COLUMN...]

The training events are linked. The documents of all other events stay in the corpus, to be mistaken for theirs.
"""

import csv
import sys
import tempfile
import time
from pathlib import Path

import kbp


def main(folder: Path, template: str, by: list[str]) -> None:
    with tempfile.TemporaryDirectory() as home, kbp.KnowledgeBase(home) as kb:
        kb.load_documents(*folder.glob("documents.*"))
        kb.load_events(template, *folder.glob("train.*"))
        events = {event for (event,) in kb.sql("SELECT event FROM known_events WHERE key IS NULL")}
        began = time.monotonic()
        links = kb.link_events(template, by=by, threshold=0)
        print(f"{len(events)} events, {len(links)} pairs compared, {time.monotonic() - began:.1f} s")
    with (folder / "links.csv").open(newline="") as file:
        gold = {(row["event"], row["document"]) for row in csv.DictReader(file) if row["event"] in events}
    for threshold in 0, 0.1, 0.3, 0.5, 0.7, 0.9:
        found = {(link.event, link.document) for link in links if link.confidence >= threshold}
        right = found & gold
        print(
            f"threshold {threshold:.1f}: precision {100 * len(right) / max(len(found), 1):.1f}, "
            f"recall {100 * len(right) / len(gold):.1f}, F1 {200 * len(right) / (len(found) + len(gold)):.1f}, "
            f"events with a right document {100 * len(dict(right)) / len(events):.1f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
