"""Say when discovered facts held, by reading their evidence as a temporal query's documents are read."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from pydantic_core import from_json, to_json

from kbp.db.cache import Cache
from kbp.db.connection import Database
from kbp.db.runs import fingerprint
from kbp.extraction.pairs import Pair
from kbp.formats.relations import Bounds
from kbp.relations.believed import Believed
from kbp.schemas.relation import Relation

_MOST_AT_EACH_END = 3  # of a fact's documents in order of time: those between can hardly move a bound
_MOST_CONFIDENT = 4


class DatedSpell(NamedTuple):
    bounds: Bounds
    evidence: str  # as JSON, for each closed bound, T1 to T4


UNDATED = [DatedSpell(Bounds(), "{}")]


class Dater(Protocol):
    """Temporal slot filling is another job, so whoever calls for a discovery hands it one of these."""

    @property
    def version(self) -> str:
        """Changes whenever it might date a pair otherwise."""

    @property
    def relations(self) -> Mapping[str, Relation]: ...

    def spells(self, pairs: Sequence[Pair]) -> Iterator[list[tuple[Bounds, dict[str, Any]]]]:
        """Those of each pair in turn, with the evidence for their bounds."""


def pair_to_date(dater: Dater, slot: str, evidence: Sequence[Believed]) -> tuple[str, Pair]:
    """The pair, after a fingerprint of all that its dates depend on. The evidence comes best first."""
    in_time = sorted({(str(row.date), row.document) for row in evidence})
    documents = {document for _, document in in_time[:_MOST_AT_EACH_END] + in_time[-_MOST_AT_EACH_END:]}
    documents |= {row.document for row in evidence[:_MOST_CONFIDENT]}
    read = [row for row in evidence if row.document in documents]
    # Under the names that these documents use, so that no other document can change the answer.
    sides = [sorted({row.entity for row in read}), sorted({row.filler for row in read})]
    relation = dater.relations[slot]
    first, second = sorted(sides) if relation.symmetric else sides
    held_at = sorted({name for row in read if (name := row.filler_referent.get("organization"))})
    names = first[0], relation, second[0], (*first[1:],), (*second[1:],)
    starts = {document: [row.start_char for row in read if row.document == document] for document in sorted(documents)}
    stated_at = [(document, start) for document, own in starts.items() for start in own[:_MOST_CONFIDENT]]
    pair = Pair(*names, documents=(*starts,), searches=False, held_at=(*held_at,), stated_at=(*stated_at,))
    return fingerprint(pair, sorted({row.serial for row in read}), dater.version), pair


def date_pairs(db: Database, dater: Dater, pairs: dict[str, Pair]) -> dict[str, list[DatedSpell]]:
    """The spells for each fingerprint. They are kept batch by batch, and what was dated before is not read again."""
    spanning = sorted((pair.documents, inputs) for inputs, pair in pairs.items() if pair.relation.temporal)
    # A row for each document, which quotes only that one, so that no quotation outlasts its document.
    shares = [(document, (inputs, document)) for documents, inputs in spanning for document in documents]

    def produce(missing: list[tuple[str, str]]) -> Iterator[bytes]:
        by_pair = [(inputs, list(own)) for inputs, own in groupby(missing, itemgetter(0))]
        for (_, own), spells in zip(by_pair, dater.spells([pairs[inputs] for inputs, _ in by_pair]), strict=True):
            for _, document in own:
                yield json.dumps([_share(*spell, document) for spell in spells]).encode()

    kept = iter(Cache(db).fetch("dating", dater.version, shares, produce) if shares else [])
    found = {inputs: _joined(islice(kept, len(documents))) for documents, inputs in spanning}
    return {inputs: found.get(inputs) or UNDATED for inputs in pairs}


def _joined(shares: Iterable[bytes]) -> list[DatedSpell]:
    spells = []
    for parts in zip(*map(from_json, shares), strict=True):
        bounds = Bounds(*(day and date.fromisoformat(day) for day in parts[0][0]))
        evidence = {bound: cited for _, quoting in parts for bound, cited in quoting.items()}
        spells.append(DatedSpell(bounds, to_json(evidence).decode()))
    return spells


def _share(bounds: Bounds, evidence: dict[str, Any], document: str) -> tuple[list[str | None], dict[str, Any]]:
    quoting = {name: cited for name, cited in evidence.items() if cited["document"] == document}
    return [day.isoformat() if day else None for day in bounds], quoting
