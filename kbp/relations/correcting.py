"""Find the entities that a person's words mean, and record a verdict on them."""

from collections.abc import Sequence

from psycopg.types.json import Jsonb

from kbp.db.connection import Database
from kbp.errors import KbpError
from kbp.progress import listed, log
from kbp.relations.entity import StoredEntity
from kbp.relations.entity_verdicts import LOADED, EntityVerdict, Member, Part

_MOST_LISTED = 10


def merge(db: Database, names: Sequence[str]) -> EntityVerdict:
    if len(names) < 2:
        raise KbpError("A merge needs two names or more.")
    members = _members(db, names)
    if len(members) < 2:
        raise KbpError(f"Those are one entity already: {members[0].name} ({members[0].id}).")
    # The first gives its name and id, and a loaded name comes before any other.
    members.sort(key=lambda member: all(document != LOADED for document, _ in member.mentions))
    return _record(db, EntityVerdict(kind="merge", members=members))


def split(db: Database, name: str, spellings: Sequence[str], documents: Sequence[str]) -> EntityVerdict:
    [member] = _members(db, [name])
    own_documents = {document for document, _ in member.mentions} - {LOADED}
    for what, given, known in (("spelling", spellings, member.spellings), ("document", documents, own_documents)):
        if unknown := sorted(set(given) - known):
            has = listed(sorted(known), _MOST_LISTED) or "none"
            raise KbpError(f"{member.name} has no {what} {listed(unknown)}. It has {has}.")
    if spellings or documents:
        parts = [Part(names=list(spellings), documents=list(documents))]
        moved = sum(d in (documents or [d]) and n in (spellings or [n]) for d, n in member.mentions)
        if moved in (0, len(member.mentions)):
            raise KbpError(f"That is {'all' if moved else 'none'} of {member.name}, so there is nothing to split.")
    elif len(member.spellings) > 1:
        parts = [Part(names=[spelling]) for spelling in sorted(member.spellings)]
    elif len(member.mentions) > 1:
        parts = [Part(documents=[document]) for document in sorted(own_documents)]
    else:
        raise KbpError(f"{member.name} has one spelling in one place, so there is nothing to split.")
    return _record(db, EntityVerdict(kind="split", members=[member], parts=parts))


def drop(db: Database, names: Sequence[str]) -> EntityVerdict:
    if not names:
        raise KbpError("Say which entity to drop.")
    own = {name: entity for name in names if not entities_called(db, name) and (entity := only_corrected(db, name))}
    members = _members(db, [name for name in names if name not in own])
    members += [Member(id=e.id, type=e.type, name=e.name, mentions=[], has_namesakes=False) for e in own.values()]
    for member in members:
        are_loaded = {document == LOADED for document, _ in member.mentions}
        if are_loaded == {True}:
            raise KbpError(
                f"{member.name} has only loaded facts, which a drop never deletes. Edit or unload their file."
            )
        if True in are_loaded:
            log.info("The loaded facts of %s stay", member.name)
    return _record(db, EntityVerdict(kind="drop", members=members))


def only_corrected(db: Database, name: str) -> StoredEntity | None:
    """One that neither a discovery nor a loaded fact names. Its id is its name."""
    return db.row(StoredEntity, "entities/only_corrected", name=" ".join(name.split()))


def entities_of(db: Database, verdict: EntityVerdict) -> list[StoredEntity]:
    """Those that now have the mentions of its first member."""
    said = set(verdict.members[0].mentions)
    found = db.rows(tuple[str, str, str], "entities/mentions", ids=None, documents=[document for document, _ in said])
    ids = {own for own, *mention in found if tuple(mention) in said}
    loaded = [name for document, name in said if document == LOADED]
    return db.rows(StoredEntity, "entities/with_ids", ids=list(ids), loaded=loaded, first=verdict.members[0].id)


def _record(db: Database, verdict: EntityVerdict) -> EntityVerdict:
    stored = {name: Jsonb(value) for name, value in verdict.model_dump(exclude={"kind"}).items()}
    db.execute("entities/judge", kind=verdict.kind, names=[member.name for member in verdict.members], **stored)
    return verdict


def _members(db: Database, names: Sequence[str]) -> list[Member]:
    entities = {entity.id: entity for entity in (_entity_called(db, name) for name in names)}
    return [
        Member(
            id=entity.id,
            type=entity.type,
            name=entity.name,
            mentions=_mentions(db, entity.id),
            has_namesakes=sum(other.type == entity.type for other in entities_called(db, entity.name)) > 1,
        )
        for entity in entities.values()
    ]


def _mentions(db: Database, entity_id: str) -> list[tuple[str, str]]:
    loaded = [(LOADED, name) for name in db.column(str, "entities/loaded_spellings", id=entity_id)]
    found = db.rows(tuple[str, str, str], "entities/mentions", ids=[entity_id], documents=None)
    return loaded + sorted((document, name) for _, document, name in found)


def entities_called(db: Database, name: str) -> list[StoredEntity]:
    return db.rows(StoredEntity, "entities/called", name=" ".join(name.split()))


def _entity_called(db: Database, name: str) -> StoredEntity:
    called = entities_called(db, name)
    if not called:
        raise KbpError(f"No entity has the name or id {name!r}. The view latest_entities lists them all.")
    if len(called) > 1:
        places = {
            e.id: max((document for document, _ in _mentions(db, e.id)), default="") for e in called[:_MOST_LISTED]
        }
        choices = [f"{e.id} ({e.type} {e.name}, in {places[e.id] or 'loaded facts'})" for e in called[:_MOST_LISTED]]
        listing = listed(choices, _MOST_LISTED, total=len(called))
        raise KbpError(f"More than one entity is called {name}: {listing}. Give the id in place of the name.")
    return called[0]
