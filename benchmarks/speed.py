"""Time kbp against spaCy's own nlp.pipe, with the same model and a process a core, in one run.

    python benchmarks/speed.py NEWSWIRE [--train-on BIOGRAPHIES] [--keep FOLDER]

The peer parses half of the corpus before kbp does and half after, which evens out a machine whose speed drifts.
"""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path

from run import Runner
from scale import write_more

from kbp.formats.documents import read_documents
from kbp.text.parsing import model_location
from kbp.text.prose import plain_text


def peer_seconds(texts: list[str]) -> float:
    import spacy

    language = spacy.load(model_location())
    began = time.monotonic()
    for _ in language.pipe(texts, n_process=os.cpu_count()):
        pass
    return time.monotonic() - began


def server_seconds(runner: Runner) -> float:
    """Spent on statements so far. It includes waiting for a core."""
    query = "SELECT active_time / 1000 FROM pg_stat_database WHERE datname = current_database()"
    return float(runner.kbp("sql", "--csv", query).split()[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--train-on", type=Path, help="take the model from this folder's facts, not the bundled sample")
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    (corpus,) = options.folder.glob("documents.*")
    documents = list(read_documents(corpus))
    texts = [plain_text(document.raw, document.tagged) for document in documents]
    sample = Path(__file__).parents[1] / "kbp" / "sample"
    training = [*options.train_on.glob("documents.*"), *options.train_on.glob("train.*")] if options.train_on else []
    first_half = peer_seconds(texts[::2])
    with tempfile.TemporaryDirectory() as scratch:
        runner = Runner(options.keep or Path(scratch), None)
        text, facts = training or (sample / "people.sgml", sample / "people_facts.csv")
        runner.kbp("load", "documents", text)
        runner.kbp("load", "facts", facts)
        runner.kbp("tsf", "train")
        fill = "tsf", "fill", options.folder / "dev.queries.tsv"
        seconds = {"load": runner.timed("load", "documents", corpus), "answer": runner.timed(*fill)}
        if training:
            runner.kbp("unload", text)
        busy_before = server_seconds(runner)
        seconds["annotate"] = runner.timed("annotate")
        seconds["server busy"] = server_seconds(runner) - busy_before
        seconds["annotate again"] = runner.timed("annotate")
        for copy, (name, every) in enumerate((("1% more", 100), ("one more", len(documents))), 1):
            more = write_more(options.folder, Path(scratch) / f"more{copy}.sgml", every, copy)
            seconds[f"load and annotate {name}"] = runner.timed("load", "documents", more) + runner.timed("annotate")
        size = int(runner.kbp("sql", "--csv", "SELECT pg_database_size(current_database())").split()[1])
    seconds["peer"] = first_half + peer_seconds(texts[1::2])
    whole, more = seconds["load"] + seconds["annotate"], seconds["load and annotate 1% more"]
    ratios = {
        "load and answer / peer": (seconds["load"] + seconds["answer"]) / seconds["peer"],
        "peer / annotate": seconds["peer"] / seconds["annotate"],
        "1% more / all": more / whole,
        "1% more, less start-up / all": (more - seconds["load and annotate one more"]) / whole,
    }
    figures = {**seconds, **ratios, "words": sum(len(text.split()) for text in texts), "database MB": size / 1e6}
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
