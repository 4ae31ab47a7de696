"""Gather believed statements into the entities and dated facts of a discovery run."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from psycopg.types.json import Jsonb

from kbp.batching import batches
from kbp.db.connection import Database
from kbp.db.rows import text_array
from kbp.db.runs import fingerprint
from kbp.extraction.pairs import Pair
from kbp.formats.relations import Bounds
from kbp.knowledge.relations import relations
from kbp.relations.believed import Believed
from kbp.relations.confidence import against_rivals, are_apart, combined
from kbp.relations.dating import UNDATED, DatedSpell, Dater, date_pairs, pair_to_date
from kbp.relations.entities import resolve, stored_forms
from kbp.relations.entity import Entity
from kbp.relations.grouping import Cited, FactKey, Group, bearers_of, grouped

Dates = Mapping[Group, tuple[str, list[DatedSpell]]]  # the spells, after a fingerprint of what they depend on

_FACT_COLUMNS = [
    *("id", "run", "entity_id", "entity", "slot", "filler_id", "filler", "organization_id", "organization"),
    *("confidence", "dating_inputs", "spell", "t1", "t2", "t3", "t4", "dating"),
]
_STORED_AT_ONCE = 20_000


class _StoredSpell(NamedTuple):
    slot: str
    mentions: list[int]
    dating_inputs: str
    t1: date | None
    t2: date | None
    t3: date | None
    t4: date | None
    dating: str


class Gathering:
    def __init__(self, db: Database, dater: Dater, believed: Sequence[Believed]) -> None:
        self._db, self._dater, self._relations = db, dater, relations(db)
        self._entities = resolve(db, bearers_of(believed, self._relations))
        self._groups = grouped(believed, self._relations, self._entities)
        self._temporal = [group for group in self._groups if self._relations[group.key.slot].temporal]
        self._questions: dict[Group, tuple[str, Pair]] = {}
        named = {side for group in self._groups for side in group.key if isinstance(side, Entity)}
        self._entity_rows = list(stored_forms(db, sorted(named, key=lambda entity: entity.id), self._entities))

    @cached_property
    def digest(self) -> str:
        """Of the entities, and of the statements behind each fact."""
        facts = [
            ([_ids(key) for key in _keys(group)], self._relations[group.key.slot].many, _mention_ids(group))
            for group in self._groups
        ]
        return fingerprint(self._entity_rows, facts)

    def fingerprint(self) -> str:
        """Of all that the facts and their dates depend on, beside the statements."""
        return fingerprint(self.digest, [self._question(group)[0] for group in self._temporal])

    def dates(self, kept_from: int | None = None) -> Dates:
        """A fact that the run `kept_from` has with the same evidence keeps its dates, whichever model gave them."""
        kept: dict[tuple[str, frozenset[int]], tuple[str, list[DatedSpell]]] = {}
        for row in self._db.rows(_StoredSpell, "relations/run_dates", run=kept_from):
            _, spells = kept.setdefault((row.slot, frozenset(row.mentions)), (row.dating_inputs, []))
            spells.append(DatedSpell(Bounds.of(row), row.dating))
        evidence = ((group, frozenset(_mention_ids(group))) for group in self._groups if kept)
        dates = {group: own for group, mentions in evidence if (own := kept.get((group.key.slot, mentions)))}
        questions = {group: self._question(group) for group in self._temporal if group not in dates}
        dated = date_pairs(self._db, self._dater, dict(questions.values()))
        found = {group: (inputs, dated[inputs]) for group, (inputs, _) in questions.items()}
        return dict.fromkeys(self._groups, ("", UNDATED)) | dates | found

    def store(self, run: int, dates: Dates) -> None:
        columns = ["run", "id", "type", "name", "aliases", "known_as", "outside_ids"]
        entities = ((run, *row[:3], *map(text_array, row[3:5]), Jsonb(row.outside_ids)) for row in self._entity_rows)
        self._db.copy("entities", columns, entities)
        self._db.analyze_roughly("entities")
        for batch in batches(self._fact_rows(dates), _STORED_AT_ONCE):
            rows = dict(zip(self._db.column(int, "relations/new_fact_ids", count=len(batch)), batch, strict=True))
            self._db.copy("discovered_facts", _FACT_COLUMNS, ((fact, run, *row) for fact, (row, _) in rows.items()))
            cited = ((fact, rank, *own) for fact, (_, evidence) in rows.items() for rank, own in enumerate(evidence, 1))
            self._db.copy("discovered_evidence", ["fact", "rank", "mention", "is_reversed"], cited)
        self._db.execute("relations/note_gathered", run=run, digest=self.digest)
        self._db.analyze_roughly("discovered_facts", "discovered_evidence")

    def rename_loaded(self) -> None:
        """Show the loaded facts under the entities that merges and splits have put their names in."""
        moved = [
            {"own_id": row.own_id, "name": row.name, "judged_id": entity.id, "judged_name": entity.name}
            for entity in self._entities
            for row in entity.loaded
            if (row.own_id, row.own_name) != (entity.id, entity.name)
        ]
        self._db.execute("entities/clear_judged_names")
        self._db.execute("entities/set_judged_names", names=Jsonb(moved))

    def _question(self, group: Group) -> tuple[str, Pair]:
        if group not in self._questions:
            evidence = [_as_stated(own) for own in group.evidence + group.coarser]
            self._questions[group] = pair_to_date(self._dater, group.key.slot, evidence)
        return self._questions[group]

    def _confidences(self, dates: Dates) -> dict[Group, float]:
        alone, competing = {group: _confidence(group) for group in self._groups}, defaultdict(list)
        for group in self._groups:
            for key in _keys(group):
                if not self._relations[key.slot].many:
                    competing[key.entity, key.slot].append(group)
        confidences = dict(alone)
        for groups in competing.values():
            spells = {group: [spell.bounds for spell in dates[group][1]] for group in groups}
            for group in groups:
                rivals = (
                    alone[own] for own in groups if own is not group and not are_apart(spells[group], spells[own])
                )
                confidences[group] = min(confidences[group], against_rivals(alone[group], rivals))
        return confidences

    def _fact_rows(self, dates: Dates) -> Iterator[tuple[tuple[object, ...], list[tuple[int, bool]]]]:
        """Each with its evidence, best first."""
        confidences = self._confidences(dates)
        facts = sorted(((key, group) for group in self._groups for key in _keys(group)), key=lambda own: _ids(own[0]))
        for key, group in facts:
            entity, slot, filler, organization = key
            dating_inputs, spells = dates[group]
            fact = (
                *(entity.id, entity.name, slot),
                *((None, group.value()) if isinstance(filler, str) else (filler.id, filler.name)),
                *((organization.id, organization.name) if organization else (None, None)),
                *(round(confidences[group], 4), dating_inputs),
            )
            evidence = [(row.id, is_reversed != (key is group.converse)) for row, is_reversed in group.sentences()]
            for number, spell in enumerate(spells, 1):
                yield (*fact, number, *spell.bounds, spell.evidence), evidence


def _keys(group: Group) -> list[FactKey]:
    return [key for key in (group.key, group.converse) if key]


def _ids(key: FactKey) -> list[str]:
    return [side.id if isinstance(side, Entity) else side or "" for side in key]


def _mention_ids(group: Group) -> list[int]:
    return [cited.statement.id for cited in group.sentences()]


def _as_stated(cited: Cited) -> Believed:
    """With its sides as the fact has them."""
    row = cited.statement
    if not cited.is_reversed:
        return row
    return row._replace(
        entity=row.filler, filler=row.entity, entity_referent=row.filler_referent, filler_referent=row.entity_referent
    )


def _confidence(group: Group) -> float:
    """Reprints of a sentence count once."""
    probabilities: dict[int, float] = {}
    for row, _ in group.sentences():
        probabilities.setdefault(row.fingerprint, row.probability)
    return combined(probabilities.values())
