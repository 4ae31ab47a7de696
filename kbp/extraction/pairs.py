"""The relation that is asked about: an entity, a slot and a filler."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from kbp.db.connection import Database
from kbp.knowledge.aliases import aliases_of
from kbp.knowledge.relations import relations
from kbp.schemas.relation import Relation
from kbp.text.gazetteer import abbreviations_of
from kbp.text.matching import fact_keys
from kbp.text.references import SoughtEntity
from kbp.text.words import plain

_MOST_ALIASES = 20


@dataclass(frozen=True)
class Pair:
    """Text is read for its holder, who is its person if it has one and else its entity, and for the other side."""

    entity: str
    relation: Relation = field(compare=False, repr=False)
    filler: str
    entity_aliases: tuple[str, ...] = ()
    filler_aliases: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()  # known to state the relation
    searches: bool = True  # is the rest of the corpus read too?
    held_at: tuple[str, ...] = ()  # the names of a title's organisation
    stated_at: tuple[tuple[str, int], ...] = ()  # documents and characters, where that is known
    slot: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "slot", self.relation.name)

    @property
    def filler_holds(self) -> bool:
        return self.relation.filler == "person" != self.relation.entity

    @cached_property
    def sides(self) -> dict[str, SoughtEntity]:
        """Who or what is the entity, and the filler."""
        return {
            side: SoughtEntity(kind, [*names, *(abbreviations_of(names[0]) if kind == "place" else ())])
            for side, (kind, names) in self._named.items()
        }

    @property
    def holder(self) -> SoughtEntity:
        return self.sides["filler" if self.filler_holds else "entity"]

    @property
    def other(self) -> SoughtEntity:
        return self.sides["entity" if self.filler_holds else "filler"]

    def identities(self) -> set[str]:
        """Two pairs that share one of these are the same two things, in either direction and under any slot."""
        entities, fillers = (set(_forms(names, kind)) for kind, names in self._named.values())
        return {" & ".join(sorted((entity, filler))) for entity in entities for filler in fillers}

    @property
    def _named(self) -> dict[str, tuple[str, tuple[str, ...]]]:
        return {
            "entity": (self.relation.entity, (self.entity, *self.entity_aliases)),
            "filler": (self.relation.filler, (self.filler, *self.filler_aliases)),
        }


def pairs_of(db: Database, triples: Iterable[tuple[str, str, str]]) -> list[Pair]:
    """For each (entity, slot, filler), with its aliases. One whose slot is not known is left out."""
    known = relations(db)
    return with_aliases(db, [Pair(entity, known[slot], filler) for entity, slot, filler in triples if slot in known])


def identities_of(pairs: Iterable[Pair]) -> set[str]:
    return {identity for pair in pairs for identity in pair.identities()}


def with_aliases(db: Database, pairs: Sequence[Pair]) -> list[Pair]:
    """Add the names under which the knowledge base knows each side. Any aliases given so far are KB ids."""
    known = aliases_of(db, {key for p in pairs for key in (p.entity, p.filler, *p.entity_aliases, *p.filler_aliases)})

    def names(*keys: str) -> tuple[str, ...]:
        return tuple(sorted({name for key in keys for name in known[key]} - {keys[0]})[:_MOST_ALIASES])

    return [
        replace(p, entity_aliases=names(p.entity, *p.entity_aliases), filler_aliases=names(p.filler, *p.filler_aliases))
        for p in pairs
    ]


def _forms(names: tuple[str, ...], kind: str) -> Iterator[str]:
    for name in names:
        yield plain(name)
        if kind in ("person", "organization"):
            rules = ("same_person:", "short_name:")
            keys = [key.partition(":")[2] for key in fact_keys(name, kind) if key.startswith(rules)]
            yield from sorted(keys, key=len)[-1:]
