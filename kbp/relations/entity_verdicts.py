"""Merges, splits and drops. Entities are made anew by every resolution, and these are then applied in their order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel

from kbp.db.connection import Database
from kbp.relations.entity import Entity
from kbp.relations.keys import PersonName, spelling_key
from kbp.relations.linking import namesake_of

LOADED = ""  # in place of a document, for a name in the loaded facts


class Member(BaseModel):
    """What was known of an entity when the verdict was given."""

    id: str
    type: str
    name: str
    mentions: list[tuple[str, str]]  # each document, with a name that it gives the entity
    has_namesakes: bool

    @property
    def spellings(self) -> set[str]:
        return {name for _, name in self.mentions}


class Part(BaseModel):
    """The mentions that a split makes an entity of. An empty list allows any."""

    names: list[str] = []
    documents: list[str] = []


class EntityVerdict(BaseModel):
    kind: Literal["merge", "split", "drop"]
    members: list[Member]
    parts: list[Part] = []


def in_force(db: Database) -> list[EntityVerdict]:
    return [EntityVerdict(**row) for row in db.column(dict[str, Any], "entities/verdicts")]


def apply(db: Database, verdicts: Sequence[EntityVerdict], entities: list[Entity]) -> list[Entity]:
    if not verdicts:
        return entities
    current = _Current(entities)
    for verdict in verdicts:
        by_member = [current.meant_by(member) for member in verdict.members]
        meant = list(dict.fromkeys(entity for own in by_member for entity in own))
        if verdict.kind == "drop":
            current.replace(meant, [Entity(entity.type, [], entity.loaded) for entity in meant if entity.loaded])
        elif verdict.kind == "split":
            current.replace(meant, [piece for entity in meant for piece in _split(db, entity, verdict.parts)])
        elif meant:
            first = verdict.members[0]
            current.replace(meant, [replace(Entity.joining(meant), chosen_id=first.id, chosen_name=first.name)])
    return list(current.entities)


class _Current:
    def __init__(self, entities: Iterable[Entity]) -> None:
        self.entities: dict[Entity, None] = {}
        self._by_mention: dict[tuple[str, str], list[Entity]] = defaultdict(list)
        self._by_key: dict[tuple[str, str], list[Entity]] = defaultdict(list)
        self.replace([], entities)

    def replace(self, old: Iterable[Entity], new: Iterable[Entity]) -> None:
        for entity in old:
            del self.entities[entity]
        for entity in new:
            self.entities[entity] = None
            for mention in _mentions(entity):
                self._by_mention[mention].append(entity)
            for key in {spelling_key(entity.type, name) for name in entity.spellings}:
                self._by_key[entity.type, key].append(entity)

    def meant_by(self, member: Member) -> list[Entity]:
        """Those that have its mentions. If these are gone, a name that nobody else had still means it."""
        meant = [entity for mention in member.mentions for entity in self._likest(self._by_mention[mention], member)]
        is_bare = member.type == "person" and not PersonName.of(member.name).given
        if meant or member.has_namesakes or is_bare:
            return meant
        called = self._likest(self._by_key[member.type, spelling_key(member.type, member.name)], member)
        if member.type == "person":
            called = [e for e in called if not PersonName.of(e.name).differs_from(PersonName.of(member.name))]
        return called if len(called) == 1 else []

    def _likest(self, entities: Iterable[Entity], member: Member) -> list[Entity]:
        """One document may have a person and a place of one name, or a city and a state."""
        alive = [entity for entity in entities if entity in self.entities]
        if len(alive) < 2:
            return alive
        same_id = [e for e in alive if member.id in (*e.nil_ids(), e.outside_id, *(row.own_id for row in e.loaded))]
        return same_id or [entity for entity in alive if entity.type == member.type] or alive


def _mentions(entity: Entity) -> set[tuple[str, str]]:
    return {(bearer.document, bearer.name) for bearer in entity.bearers} | {(LOADED, row.name) for row in entity.loaded}


def _split(db: Database, entity: Entity, parts: Sequence[Part]) -> Iterator[Entity]:
    """The piece that bears the entity's name comes first, and keeps its ids."""
    anything: list[str | None] = [None]
    numbers = {
        (document, name): number
        for number, part in enumerate(parts, 1)
        for document in part.documents or anything
        for name in part.names or anything
    }
    pieces: dict[int, Entity] = defaultdict(lambda: Entity(entity.type, []))

    def piece_of(document: str, name: str) -> Entity:
        return pieces[
            next((numbers[key] for key in ((document, name), (document, None), (None, name)) if key in numbers), 0)
        ]

    for bearer in entity.bearers:
        piece_of(bearer.document, bearer.name).bearers.append(bearer)
    is_into_documents = len(parts) > 1 and not any(part.names for part in parts)
    heir = _heir(db, entity, pieces) if is_into_documents and entity.loaded else None
    for row in entity.loaded:
        (heir or piece_of(LOADED, row.name)).loaded.append(row)
    first, *others = sorted(
        (pieces[number] for number in sorted(pieces)),
        key=lambda piece: (all(row.name != entity.name for row in piece.loaded), entity.name not in piece.spellings),
    )
    yield replace(entity, bearers=first.bearers, loaded=first.loaded)
    yield from others


def _heir(db: Database, entity: Entity, pieces: Mapping[int, Entity]) -> Entity | None:
    """The piece that tells of the loaded entity, which a split into documents does not say."""
    judged = [piece for number, piece in pieces.items() if number]  # later documents must not take it from them
    return namesake_of(db, Entity(entity.type, [], entity.loaded), judged if len(judged) > 1 else list(pieces.values()))
