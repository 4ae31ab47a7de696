"""Read the one knowledge base: loaded facts, discovered facts, filled events and corrections."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic_core import from_json

from kbp.db.connection import Database
from kbp.errors import KbpError
from kbp.formats.relations import Bounds
from kbp.knowledge import facts
from kbp.knowledge.relations import relations, slots_named
from kbp.progress import listed
from kbp.text.period import Period

ORIGINS = ("loaded", "discovered", "filled", "corrected")
STATUSES = ("known", "new", "confirming", "conflicting")


class StatementEvidence(NamedTuple):
    document: str
    start: int
    end: int
    text: str
    entity: tuple[int, int] | None = None  # where a discovered fact's sentence mentions each side
    filler: tuple[int, int] | None = None
    page: int | None = None  # of a PDF, from 1
    sentence: str | None = None


class EventStanding(NamedTuple):
    """Of a found event as a whole."""

    confidence: float
    status: str
    record: str | None


@dataclass(frozen=True, slots=True)
class Fact:
    entity: str
    slot: str
    filler: str
    bounds: Bounds
    confidence: float | None  # None if it was loaded
    origin: str
    status: str
    template: str | None  # of an event; None for a relation
    entity_id: str | None
    filler_id: str | None
    evidence: list[StatementEvidence]
    dating: dict[str, Any]  # the evidence for each closed bound of a discovered fact
    inferred: str | None  # why an event's value has no evidence
    unit: str | None  # the currency of money
    earlier_values: list[tuple[str, StatementEvidence]]  # of a found event: those that this one replaced
    event: EventStanding | None
    organization: str | None = None  # at which a title is held
    organization_id: str | None = None
    entity_as_loaded: str | None = None  # if its file spelled it otherwise
    filler_as_loaded: str | None = None
    is_confirmed: bool = False  # a person judged it right

    @property
    def sentence(self) -> str | None:
        """That of the best evidence."""
        return self.evidence[0].sentence if self.evidence else None

    def as_json(self) -> dict[str, Any]:
        days = {name: day and day.isoformat() for name, day in self.bounds._asdict().items()}
        cited = [_place(evidence) for evidence in self.evidence]
        earlier = [{"value": value, **_place(evidence)} for value, evidence in self.earlier_values]
        event = self.event._asdict() if self.event else {}
        optional = ["template", "entity_id", "filler_id", "organization", "organization_id"]
        optional += ["entity_as_loaded", "filler_as_loaded", "dating", "inferred", "unit"]
        return {
            **{"entity": self.entity, "slot": self.slot, "filler": self.filler, **days},
            **{"confidence": self.confidence, "origin": self.origin, "status": self.status, "evidence": cited},
            **{name: value for name in optional if (value := getattr(self, name))},
            **({"earlier_values": earlier} if earlier else {}),
            **{f"event_{name}": value for name, value in event.items() if value is not None},
        }


class Held(NamedTuple):
    certainty: str | None  # "certainly" or "possibly", if a day was asked about
    entity: str
    slot: str
    filler: str
    t1: datetime.date | None
    t2: datetime.date | None
    t3: datetime.date | None
    t4: datetime.date | None
    confidence: float | None
    origin: str
    status: str
    entity_id: str | None
    filler_id: str | None
    organization: str | None
    organization_id: str | None


class _StoredFact(NamedTuple):
    task: str
    entity: str
    slot: str
    filler: str
    t1: datetime.date | None
    t2: datetime.date | None
    t3: datetime.date | None
    t4: datetime.date | None
    confidence: float | None
    origin: str
    status: str
    entity_id: str | None
    filler_id: str | None
    dating: str | None  # JSON, like the evidence
    inferred: str | None
    unit: str | None
    evidence: str
    organization: str | None
    organization_id: str | None
    entity_as_loaded: str | None
    filler_as_loaded: str | None
    is_confirmed: bool


def read_facts(
    db: Database,
    origins: Sequence[str] = (),
    statuses: Sequence[str] = (),
    entity_ids: Sequence[str] | None = None,
    sources: Sequence[int] | None = None,
) -> Iterator[Fact]:
    """With `sources`, only the facts that their documents give, and only that evidence."""
    for what, given, known in (("origin", origins, ORIGINS), ("status", statuses, STATUSES)):
        if unknown := set(given) - set(known):
            raise KbpError(f"Unknown {what} {listed(sorted(unknown))}; use {', '.join(known)}.")
    filters = {"origins": list(origins) or None, "statuses": list(statuses) or None, "entity_ids": entity_ids}
    events = _found_events(db) if {"filled", "corrected"}.intersection(origins or ORIGINS) else {}
    return (
        _fact(row, events.get((row.task, row.entity)) if row.origin != "loaded" else None)
        for row in db.stream(_StoredFact, "relations/facts", sources=sources, **filters)
    )


def read_relations(
    db: Database, entity_ids: Sequence[str] | None = None, sources: Sequence[int] | None = None
) -> Iterator[Fact]:
    """The discovered ones, as people have corrected them."""
    return (fact for fact in read_facts(db, ["discovered", "corrected"], (), entity_ids, sources) if not fact.template)


def _found_events(db: Database) -> dict[tuple[str, str], EventStanding]:
    rows = db.rows(tuple[str, str, float, str, str | None], "relations/found_events")
    return {
        (template, event): EventStanding(round(own, 4), status, record) for template, event, own, status, record in rows
    }


def ask(db: Database, entity: str, slot: str | None, period: Period | None) -> list[Held]:
    slot = slots_named(relations(db), [slot])[0] if slot else None
    first, last = (period.earliest, period.latest) if period else (None, None)
    return db.rows(Held, "relations/ask", entity=" ".join(entity.split()), slot=slot, first=first, last=last)


def _fact(row: _StoredFact, event: EventStanding | None) -> Fact:
    evidence = from_json(row.evidence)
    return Fact(
        *(row.entity, row.slot, row.filler, Bounds.of(row), row.confidence),
        *(row.origin, row.status, None if row.task == facts.TASK else row.task, row.entity_id, row.filler_id),
        evidence=[_evidence(cited) for cited in evidence if not cited["earlier_value"]],
        dating=from_json(row.dating or "{}"),
        inferred=row.inferred,
        unit=row.unit,
        earlier_values=[(value, _evidence(cited)) for cited in evidence if (value := cited["earlier_value"])],
        event=event,
        organization=row.organization,
        organization_id=row.organization_id,
        entity_as_loaded=None if row.entity_as_loaded == row.entity else row.entity_as_loaded,
        filler_as_loaded=None if row.filler_as_loaded == row.filler else row.filler_as_loaded,
        is_confirmed=row.is_confirmed,
    )


def _place(evidence: StatementEvidence) -> dict[str, Any]:
    place = dict(zip(StatementEvidence._fields[:4], evidence, strict=False))
    return {**place, "page": evidence.page} if evidence.page else place


def _evidence(cited: dict[str, Any]) -> StatementEvidence:
    spans = [(start, end) for start, end in cited["mentions"] if end]
    entity, filler = (spans[::-1] if cited["is_reversed"] else spans) or (None, None)
    return StatementEvidence(
        cited["document"], cited["start"], cited["end"], cited["text"], entity, filler, cited["page"], cited["sentence"]
    )
