"""Answer event queries: the values of each slot, with their confidence and evidence."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

from kbp.corpus.stored import cited_as, versions
from kbp.db.connection import Database
from kbp.db.runs import answered_before, fingerprint, note_answered, prune_runs, reuse_run, start_run
from kbp.events.aggregation import (
    RankedValue,
    Ranking,
    Thresholds,
    check_aggregate,
    check_threshold,
    choose,
    rank,
    store_predictions,
)
from kbp.events.models import model_named
from kbp.events.predicting import predict_all
from kbp.events.records import Event, known_events
from kbp.events.relevance import Relevance, find_documents
from kbp.events.template import Slot, Template
from kbp.events.traces import store_accounts, store_ranking
from kbp.events.training import tuned_thresholds
from kbp.extraction.training import Trained
from kbp.progress import listed, log, track
from kbp.supervision.spellings import Value, rejected_values, tie_to_fills, verdicts_on

_MOST_EVIDENCE = 5


@dataclass(frozen=True)
class Evidence:
    document: str
    start: int
    end: int
    text: str  # raw[start:end]
    sentence: str
    earlier_value: str | None = None  # what this text says, if a later report has replaced that
    page: int | None = None  # of a PDF, from 1

    @property
    def source(self) -> str:
        return cited_as(self.document, self.page)


@dataclass(frozen=True)
class Fill:
    event: str
    slot: str
    value: int | float | str
    confidence: float
    evidence: list[Evidence]
    inferred: str | None = None  # why, for a value that no mention states
    rejected: bool = False  # judged wrong, and so left out of the knowledge base
    unit: str | None = None  # the ISO code of money's currency, if the text says which
    corrected: bool = False  # a person gave it
    model_agrees: bool = False  # with the correction, which stands in place of the model's own answer

    @property
    def written(self) -> str:
        """As a cell that loads as this value."""
        return f"{self.value} {self.unit}" if self.unit else str(self.value)

    def as_json(self) -> dict[str, Any]:
        return asdict(self, dict_factory=lambda own: {name: v for name, v in own if v is not None and v is not False})


@dataclass(frozen=True)
class Answering:
    """How a model's predictions become fills."""

    trained: Trained
    aggregate: str | None = None
    threshold: float | None = None  # for every slot, in place of the tuned ones

    def __post_init__(self) -> None:
        check_aggregate(self.method)
        check_threshold(self.threshold)

    @property
    def method(self) -> str:
        return self.aggregate or model_named(self.trained.name).default_aggregate

    def thresholds(self, slot: str) -> Thresholds:
        if self.threshold is None:
            return tuned_thresholds(self.trained, self.method, slot)
        return Thresholds(self.threshold, self.threshold)

    def settings(self, template: Template) -> dict[str, object]:
        """Those of a run, by which it is explained."""
        return {
            **{"model": self.trained.name, "aggregate": self.method, "threshold": self.threshold},
            "thresholds": {slot: self.thresholds(slot) for slot in template.slots},
            "questions": {slot: template.question_of(slot) for slot in template.slots},
        }

    def chosen(
        self, template: Template, ranking: Ranking, rejected: Container[Value] = ()
    ) -> Iterator[tuple[str, str, RankedValue]]:
        """The model's own answers, and those that take the place of any that were judged wrong."""
        for (event, slot), choices in ranking.items():
            left = [choice for choice in choices if (event, slot, choice.value) not in rejected]
            given = (choose(own, template.slots[slot], self.thresholds(slot)) for own in (choices, left))
            yield from ((event, slot, choice) for choice in dict.fromkeys(chain(*given)))


def query_documents(db: Database, template: Template, queries: Sequence[Event]) -> Relevance:
    relevance = find_documents(db, template, queries, known_events(db, template))
    relevance.warn()
    return relevance


def fill(db: Database, template: Template, relevance: Relevance, answering: Answering) -> list[Fill]:
    return fills_of(db, template, relevance, run_fill(db, template, relevance, answering, heeds_verdicts=True))


