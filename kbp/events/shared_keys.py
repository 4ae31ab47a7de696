"""Tell apart the documents of events that share a key, by the events' other columns."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kbp.db.connection import Database
from kbp.events.records import Event
from kbp.events.template import Template
from kbp.formats.values import parse_period
from kbp.text.matching import fact_keys

# Who and when identify an event. Where and with what only hint at it, and counts are left out.
_IDENTIFIES, _HINTS = 2, 1
_WEIGHTS = {"organization": _IDENTIFIES, "person": _IDENTIFIES, "place": _HINTS, "product": _HINTS, "phrase": _HINTS}
_FRESH_NEWS, _FOLLOW_UP = datetime.timedelta(days=30), datetime.timedelta(days=730)


class Clues(NamedTuple):
    date: datetime.date | None
    match_keys: frozenset[str]


def read_clues(db: Database, documents: Iterable[str]) -> dict[str, Clues]:
    return {row.id: Clues(row.date, frozenset(row.keys)) for row in db.rows("events/clues", ids=list(documents))}


def divide(
    template: Template, event: Event, rivals: Sequence[Event], documents: Mapping[str, Clues]
) -> tuple[list[str], list[str]]:
    """The documents that are about `event`, and those that could as well be about a rival."""
    own, undecided = [], []
    for name, clues in documents.items():
        mine = _support(template, event, clues)
        lead = min(_lead(mine, _support(template, rival, clues)) for rival in rivals)
        if lead > 0:
            own.append(name)
        elif lead == 0:
            undecided.append(name)
    return own, undecided


def _lead(mine: Mapping[str, int], theirs: Mapping[str, int]) -> int:
    """Positive if the document is more likely mine, negative if theirs."""
    if shared := mine.keys() & theirs.keys():
        return sum(mine[column] - theirs[column] for column in shared)
    # With nothing to compare, a document that does not identify one event is left to the other.
    claims = [sum(support.values()) >= _IDENTIFIES if support else None for support in (mine, theirs)]
    mine_claims, theirs_claims = (
        claim if claim is not None else claims[1 - n] is False for n, claim in enumerate(claims)
    )
    return mine_claims - theirs_claims


def _support(template: Template, event: Event, clues: Clues) -> dict[str, int]:
    """How strongly a document bears out each column that the event has."""
    support = {"date": _date_support(event.date, clues)} if event.date else {}
    for name, values in event.values.items():
        if values and (slot_type := template.slots[name].type) in _WEIGHTS:
            keys = (key for spellings in values for spelling in spellings for key in fact_keys(spelling, slot_type))
            support[name] = 0 if clues.match_keys.isdisjoint(keys) else _WEIGHTS[slot_type]
    return support


def _date_support(written: str, clues: Clues) -> int:
    try:
        period = parse_period(written)
    except ValueError:  # a slot named "date" that holds something else
        return 0
    if period is None:
        return 0
    if clues.date and clues.date < period.earliest:
        return -_IDENTIFIES
    age = clues.date - period.latest if clues.date else datetime.timedelta.max
    if age <= _FRESH_NEWS or f"same_value:{period}" in clues.match_keys:
        return _IDENTIFIES
    names_year = any(key.startswith(f"same_value:{period.earliest.year:04}") for key in clues.match_keys)
    return _HINTS if age <= _FOLLOW_UP or names_year else 0
