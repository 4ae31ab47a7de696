"""Resolve what each document calls something, and what was loaded, into the entities of the knowledge base."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count

from kbp.db.connection import Database
from kbp.formats.alias import alias_key
from kbp.knowledge.aliases import aliases_of
from kbp.relations import entity_verdicts
from kbp.relations.entity import Entity
from kbp.relations.entity import StoredEntity as StoredEntity
from kbp.relations.keys import nil_id, spelling_key
from kbp.relations.linking import link_to_loaded, loaded_entities
from kbp.relations.namesakes import Bearer, group_people
from kbp.relations.short_names import join_short_names

FormerIds = Mapping[tuple[str, str], set[str]]  # by document and name


def resolve(db: Database, bearers: Sequence[Bearer]) -> list[Entity]:
    """The entities of these bearers, less the dropped, and the loaded entities that they or a verdict could concern."""
    verdicts, former = entity_verdicts.in_force(db), _former_ids(db)
    found = _with_outside_ids(db, list(_grouped(bearers)))
    members = [member for verdict in verdicts for member in verdict.members]
    names = {(entity.type, name) for entity in found for bearer in entity.bearers for name in bearer.names}
    names |= {(member.type, name) for member in members for name in member.spellings}
    ids = {own for entity in found if (own := entity.outside_id)}.union(*former.values(), (m.id for m in members))
    entities = join_short_names(link_to_loaded(db, found, loaded_entities(db, names, ids)))
    entities = entity_verdicts.apply(db, verdicts, entities)
    _give_ids(entities, former)
    return entities


def stored_forms(db: Database, wanted: Sequence[Entity], all_entities: Iterable[Entity]) -> Iterator[StoredEntity]:
    outside = aliases_of(db, (own for entity in wanted for own in entity.outside_ids.values()))
    taken = {loaded.name for entity in all_entities for loaded in entity.loaded}
    for entity in wanted:
        names = entity.spellings.union(*(outside[own] for own in entity.outside_ids.values()))
        aliases = names.union(*({*bearer.aliases, *bearer.names} for bearer in entity.bearers)) - {entity.name}
        full_names = {name for name in names if entity.type != "person" or " " in name} | {entity.name}
        known_as = (full_names - taken) | {loaded.name for loaded in entity.loaded}
        yield StoredEntity(entity.id, entity.type, entity.name, sorted(aliases), sorted(known_as), entity.outside_ids)


def _former_ids(db: Database) -> FormerIds:
    former = defaultdict(set)
    for entity_id, document, name in db.rows(tuple[str, str, str], "entities/mentions", ids=None, documents=None):
        if entity_id.startswith("NIL"):
            former[document, name].add(entity_id)
    return former


def _grouped(bearers: Sequence[Bearer]) -> Iterator[Entity]:
    types = defaultdict(set)
    for bearer in bearers:
        if bearer.type != "name":
            types[alias_key(bearer.name)].add(bearer.type)
    people, things = [], defaultdict(list)
    for bearer in bearers:
        # A slot that takes any name says nothing of the type, but other slots may.
        told = types[alias_key(bearer.name)]
        kind = min(told) if bearer.type == "name" and len(told) == 1 else bearer.type
        if kind == "person":
            people.append(bearer)
        else:
            things[kind, bearer.scope, spelling_key(kind, bearer.name)].append(bearer)
    yield from (Entity("person", own, has_namesakes=is_one_of_many) for is_one_of_many, own in group_people(people))
    yield from (Entity(kind, own) for (kind, _, _), own in things.items())


def _with_outside_ids(db: Database, entities: list[Entity]) -> list[Entity]:
    """Give outside ids where a name means one thing, both in the text and in the dumps. One id is one entity."""
    users = Counter(key for entity in entities for key in _lookup_keys(entity))
    ids: dict[str, dict[str, str]] = defaultdict(dict)
    unshared = [key for key, users_of_key in users.items() if users_of_key == 1]
    for key, scheme, outside_id in db.rows(tuple[str, str, str], "relations/outside_ids", keys=unshared):
        ids[key][scheme] = outside_id
    parts = defaultdict(list)
    for entity in entities:
        for key in sorted(_lookup_keys(entity)):
            entity.outside_ids |= ids[key]
        parts[entity.outside_id or entity].append(entity)
    return [Entity.joining(own) for own in parts.values()]


def _lookup_keys(entity: Entity) -> set[str]:
    names = {bearer.page or bearer.name for bearer in entity.bearers}
    return {alias_key(name) for name in names if entity.type != "person" or " " in name}


def _give_ids(entities: Sequence[Entity], former: FormerIds) -> None:
    """In rounds, from the strongest claim to the weakest. An entity keeps the id that its mentions last had."""
    had = {e: Counter(own for b in e.bearers for own in sorted(former.get((b.document, b.name), ()))) for e in entities}
    taken: set[str] = set()

    def claim(entity: Entity, ids: Iterable[str | None]) -> None:
        if not entity.id:
            entity.id = next((own for own in ids if own and own not in taken), "")
            taken.add(entity.id)

    for entity in entities:
        claim(entity, (loaded.own_id for loaded in entity.loaded[:1]))
    for entity in entities:
        claim(entity, [entity.outside_id, entity.chosen_id])
    for entity in entities:
        claim(entity, (own for own in entity.nil_ids() if own in had[entity]))
    for entity in sorted(entities, key=lambda entity: -had[entity].total()):
        claim(entity, (own for own, _ in had[entity].most_common()))
    for entity in entities:
        spare = (nil_id(entity.type, entity.name, str(number)) for number in count())
        claim(entity, chain([*entity.nil_ids()][entity.has_namesakes :], spare))
