"""What the two discoveries cost on a corpus: the first time, and after 1% more stories."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from costs import Cost, cost_of
from piles import load_known
from run import Runner, template_of
from varying import stories_in

KNOWN_EVENTS = 20
UNUSED_COPY = 1000


class Discovery(NamedTuple):
    first: Cost
    more: Cost  # after 1% more stories
    start_up: float  # seconds: the same command after one more story, in a workspace of a few

    def __str__(self) -> str:
        share = (self.more.seconds - self.start_up) / (self.first.seconds - self.start_up)
        return f"{self.first}. After 1% more {self.more}: {share:.1%} of that, less {self.start_up:.1f} s of start-up"


def discovery(folder: Path, newswire: Path, corpus: Path, documents: int, known: Path | None) -> Discovery:
    """Of the kind of event in the benchmark `known`, from its first records, or else of relations."""
    stories = stories_in(newswire)
    folder.mkdir(parents=True, exist_ok=True)
    few, more = (stories.write(folder / f"{n}.sgml", n, UNUSED_COPY + n) for n in (30, documents // 100))
    one = folder / "one.txt"
    one.write_text("Corlan Inc said it agreed to buy Halden Corp for 5 mln dlrs. Ines Varga is chairman of Corlan Inc.")
    start_up = _costs(folder / "few", [few, one], known)[1].seconds  # which also fetches and prepares the models
    return Discovery(*_costs(folder, [corpus, more], known), start_up)


def _costs(folder: Path, files: Sequence[Path], known: Path | None) -> list[Cost]:
    folder.mkdir(exist_ok=True)
    if known:
        load_known(Runner(folder, None), known, KNOWN_EVENTS)
    command = ("events", "discover", template_of(known)) if known else ("relations", "discover")
    costs = []
    for file in files:
        cost_of(folder / "home", "load", "documents", file)
        costs.append(cost_of(folder / "home", *command, "--out", folder / "found.jsonl"))
    return costs
