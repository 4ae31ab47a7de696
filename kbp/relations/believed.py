"""The stored statements that reach a discovery's threshold. All are in memory at once, so they share what they can."""

import datetime
from collections.abc import Mapping
from functools import cache
from sys import intern
from typing import Any, NamedTuple

from psycopg.types.json import Jsonb
from pydantic_core import from_json

from kbp.db.connection import Database
from kbp.relations.limits import Limits


class Believed(NamedTuple):
    id: int
    document: str
    date: datetime.date | None
    serial: int
    slot: str
    entity: str
    filler: str
    entity_referent: Mapping[str, Any]
    filler_referent: Mapping[str, Any]
    start_char: int
    fingerprint: int  # of its sentence
    probability: float


def believed_statements(
    db: Database, reading: int | None, threshold: float | None, sources: list[int] | None, limits: Limits
) -> list[Believed]:
    """Best first. What lies outside these sources and limits is heard as earlier discoveries heard it."""
    scope, referent = {"sources": sources, "limits": Jsonb(limits.as_json())}, cache(from_json)
    rows = db.stream(
        tuple[int, str, datetime.date | None, int, str, str, str, str, str, int, int, float],
        "relations/believed",
        run=reading,
        threshold=threshold,
        **scope,
    )
    return [
        Believed(
            *(mention, intern(document), date, serial, intern(slot), intern(entity), intern(filler)),
            *(referent(of_entity), referent(of_filler), start, sentence, score),
        )
        for mention, document, date, serial, slot, entity, filler, of_entity, of_filler, start, sentence, score in rows
    ]
