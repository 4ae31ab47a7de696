"""What each command costs the first time, when it is repeated, and after 1% more documents.

    python benchmarks/repeats.py SHOOTINGS NEWSWIRE BIOGRAPHIES

Each time includes start-up, which the first row shows alone.
"""

import argparse
import tempfile
from pathlib import Path

from run import Runner
from varying import stories_in


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("shootings", "newswire", "biographies"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    shootings, newswire, biographies = options.shootings, options.newswire, options.biographies
    events = [
        ("load", "documents", *shootings.glob("documents.*")),
        ("load", "events", "shooting", *shootings.glob("train.*")),
        ("events", "link", "shooting"),
        ("load", "links", "shooting", shootings / "links.csv"),
        ("events", "train", "shooting"),
        ("events", "fill", "shooting", shootings / "dev.queries.csv"),
        ("events", "score", "shooting", "--folds", 2),
        ("events", "complete", "shooting", "--folds", 2),
        ("events", "compare", "shooting", "--model", "local", "--folds", 2),
    ]
    load = "load", "documents", *newswire.glob("documents.*"), *biographies.glob("documents.*")
    fill = "tsf", "fill", newswire / "dev.queries.tsv"
    relations = [load, ("load", "facts", biographies / "train.csv"), ("tsf", "train"), fill]
    with tempfile.TemporaryDirectory() as scratch:
        for job, commands in ("events", events), ("relations", relations):
            runner = Runner((options.keep or Path(scratch)) / job, None)
            runner.kbp("db", "upgrade")
            print(f"status: {runner.timed('status')} s")
            for words in commands:
                print(f"{words[0]} {words[1]}: {runner.timed(*words)} s, again {runner.timed(*words)} s", flush=True)
        more = stories_in(newswire).write(Path(scratch) / "more.sgml", len(stories_in(newswire).raws) // 100)
        for words in ("load", "documents", more), fill:
            print(f"{words[0]} {words[1]} with 1% more: {runner.timed(*words)} s")


if __name__ == "__main__":
    main()
