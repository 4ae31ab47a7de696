"""Time relation discovery in one document that names very many people, at sizes that are ten times apart.

    python benchmarks/crowds.py [--people 1000 10000] [--kinds smiths strangers roster] [--keep FOLDER]
    python benchmarks/crowds.py --stories NEWSWIRE

With --stories, the document is real stories run together, at a tenth of the longest that kbp takes and at the longest.
The cost of a document with one person is start-up, and is taken off before sizes are compared.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from itertools import chain, product
from pathlib import Path
from random import Random

from costs import Cost, cost_of
from varying import stories_in

from kbp.formats.document import LONGEST_DOCUMENT
from kbp.text.prose import plain_text

SYLLABLES = [opening + closing for opening in "bdmrt" for closing in ("al", "en", "is", "or", "a")]
POSTS = "chairman", "president", "treasurer", "chief executive", "director"


def names(count: int, seed: int) -> list[str]:
    return ["".join(own).title() for own in Random(seed).sample(list(product(SYLLABLES, repeat=4)), count)]


def lines(kind: str, people: int) -> Iterator[str]:
    for number, (given, surname, firm) in enumerate(zip(*(names(people, seed) for seed in range(3)), strict=True)):
        post, year, surname = POSTS[number % len(POSTS)], 1950 + number % 50, "Smith" if kind == "smiths" else surname
        if kind == "roster":
            yield f"{given} {surname}, {post} of {firm} Corp\n"
        else:
            yield f"{given} {surname} was named {post} of {firm} Corp in {year}. Mr {surname} lives in Chicago.\n\n"


def discovery(folder: Path, name: str, text: str) -> Cost:
    file, home = folder / f"{name}.jsonl", folder / name
    file.write_text(json.dumps({"id": name, "date": "2005-03-01", "text": text}), encoding="utf-8")
    cost_of(home, "load", "documents", file)
    cost = cost_of(home, "relations", "discover")
    print(f"{name}, {len(text):,} characters: {cost}", flush=True)
    return cost


def crowd(folder: Path, kind: str, people: int) -> Cost:
    return discovery(folder, f"{people}-{kind}", "".join(lines(kind, people)))


def run_together(folder: Path, newswire: Path) -> None:
    stories = stories_in(newswire)
    text = "\n".join(plain_text(raw, tagged=True) for raw in chain(stories.raws, stories.copy(1))).replace("\n", "\n\n")
    for length in LONGEST_DOCUMENT // 10, LONGEST_DOCUMENT:
        discovery(folder, f"stories-{length}", text[:length])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--people", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--kinds", nargs="+", default=["smiths", "strangers", "roster"])
    parser.add_argument("--stories", type=Path)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        start_up = crowd(folder, "strangers", 1).seconds
        if options.stories:
            run_together(folder, options.stories)
            return
        for kind in options.kinds:
            seconds = [crowd(folder, kind, people).seconds - start_up for people in options.people]
            each = (f"{1000 * own / people:.1f}" for own, people in zip(seconds, options.people, strict=True))
            print(f"{kind}: {', '.join(each)} ms a person", flush=True)


if __name__ == "__main__":
    main()
