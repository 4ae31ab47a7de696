"""The facts in a dump, with names for ids and each relation's rows together."""

from collections.abc import Iterator
from pathlib import Path

from psycopg.types.json import Jsonb

from kbp.db.connection import Database
from kbp.db.staging import keeping_aliases, stage
from kbp.errors import InputError
from kbp.formats.alias import Alias
from kbp.formats.dumps import WITH_IDS, Kind, with_infoboxes
from kbp.formats.freebase import MEDIATOR_PREDICATES, MEDIATORS, read_freebase
from kbp.formats.infobox_facts import FieldMap, facts_on
from kbp.formats.pages import Page
from kbp.formats.places import residence_slot
from kbp.formats.relations import RESIDENCE, Bounds, KnownFact
from kbp.formats.triple import NO_PLACE, Triple
from kbp.formats.wikidata import read_wikidata
from kbp.progress import Tally, log


def stage_dump(db: Database, path: Path, kind: Kind, mapping: FieldMap) -> Iterator[InputError]:
    """Read the whole dump, and yield only what is wrong with it."""
    yield from stage(db, path, keeping_aliases(db, path, "facts", None, _read(path, kind, mapping)))
    if kind == "freebase":
        db.execute("dumps/join_mediators", mediators=Jsonb([mediator._asdict() for mediator in MEDIATORS]))
        db.analyze("staged_facts")


def staged_facts(db: Database, path: Path, kind: Kind) -> Iterator[KnownFact]:
    undated, nameless, found = Tally(), Tally(), False
    has_ids = kind in WITH_IDS
    for row in db.stream("dumps/named_facts", scheme=kind) if has_ids else db.stream("dumps/facts"):
        if has_ids and row.nameless:
            nameless.add(row.nameless)
        elif row.slot != NO_PLACE:
            bounds, found = Bounds.of(row), True
            if not bounds.is_valid:
                undated.add(f"{row.entity} / {row.filler}")
            slot = residence_slot(row.filler) if row.slot == RESIDENCE else row.slot
            yield KnownFact(row.entity, slot, row.filler, bounds if bounds.is_valid else Bounds())
    db.execute("dumps/clear")
    undated.warn(path, "fact", "loaded without dates, because these are unreadable or contradict each other")
    nameless.warn(path, "fact", "left out, because neither this file nor an earlier one has an English name for")
    if not found:
        log.warning("%s: found no facts of the seven slots", path)


def _read(path: Path, kind: Kind, mapping: FieldMap) -> Iterator[KnownFact | Triple | InputError | Alias]:
    if kind == "freebase":
        yield from read_freebase(path, MEDIATOR_PREDICATES)
    elif kind == "wikidata":
        yield from read_wikidata(path)
    else:
        for item in with_infoboxes(path, kind):
            yield from facts_on(item, mapping) if isinstance(item, Page) else [item]
