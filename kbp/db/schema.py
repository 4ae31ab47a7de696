"""Every table, declared once. Only Alembic changes the database, and a test fails when the two drift apart."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Date,
    DateTime,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    func,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB, TSVECTOR

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pkey",
        "fk": "%(table_name)s_%(column_0_N_name)s_fkey",
        "uq": "%(table_name)s_%(column_0_N_name)s_key",
        "ix": "%(table_name)s_%(column_0_N_name)s_idx",
        "ck": "%(table_name)s_%(constraint_name)s",
    }
)


def _id() -> Column[int]:
    return Column("id", BigInteger, Identity(), primary_key=True)


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def _part_of(name: str, target: str, *, key: bool = False, nullable: bool = False) -> Column[Any]:
    """A reference whose row goes when its target does."""
    return Column(name, ForeignKey(target, ondelete="CASCADE"), primary_key=key, nullable=nullable, index=not key)


def _span() -> list[Any]:
    return [*_required(Integer, "start_char", "end_char"), _check("span", "0 <= start_char AND start_char < end_char")]


def _tuple() -> list[Any]:
    return [*_optional(Date, "t1", "t2", "t3", "t4"), _check("valid_tuple", "t1 <= t2 AND t3 <= t4 AND t1 <= t4")]


def _probability(name: str) -> list[Any]:
    return [*_required(Double, name), _check(name, f"{name} BETWEEN 0 AND 1")]


def _check(name: str, condition: str) -> CheckConstraint:
    return CheckConstraint(condition, name=name)


def _document_content() -> list[Any]:
    return [
        _part_of("source", "sources.id"),
        *_optional(Text, "title"),
        *_optional(Date, "date"),
        *_optional(Integer, "date_start_char", "date_end_char"),
        *_required(Text, "raw"),
        *_required(Boolean, "tagged"),
        *_required(JSONB, "extra"),
        *_required(Text, "text_hash", "digest"),
    ]


def _table(name: str, comment: str, *parts: Any) -> Table:
    return Table(name, metadata, *parts, comment=comment)


# What was loaded

_table(
    "templates",
    "Kinds of event, each with the TOML that defines it.",
    Column("name", Text, primary_key=True),
    *_required(Text, "definition"),
    *_required(Boolean, "built_in"),
)
_table(
    "slots",
    "The slots of each template.",
    _part_of("template", "templates.name", key=True),
    Column("name", Text, primary_key=True),
    *_required(Text, "type"),
    *_required(Boolean, "many"),
    *_required(ARRAY(Text), "mention_types"),
)
_table(
    "sources",
    "Loaded files and folders.",
    _id(),
    *_required(Text, "path", "kind"),
    _part_of("template", "templates.name", nullable=True),
    Column("loaded_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    UniqueConstraint("path", "kind", "template", postgresql_nulls_not_distinct=True),
)
_table(
    "documents",
    "Loaded text. Every offset counts characters of raw from 0, end exclusive.",
    Column("id", Text, primary_key=True),
    *_document_content(),
)
_table(
    "superseded_documents",
    "Documents that a later source replaced. Unloading that source brings them back.",
    Column("position", BigInteger, Identity(), primary_key=True),
    Column("id", Text, nullable=False, index=True),
    *_document_content(),
)
_table(
    "chunks",
    "The full-text index: the normalised words of overlapping stretches of each document.",
    _part_of("document", "documents.id"),
    *_required(TSVECTOR, "words"),
    Index(None, "words", postgresql_using="gin"),
)
_table(
    "records",
    "Known events and relations as each source gave them. Of records with one name, the last loaded is current.",
    _id(),
    _part_of("source", "sources.id"),
    *_required(Text, "task", "name", "digest"),
    *_required(JSONB, "content"),
    *_required(Boolean, "is_current"),
    UniqueConstraint("task", "name", "source"),
)
_table(
    "facts",
    "The values of the current records, one a row. Nothing extracted is ever written here.",
    _id(),
    _part_of("record", "records.id"),
    *_required(Text, "task", "entity", "slot", "filler"),
    *_required(ARRAY(Text), "spellings", "match_keys"),
    *_tuple(),
    Index(None, "task", "entity"),
)
_table(
    "links",
    "Which document is about which event. Neither has to be loaded yet.",
    _part_of("source", "sources.id", key=True),
    Column("event", Text, primary_key=True, index=True),
    Column("document", Text, primary_key=True, index=True),
)

# What was found in the text

_table(
    "annotations",
    "Which documents have been parsed, and by which annotator.",
    _part_of("document", "documents.id", key=True),
    *_required(Text, "annotator"),
    Column("serial", BigInteger, Identity(), nullable=False),
)
_table(
    "sentences",
    "Parsed sentences, with one array entry a token. Reprints of a sentence share a fingerprint.",
    _part_of("document", "annotations.document", key=True),
    Column("number", Integer, primary_key=True),
    *_span(),
    *_required(BigInteger, "fingerprint"),
    *_required(Integer, "paragraph"),
    *_required(Text, "text"),
    *_required(ARRAY(Text), "words", "lemmas", "tags", "dependencies", "entities"),
    *_required(ARRAY(Integer), "heads", "offsets", "starts", "ends"),
)
_table(
    "mentions",
    "Spans that could fill a slot. A mention and a fact that share a match key spell the same value.",
    _id(),
    *_required(Text, "document"),
    *_required(Integer, "sentence", "first_token", "end_token"),
    *_span(),
    *_required(Text, "type", "text", "value"),
    *_required(ARRAY(Text), "match_keys"),
    ForeignKeyConstraint(["document", "sentence"], ["sentences.document", "sentences.number"], ondelete="CASCADE"),
    Index(None, "document", "sentence"),
)
_table(
    "dates",
    "Date expressions and durations. A relative date names its anchor: the document's date, or an earlier expression.",
    *_required(Text, "document"),
    *_required(Integer, "sentence"),
    *_span(),
    *_required(Text, "text", "granularity", "anchor"),
    *_optional(Date, "earliest", "latest"),
    *_optional(Integer, "anchor_start_char", "anchor_end_char"),
    _check("order", "earliest <= latest"),
    ForeignKeyConstraint(["document", "sentence"], ["sentences.document", "sentences.number"], ondelete="CASCADE"),
    Index(None, "document", "sentence"),
)

# What was derived

_table(
    "runs",
    "Each piece of labelling, training or filling, with its settings and seed. The highest recency is the latest.",
    _id(),
    *_required(Text, "task", "step", "fingerprint"),
    *_required(JSONB, "settings"),
    _part_of("model_run", "runs.id", nullable=True),
    Column("recency", BigInteger, Identity(), nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    UniqueConstraint("task", "step", "fingerprint"),
)
_table(
    "run_sources",
    "The sources that a run learned from. Unloading one removes the run.",
    _part_of("run", "runs.id", key=True),
    _part_of("source", "sources.id", key=True),
)
_table(
    "event_documents",
    "The documents that a run took to be about each event, and why.",
    _part_of("run", "runs.id", key=True),
    Column("event", Text, primary_key=True),
    _part_of("document", "documents.id", key=True),
    *_required(Text, "reason"),
    Index(None, "document"),
)
_table(
    "labels",
    "Distant supervision: votes on mentions, each naming its rule. A null slot is a vote for NIL.",
    _part_of("run", "runs.id"),
    *_required(Text, "entity"),
    _part_of("mention", "mentions.id"),
    *_optional(Text, "slot"),
    *_required(Text, "rule"),
    _part_of("fact", "facts.id", nullable=True),
)
_table(
    "models",
    "Trained models: all that is not a named weight.",
    _part_of("run", "runs.id", key=True),
    *_required(Text, "name"),
    *_required(JSONB, "parameters"),
)
_table(
    "weights",
    "What each feature counts towards each label, in each part of a model.",
    _part_of("run", "models.run"),
    *_required(Text, "part", "label", "feature"),
    *_required(Double, "weight"),
)
_table(
    "predictions",
    "A model's belief that a mention fills a slot. Spellings of one value share `value`.",
    _part_of("run", "runs.id"),
    *_required(Text, "entity"),
    _part_of("mention", "mentions.id", nullable=True),
    *_required(Text, "slot", "value"),
    *_probability("probability"),
    *_required(Boolean, "is_best"),
)
_table(
    "fills",
    "The values that a run gave as its answer.",
    _id(),
    _part_of("run", "runs.id"),
    *_required(Text, "event", "slot", "value"),
    *_probability("confidence"),
    *_optional(Text, "inferred"),
)
_table(
    "evidence",
    "The text behind each fill, best first.",
    _part_of("fill", "fills.id", key=True),
    Column("rank", Integer, primary_key=True),
    _part_of("document", "documents.id"),
    *_span(),
    *_required(Text, "text", "sentence"),
)
