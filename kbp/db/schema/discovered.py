"""What relation discovery finds. None of it is ever written to `facts`."""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKeyConstraint, Index, Integer, Text, UniqueConstraint
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from kbp.db.schema.columns import check, optional, part_of, probability, required, serial_id, span, table, tac_tuple

table(
    "declared_relations",
    "Relations of the user's own, each as its TOML file defines it.",
    Column("name", Text, primary_key=True),
    *required(JSONB, "definition"),
)
table(
    "relations",
    "Every relation, built in or declared, as the TOML files define it. A symmetric one is its own converse.",
    Column("name", Text, primary_key=True),
    *required(Text, "entity", "filler", "family"),
    *optional(Text, "level", "converse", "implies_reversed"),
    *required(Boolean, "filler_is_entity", "many", "one_at_a_time", "temporal", "is_declared"),
    *required(Text, "version"),
)
table(
    "read_documents",
    "The documents that a model has read for relations. A replaced document loses its row, and is read again.",
    part_of("run", "runs.id", key=True),
    part_of("document", "documents.id", key=True),
    Index(None, "document"),
)
table(
    "discovery_documents",
    "The documents whose facts a published discovery replaced.",
    part_of("run", "runs.id", key=True),
    part_of("document", "documents.id", key=True),
    Index(None, "document"),
)
table(
    "relation_mentions",
    "Two mentions in one sentence that could fill a slot. The span is the sentence's.",
    serial_id(),
    part_of("run", "runs.id"),
    part_of("document", "documents.id"),
    *span(),
    *required(Text, "sentence"),
    *required(BigInteger, "fingerprint"),
    *required(Text, "entity", "slot", "filler"),
    *required(Integer, "entity_start", "entity_end", "filler_start", "filler_end"),
    *required(JSONB, "entity_referent", "filler_referent"),
    *required(ARRAY(Text), "entity_keys", "filler_keys", "rules", "features"),
    *probability("prior"),
    *optional(Double, "probability"),
    check("probability", "probability BETWEEN 0 AND 1"),
    *optional(Text, "quotation"),  # the span's raw text, which is slow to cut out of a long document
)
table(
    "entities",
    "The people, organisations and places of a discovery run. The id is an outside one, or begins with NIL.",
    part_of("run", "runs.id", key=True),
    Column("id", Text, primary_key=True),
    *required(Text, "type", "name"),
    *required(ARRAY(Text), "aliases", "known_as"),
    *required(JSONB, "outside_ids"),
)
table(
    "discovered_facts",
    "The facts of a discovery run, a row a spell. A title has no filler_id. Dating holds each bound's evidence.",
    serial_id(),
    part_of("run", "runs.id"),
    *required(Text, "entity_id", "entity", "slot", "filler"),
    *optional(Text, "filler_id"),
    *required(Integer, "spell"),
    *probability("confidence"),
    *tac_tuple(),
    *required(JSONB, "dating"),
    *required(Text, "dating_inputs"),
    *optional(Text, "organization", "organization_id"),
    ForeignKeyConstraint(["run", "entity_id"], ["entities.run", "entities.id"], ondelete="CASCADE"),
    ForeignKeyConstraint(["run", "filler_id"], ["entities.run", "entities.id"], ondelete="CASCADE"),
    ForeignKeyConstraint(["run", "organization_id"], ["entities.run", "entities.id"], ondelete="CASCADE"),
    UniqueConstraint(
        *("run", "entity_id", "slot", "filler_id", "filler", "organization_id", "spell"),
        name="discovered_facts_spell_key",
        postgresql_nulls_not_distinct=True,
    ),
    Index(None, "run", "filler_id"),
    Index(None, "run", "organization_id"),
)
table(
    "discovered_evidence",
    "The sentences behind each discovered fact, best first.",
    part_of("fact", "discovered_facts.id", key=True),
    Column("rank", Integer, primary_key=True),
    part_of("mention", "relation_mentions.id"),
    Column("is_reversed", Boolean, nullable=False, server_default="false"),  # its filler is the fact's entity
)
