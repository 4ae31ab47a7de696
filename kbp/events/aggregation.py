"""From predictions on mentions to values of slots. The arithmetic is in sql/events/aggregate."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from kbp.corpus.spans import Span, mention_ids
from kbp.db.connection import Database
from kbp.db.runs import start_run
from kbp.errors import KbpError
from kbp.events.models import Account, Prediction
from kbp.events.template import Slot, Template

OnMention = TypeVar("OnMention", Prediction, Account)

AGGREGATES = ("exhaustive", "max", "noisy-or", "sum")


class RankedValue(NamedTuple):
    value: str
    confidence: float


class Thresholds(NamedTuple):
    """The confidence that a slot's best value needs, and that each further one does."""

    first: float
    further: float


Ranking = dict[tuple[str, str], list[RankedValue]]  # for each event and slot, best first


def check_aggregate(name: str) -> str:
    if name not in AGGREGATES:
        raise KbpError(f"There is no aggregation {name!r}. Choose from: {', '.join(AGGREGATES)}")
    return name


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise KbpError(f"The threshold must lie between 0 and 1, and {threshold} does not.")


def with_mention_ids(db: Database, predictions: Sequence[OnMention]) -> list[OnMention]:
    return on_mentions(predictions, ids_of_spans(db, predictions))


def ids_of_spans(db: Database, predictions: Iterable[Prediction | Account]) -> dict[Span, int]:
    """A span that only a voter proposed becomes a mention, so that it can be cited."""
    return mention_ids(db, (p.mention for p in predictions if isinstance(p.mention, Span)))


def on_mentions(predictions: Sequence[OnMention], ids: Mapping[Span, int]) -> list[OnMention]:
    return [p._replace(mention=ids[p.mention]) if isinstance(p.mention, Span) else p for p in predictions]


def store_predictions(db: Database, run: int, predictions: Mapping[str, Iterable[Prediction]]) -> None:
    rows = ((run, event, *prediction) for event, own in predictions.items() for prediction in own)
    db.copy("predictions", ["run", "entity", *Prediction._fields], rows)


def rank(db: Database, run: int, aggregate: str) -> Ranking:
    return ranking_of(db.rows(tuple[str, str, str, float], f"events/aggregate/{aggregate}", run=run))


def ranking_of(rows: Iterable[tuple[str, str, str, float]]) -> Ranking:
    ranking: Ranking = defaultdict(list)
    for event, slot, value, confidence in rows:
        ranking[event, slot].append(RankedValue(value, confidence))
    return dict(ranking)


def choose(choices: Sequence[RankedValue], slot: Slot, thresholds: Thresholds) -> list[RankedValue]:
    if not choices or choices[0].confidence < thresholds.first:
        return []
    return [choices[0], *(choice for choice in choices[1:] if slot.many and choice.confidence >= thresholds.further)]


def trial_rankings(
    db: Database, template: Template, predictions: Mapping[str, Sequence[Prediction]], aggregates: Sequence[str]
) -> dict[str, Ranking]:
    """Aggregate with the same SQL as a fill does, and keep nothing."""
    with db.transaction(discard=True):
        run = start_run(db, template.name, "trial", "")
        store_predictions(db, run, {event: with_mention_ids(db, own) for event, own in predictions.items()})
        return {aggregate: rank(db, run, aggregate) for aggregate in aggregates}
