"""Measure kbp events complete on a benchmark's training table, after blanking some cells and spoiling others.

    python benchmarks/completion.py FOLDER TEMPLATE [HOME]

A spoiled cell has the value of another row. HOME is a workspace that has the documents and no records.
"""

import csv
import random
import sys
import tempfile
import time
from pathlib import Path

import kbp
from kbp.events.template import BUILT_IN, parse_template
from kbp.text.matching import is_fair_answer

BLANKED, SPOILED = 0.1, 0.05


def main(folder: Path, template: str, home: str | None = None) -> None:
    slots = parse_template((BUILT_IN / f"{template}.toml").read_text(), template).slots
    with (folder / "train.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    chance, blanked, spoiled = random.Random(0), {}, set()
    for slot in slots:
        known = [row[slot] for row in rows if row[slot]]
        for row in (row for row in rows if row[slot]):
            draw, other = chance.random(), chance.choice(known)
            if draw < BLANKED:
                blanked[row["event"], slot], row[slot] = row[slot], ""
            elif draw < BLANKED + SPOILED and other != row[slot]:
                spoiled.add((row["event"], slot))
                row[slot] = other
    with tempfile.TemporaryDirectory() as scratch, kbp.KnowledgeBase(home or Path(scratch, "home")) as kb:
        with Path(scratch, "table.csv").open("w", newline="") as file:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        kb.load_documents(*folder.glob("documents.*"))
        kb.load_events(template, file.name)
        kb.load_links(template, folder / "links.csv")
        kb.label_events(template)
        began = time.monotonic()
        done = kb.complete_events(template)
    fills = [fill for fill in done.filled if (fill.event, fill.slot) in blanked]
    right = {
        (fill.event, fill.slot)
        for fill in fills
        for value in blanked[fill.event, fill.slot].split("|")
        if is_fair_answer(str(fill.value), value, slots[fill.slot].type)
    }
    disputed = {(disagreement.fill.event, disagreement.fill.slot) for disagreement in done.disagreements}
    print(f"{len(blanked)} blanked: {len({(f.event, f.slot) for f in fills})} filled, {len(right)} rightly")
    print(f"{len(spoiled)} spoiled: {len(spoiled & disputed)} among the {len(disputed)} disagreements")
    print(f"{time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