def run_fill(
    db: Database, template: Template, relevance: Relevance, answering: Answering, *, heeds_verdicts: bool = False
) -> int:
    trained = answering.trained
    if seen := sorted(relevance.event_names & set(trained.events)):
        log.warning("The model was trained on %d of these events: %s", len(seen), listed(seen))
    settings = answering.settings(template)
    event_inputs = _event_inputs(db, template, relevance, trained)
    verdicts = verdicts_on(db, template.name, relevance.documents) if heeds_verdicts else []
    inputs = fingerprint(settings, trained.run, relevance.documents, event_inputs, verdicts)
    with db.transaction():
        if run := reuse_run(db, template.name, "fill", inputs):
            tie_to_fills(db, template.name, run=run)
            return run
    earlier = answered_before(db, event_inputs)
    unread = {event: own for event, own in relevance.documents.items() if own and event not in earlier}
    predicted = predict_all(db, template, replace(relevance, documents=unread), trained)
    with db.transaction():
        run = start_run(db, template.name, "fill", inputs, settings, model_run=trained.run)
        relevance.store(db, run)
        db.execute("events/reuse_predictions", run=run, events=list(earlier), runs=list(earlier.values()))
        for event, predictions, accounts in track(predicted, "Filling", len(unread)):
            store_predictions(db, run, {event: predictions})
            store_accounts(db, run, {event: accounts})
        db.analyze("predictions")
        note_answered(db, run, event_inputs.values())
        store_fills(db, run, template, answering, bool(verdicts))
        prune_runs(db, template.name, "fill")
        tie_to_fills(db, template.name, run=run)
    return run


def store_fills(db: Database, run: int, template: Template, answering: Answering, heeds_verdicts: bool) -> None:
    """From the run's predictions. If verdicts are heeded, a value that was judged wrong lets its runner-up in."""
    ranking = rank(db, run, answering.method)
    store_ranking(db, run, ranking)
    tie_to_fills(db, template.name, run=run)
    chosen = answering.chosen(template, ranking, rejected_values(db, template.name) if heeds_verdicts else ())
    db.copy("fills", ["run", "event", "slot", "value", "confidence"], ((run, e, s, *c) for e, s, c in chosen))
    db.execute("events/mark_inferred", run=run)
    db.execute("events/mark_units", run=run)
    db.execute("events/store_evidence", run=run, most=_MOST_EVIDENCE)


def fills_of(db: Database, template: Template, relevance: Relevance, run: int) -> list[Fill]:
    """In the order of the queries, and of the template's slots."""
    events, slots = ({name: n for n, name in enumerate(names)} for names in (relevance.documents, template.slots))
    return sorted(stored_fills(db, template, run), key=lambda fill: (events[fill.event], slots[fill.slot]))


def _event_inputs(db: Database, template: Template, relevance: Relevance, trained: Trained) -> dict[str, str]:
    """For each event, a fingerprint of all that its predictions depend on."""
    annotations = {row.id: row.serial or 0 for row in versions(db, relevance.all_documents)}
    model = fingerprint(trained.run, template.model_dump_json())
    return {
        event: fingerprint(
            model, event, sorted(relevance.keys.get(event, ())), sorted(map(annotations.__getitem__, own))
        )
        for event, own in relevance.documents.items()
    }


class _StoredFill(NamedTuple):
    id: int
    event: str
    slot: str
    value: str
    confidence: float
    inferred: str | None
    unit: str | None


class _StoredEvidence(NamedTuple):
    fill: int
    document: str
    start_char: int
    end_char: int
    text: str
    sentence: str
    earlier_value: str | None
    page: int | None


def typed_value(slot: Slot, stored: str) -> int | float | str:
    if not (slot.is_numeric and slot.can_hold(stored)):
        return stored
    return float(stored) if "." in stored else int(stored)


def stored_fills(db: Database, template: Template, run: int) -> Iterator[Fill]:
    evidence = defaultdict(list)
    for cited in db.rows(_StoredEvidence, "events/evidence", run=run):
        evidence[cited.fill].append(Evidence(*cited[1:]))
    rejected = rejected_values(db, template.name)
    for row in db.rows(_StoredFill, "events/fills", run=run):
        value = typed_value(template.slots[row.slot], row.value)
        is_rejected = (row.event, row.slot, row.value) in rejected
        yield Fill(
            row.event, row.slot, value, round(row.confidence, 4), evidence[row.id], row.inferred, is_rejected, row.unit
        )
