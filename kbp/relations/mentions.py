"""Parse and read documents for relations, and keep the statements as `relation_mentions`."""

from collections.abc import Mapping, Sequence, Set
from typing import Final

from psycopg.types.json import Jsonb

from kbp.corpus.passages import parse_passages
from kbp.corpus.texts import Text
from kbp.db.connection import Database
from kbp.db.rows import text_array
from kbp.learn.reasons import as_stored
from kbp.relations.keys import name_key, value_key
from kbp.relations.reading.document import NamedDocument, read_document
from kbp.relations.reading.names import NAME_TYPES
from kbp.relations.reading.referents import Referent
from kbp.relations.statements import Statement

TASK: Final = "relations"

_COLUMNS = [
    *("id", "run", "document", "start_char", "end_char", "sentence", "fingerprint", "entity", "slot", "filler"),
    *("entity_start", "entity_end", "filler_start", "filler_end", "entity_referent", "filler_referent"),
    *("entity_keys", "filler_keys", "rules", "features", "prior", "probability", "quotation"),
]


def read(db: Database, wanted: Mapping[Text, Sequence[int]], types: Set[str]) -> list[NamedDocument]:
    """These paragraphs of each text."""
    parsed = parse_passages(db, {(text.id, n): text.paragraphs[n] for text, numbers in wanted.items() for n in numbers})
    return [
        read_document(text, [sentence for number in numbers for sentence in parsed[text.id, number]], types)
        for text, numbers in wanted.items()
    ]


def store(db: Database, run: int, statements: Sequence[Statement]) -> list[int]:
    """With the terms of their probabilities. Returns their ids."""
    ids = db.column(int, "relations/new_mention_ids", count=len(statements))
    rows = (
        (
            *(mention, run, s.document, *s.span, s.sentence, s.fingerprint, s.entity.name, s.slot, s.filler.name),
            *(*s.entity_span, *s.filler_span, _as_json(s.entity), _as_json(s.filler)),
            *map(text_array, (keys_of(s.entity), keys_of(s.filler), s.rules, s.features)),
            *(s.prior, s.probability, s.quotation),
        )
        for mention, s in zip(ids, statements, strict=True)
    )
    db.copy("relation_mentions", _COLUMNS, rows)
    accounts = (
        (run, s.entity.name, s.slot, s.filler.name, mention, as_stored(s.terms))
        for mention, s in zip(ids, statements, strict=True)
        if s.terms
    )
    db.copy("score_terms", ["run", "entity", "slot", "value", "relation_mention", "terms"], accounts)
    return ids


def keys_of(referent: Referent) -> list[str]:
    key = name_key if referent.type in NAME_TYPES else value_key
    return sorted({key(referent.type, name) for name in (referent.name, *referent.aliases)})


def _as_json(referent: Referent) -> Jsonb:
    traits = {"born": referent.born, "page": referent.page, "organization": referent.organization}
    known = {name: value for name, value in traits.items() if value}
    return Jsonb({"type": referent.type, "aliases": sorted(referent.aliases - {referent.name}), **known})
