"""Find the loaded entity that an entity of the text is."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

from kbp.db.connection import Database
from kbp.formats.alias import alias_key
from kbp.relations.entity import Entity
from kbp.relations.keys import PersonName, spelling_key
from kbp.relations.loaded_names import LoadedName
from kbp.text.words import plain


def loaded_entities(db: Database, names: Collection[tuple[str, str]], ids: Collection[str]) -> list[Entity]:
    """Those that have one of these ids, or could bear one of these names, each given after its type."""
    keys, lookups = {spelling_key(*name) for name in names}, {alias_key(name) for _, name in names}
    rows = defaultdict(list)
    for row in db.rows(LoadedName, "entities/loaded_names", keys=[*keys], lookups=[*lookups], ids=[*ids]):
        rows[row.own_id].append(row)
    return [Entity(own[0].type, [], own) for own in rows.values()]


def link_to_loaded(db: Database, found: Sequence[Entity], loaded: Sequence[Entity]) -> list[Entity]:
    """All of them, with each loaded entity joined to what the text says of it."""
    index, claims = _LoadedIndex(loaded), defaultdict(list)
    for entity in found:
        claims[index.meant_by(entity)].append(entity)
    related = _related(db, [own for own in loaded if len(claims[own]) > 1])
    entities = claims[None]
    for own in loaded:
        rivals = claims[own]
        same = _one_of_namesakes(own, rivals, related) if own.type == "person" and len(rivals) > 1 else rivals
        # The text knows the type of a name that was loaded in a slot of several.
        entities.append(Entity.joining([own, *same] if own.loaded[0].is_typed else [*same, own]))
        entities += (rival for rival in rivals if same is not rivals and rival not in same)
    return entities


def namesake_of(db: Database, loaded: Entity, rivals: list[Entity]) -> Entity | None:
    """Which of these entities of the text the loaded one is, if that can be told."""
    return next(iter(_one_of_namesakes(loaded, rivals, _related(db, [loaded]))), None)


def _related(db: Database, loaded: Sequence[Entity]) -> dict[str, set[str]]:
    """By its id, the keys of all that the loaded facts relate each to."""
    related, ids = defaultdict(set), [own.loaded[0].own_id for own in loaded]
    for own_id, kind, name in db.rows(tuple[str, str, str], "entities/loaded_ties", ids=ids):
        related[own_id].add(spelling_key(kind, name))
    return related


class _LoadedIndex:
    def __init__(self, loaded: Sequence[Entity]) -> None:
        self._by_id: dict[str | None, Entity] = {entity.loaded[0].own_id: entity for entity in loaded}
        self._by_key: dict[tuple[str, str, str], dict[Entity, None]] = defaultdict(dict)
        self._by_lookup: dict[str, dict[Entity, None]] = defaultdict(dict)
        for entity in loaded:
            for row in entity.loaded:
                self._by_key[row.type, row.key, row.distinction if row.type == "place" else ""][entity] = None
                self._by_lookup[alias_key(row.name)][entity] = None

    def meant_by(self, entity: Entity) -> Entity | None:
        """By its page, its outside id, its name or the key of its name: the first of these that fits just one."""
        scope, pages = entity.bearers[0].scope, {bearer.page for bearer in entity.bearers if bearer.page}
        names = entity.spellings | pages
        called = {own for name in names for own in self._by_key[entity.type, spelling_key(entity.type, name), scope]}
        called = {own for own in called if entity.type != "person" or _may_be(own, names, pages)}
        plain_names = set(map(plain, names))
        of_other_types = {
            own
            for name in names
            for own in self._by_lookup[alias_key(name)]
            if not scope and (entity.type == "name" or not own.loaded[0].is_typed)
        }
        choices = (
            {own for own in called if not pages.isdisjoint(own.spellings)},
            {self._by_id[entity.outside_id]} if entity.outside_id in self._by_id else set(),
            {own for own in called if not plain_names.isdisjoint(map(plain, own.spellings))},
            called,
            of_other_types if not called else set(),
        )
        return next((own.pop() for own in choices if len(own) == 1), None)


def _may_be(loaded: Entity, names: Collection[str], pages: Collection[str]) -> bool:
    """The page "Tom Orr (poet)" is not about the loaded "Tom Orr (boxer)", nor Tom A. Orr about Tom B. Orr."""
    if any(page in loaded.spellings for page in pages):
        return True
    if any("(" in name for name in (*pages, loaded.name)) and pages:
        return False
    return not any(PersonName.of(loaded.name).differs_from(PersonName.of(name)) for name in names)


def _one_of_namesakes(loaded: Entity, rivals: list[Entity], related: Mapping[str, set[str]]) -> list[Entity]:
    """The one whose page it is, or who shares a fact with it, or who is spelled so. None, if several remain."""
    ties = related[loaded.loaded[0].own_id]
    tests: list[Callable[[Entity], bool]] = [
        lambda rival: any(bearer.page in loaded.spellings for bearer in rival.bearers),
        lambda rival: any(key in ties for bearer in rival.bearers for _, key in bearer.ties),
        lambda rival: not rival.spellings.isdisjoint(loaded.spellings),
    ]
    for test in tests:
        rivals = [rival for rival in rivals if test(rival)] or rivals
    return rivals if len(rivals) == 1 else []
