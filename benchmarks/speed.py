"""Time kbp against what one would run instead, on the same cores, and hold each ratio against its target.

    python benchmarks/speed.py BENCHMARKS [--wikiextractor PROGRAM --dumps DUMP...] [--transformers PYTHON]

BENCHMARKS holds the folders that docs/benchmarks.md describes. spaCy's own nlp.pipe, with the same model and a process
a core, parses a part of `newswire` after each step, which evens out a machine whose speed drifts.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from costs import cost_of
from discoveries import discovery
from dumps import against_wikiextractor
from reader_speed import against_transformers
from run import Runner

from kbp.formats.documents import read_documents
from kbp.text.parsing import model_location
from kbp.text.prose import plain_text

PARTS = 4


class Peer:
    def __init__(self, texts: list[str], every: int) -> None:
        self._size = sum(map(len, texts))
        self._parts = [texts[part * every :: PARTS * every] for part in range(PARTS)]
        self._seconds, self._parsed = 0.0, 0

    def parse_a_part(self) -> None:
        import spacy

        language, texts = spacy.load(model_location()), self._parts.pop()
        began = time.monotonic()
        for _ in language.pipe(texts, n_process=os.cpu_count()):
            pass
        self._seconds += time.monotonic() - began
        self._parsed += sum(map(len, texts))

    @property
    def seconds(self) -> float:
        return self._seconds * self._size / self._parsed


def megabytes(folder: Path, query: str) -> float:
    return int(Runner(folder, None).kbp("sql", "--csv", query).split()[1]) / 1e6


def temporal_seconds(folder: Path, benchmarks: Path, corpus: Path) -> float:
    home, biographies = folder / "home", benchmarks / "biographies"
    cost_of(home, "load", "documents", *biographies.glob("documents.*"))
    cost_of(home, "load", "facts", biographies / "train.csv")
    cost_of(home, "tsf", "train")
    load = cost_of(home, "load", "documents", corpus)
    answer = cost_of(home, "tsf", "fill", corpus.with_name("dev.queries.tsv"))
    print(f"load: {load}\ntsf fill: {answer}", flush=True)
    return load.seconds + answer.seconds


def against_spacy(folder: Path, benchmarks: Path, every: int) -> None:
    newswire = benchmarks / "newswire"
    [corpus] = newswire.glob("documents.*")
    texts = [plain_text(document.raw, document.tagged) for document in read_documents(corpus)]
    peer, temporal = Peer(texts, every), temporal_seconds(folder / "temporal", benchmarks, corpus)
    peer.parse_a_part()
    cost_of(folder / "annotated" / "home", "load", "documents", corpus)
    print("annotate:", annotate := cost_of(folder / "annotated" / "home", "annotate"), flush=True)
    peer.parse_a_part()
    found = {}
    for job, known in ("relations", None), ("events", benchmarks / "acquisitions"):
        found[job] = discovery(folder / job, newswire, corpus, len(texts), known)
        print(f"{job} discover: {found[job]}", flush=True)
        peer.parse_a_part()
    print(f"spaCy: {peer.seconds:.0f} s")
    print(f"load and tsf fill: {peer.seconds / temporal:.1f} times as fast (target 30)")
    print(f"annotate: {peer.seconds / annotate.seconds:.2f} times as fast (target 3.5)")
    for job, target in ("relations", 1.5), ("events", 1):
        print(f"{job} discover: {found[job].first.seconds / peer.seconds:.2f} of its time (target {target})")
    size = megabytes(folder / "annotated", "SELECT pg_database_size(current_database())")
    stored = "SELECT sum(pg_column_size(c.*)) FROM cached c WHERE producer = 'reader'"
    by_reader = ", ".join(f"{megabytes(folder / job, stored):.0f} MB for {job}" for job in found)
    print(f"annotated: {size:.0f} MB. The reader stores {by_reader} (target 430 MB in all)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmarks", type=Path)
    parser.add_argument("--every", type=int, default=1, help="let spaCy parse one story in so many, and scale its time")
    parser.add_argument("--wikiextractor", type=Path)
    parser.add_argument("--dumps", type=Path, nargs="+", help="of Wikipedia, for --wikiextractor")
    parser.add_argument("--transformers", type=Path, help="a Python that has torch and transformers")
    parser.add_argument("--keep", type=Path, help="work in this new folder and keep it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        against_spacy(folder, options.benchmarks, options.every)
        if options.wikiextractor:
            ratio = against_wikiextractor(options.dumps, options.wikiextractor)
            print(f"load documents on a dump: {ratio:.2f} of wikiextractor's speed (target 1)", flush=True)
        for name in ("storms", "crashes", "acquisitions") if options.transformers else ():
            ratio = against_transformers(options.benchmarks / name, options.transformers, folder / name)
            print(f"events fill on {name}: {ratio:.1f} times as fast as transformers (target 8)", flush=True)


if __name__ == "__main__":
    main()
