"""Which statements give the same fact. All that this knows of a slot is in its Relation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kbp.relations.believed import Believed
from kbp.relations.entity import Entity
from kbp.relations.keys import place_scope, spelling_key, value_key
from kbp.relations.namesakes import Bearer
from kbp.schemas.relation import Relation
from kbp.text.gazetteer import is_region

Place = tuple[str, str, str, str]  # a bearer's document, type, name and scope


class Cited(NamedTuple):
    statement: Believed
    is_reversed: bool  # it names the fact's filler as its entity


class FactKey(NamedTuple):
    entity: Entity
    slot: str
    filler: Entity | str  # or the key of a value
    organization: Entity | None = None  # at which a title is held


@dataclass(eq=False, slots=True)
class Group:
    """The evidence for one fact, and for its converse if it has one."""

    key: FactKey
    converse: FactKey | None
    evidence: list[Cited] = field(default_factory=list)  # best first
    coarser: list[Cited] = field(default_factory=list)  # it gives the date less finely, or the title with no body

    def value(self) -> str:
        counts = Counter(cited.statement.filler for cited in self.evidence)
        return min(counts, key=lambda value: (-counts[value], value))

    def sentences(self) -> list[Cited]:
        """Its evidence, with each sentence once."""
        once: dict[tuple[str, int], Cited] = {}
        for cited in self.evidence + self.coarser:
            once.setdefault((cited.statement.document, cited.statement.start_char), cited)
        return list(once.values())


class _Places(NamedTuple):
    entity: Place
    filler: Place | None  # None for a value
    organization: Place | None


def bearers_of(believed: Sequence[Believed], relations: Mapping[str, Relation]) -> list[Bearer]:
    found: dict[Place, Bearer] = {}
    towns = _places_named(believed)
    for row in believed:
        relation = relations[row.slot]
        entity, filler, organization = _places(row, relation, towns)
        to_entity = _tie(entity)
        to_filler = _tie(filler) if filler else (relation.filler, value_key(relation.filler, row.filler))
        sides: tuple[tuple[Place | None, Mapping[str, Any], tuple[str, str]], ...] = (
            (entity, row.entity_referent, to_filler),
            (filler, row.filler_referent, to_entity),
            (organization, {}, to_entity),
        )
        for place, referent, tie in sides:
            if place:
                if not (bearer := found.get(place)):
                    traits = referent.get("born"), referent.get("page"), row.date
                    bearer = found[place] = Bearer(*place, *traits, set(), set())
                bearer.aliases.update(referent.get("aliases", ()))
                bearer.ties.add(tie)
        if organization:
            found[entity].ties.add(_tie(organization))
    return [found[place] for place in sorted(found)]


def grouped(believed: Sequence[Believed], relations: Mapping[str, Relation], entities: Sequence[Entity]) -> list[Group]:
    """The statements come best first. Those that name a dropped entity give no fact."""
    resolved: dict[Place | None, Entity] = {bearer[:4]: entity for entity in entities for bearer in entity.bearers}
    groups: dict[FactKey, Group] = {}
    towns = _places_named(believed)
    for row in believed:
        relation = relations[row.slot]
        places = _places(row, relation, towns)
        entity, organization = resolved.get(places.entity), resolved.get(places.organization)
        filler = resolved.get(places.filler) if places.filler else value_key(relation.filler, row.filler)
        if entity is None or filler is None or entity is filler:
            continue
        key, converse = FactKey(entity, row.slot, filler, organization), None
        if relation.converse and isinstance(filler, Entity) and _fits(places.filler, relations[relation.converse]):
            converse = FactKey(filler, relation.converse, entity)
        if converse and converse in groups:
            groups[converse].evidence.append(Cited(row, is_reversed=True))
        else:
            groups.setdefault(key, Group(key, converse)).evidence.append(Cited(row, is_reversed=False))
    by_slot = defaultdict(list)
    for key, group in groups.items():
        by_slot[key.entity, key.slot].append(group)
    return [group for (_, slot), own in by_slot.items() for group in _finest(own, relations[slot])]


def _places_named(believed: Sequence[Believed]) -> set[tuple[str, str]]:
    return {(row.document, row.filler) for row in believed if row.filler_referent["type"] == "place"}


def _places(row: Believed, relation: Relation, towns: set[tuple[str, str]]) -> _Places:
    entity, filler, organization = (row.document, relation.entity, row.entity, ""), None, None
    if relation.filler_is_entity:
        said = row.filler_referent["type"]
        kind = said if said in relation.fillers else relation.filler
        filler = row.document, kind, row.filler, place_scope(row.filler, relation.level)
    elif held_at := row.filler_referent.get("organization"):
        is_place = (row.document, held_at) in towns or is_region(held_at)  # a mayor's or a president's
        organization = row.document, "place" if is_place else "organization", held_at, ""
    return _Places(entity, filler, organization)


def _tie(place: Place) -> tuple[str, str]:
    _, kind, name, _ = place
    return kind, spelling_key(kind, name)


def _fits(filler: Place | None, converse: Relation) -> bool:
    """A country may be a member, but has no slot of an organisation."""
    return bool(filler and converse.entity in (filler[1], "name"))


def _finest(groups: Sequence[Group], relation: Relation) -> Iterator[Group]:
    """Of one entity's facts in a slot, best first, those that no other one says more exactly."""
    finer = defaultdict(list)
    for group in groups:
        if group.key.organization:
            finer[group.key.filler].append(group)
        elif relation.filler == "date" and not relation.many:
            parts = str(group.key.filler).split("-")
            for end in range(1, len(parts)):
                finer["-".join(parts[:end])].append(group)
    for group in groups:
        heirs = [own for own in finer[group.key.filler] if own.key.organization or not finer[own.key.filler]]
        if group.key.organization or not heirs:
            yield group
        elif len(heirs) == 1 or relation.filler == "date":
            heirs[0].coarser += group.evidence
        else:
            _share_by_document(group, heirs)


def _share_by_document(group: Group, heirs: Sequence[Group]) -> None:
    """A bare "chairman" is of the one body that its document names. Otherwise it adds nothing to what is known."""
    by_document = defaultdict(set)
    for heir in heirs:
        for cited in heir.evidence:
            by_document[cited.statement.document].add(heir)
    for cited in group.evidence:
        if len(here := by_document[cited.statement.document]) == 1:
            next(iter(here)).coarser.append(cited)
