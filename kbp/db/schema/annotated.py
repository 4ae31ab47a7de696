"""What was found in the text."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    SmallInteger,
    Text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from kbp.db.schema.columns import check, optional, part_of, required, serial_id, span, table

table(
    "annotations",
    "Which documents have been parsed, by which annotator, and whether with noun phrases and match keys.",
    part_of("document", "documents.id", key=True),
    *required(Text, "annotator"),
    Column("serial", BigInteger, Identity(), nullable=False),
    *required(Boolean, "has_phrases"),
)
table(
    "key_checks",
    "Whether a document that the index proposed for an event's key does give it, under one key pattern.",
    Column("pattern", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    part_of("document", "documents.id", key=True),
    *required(Boolean, "found"),
    Index(None, "document"),
)
table(
    "passages",
    "Single parsed paragraphs of documents that a job did not need whole.",
    part_of("document", "documents.id", key=True),
    Column("paragraph", Integer, primary_key=True),
    Column("annotator", Text, primary_key=True),
    *required(JSONB, "sentences"),
)
table(
    "parses",
    "What the view sentences shows. Tokens are parted by tabs, as arrays of them would take twice the room.",
    part_of("document", "annotations.document", key=True),
    Column("number", Integer, primary_key=True),
    *span(),
    *required(BigInteger, "fingerprint"),
    *required(Integer, "paragraph"),
    *required(Text, "text", "words", "lemmas", "tags", "dependencies", "entities"),
    *required(ARRAY(SmallInteger), "heads", "offsets"),  # a paragraph has at most 10,000 characters
    *required(ARRAY(Integer), "starts", "ends"),
    Index(None, "document", "paragraph"),
)
table(
    "mentions",
    "Spans that could fill a slot. A mention and a fact that share a match key spell the same value.",
    serial_id(),
    *required(Text, "document"),
    *required(Integer, "sentence", "first_token", "end_token"),
    *span(),
    *required(Text, "type", "text", "value"),
    *optional(ARRAY(Text), "match_keys"),
    *optional(Text, "unit"),
    ForeignKeyConstraint(["document", "sentence"], ["parses.document", "parses.number"], ondelete="CASCADE"),
    Index(None, "document", "sentence"),
)
table(
    "dates",
    "Date expressions and durations. A relative date names its anchor: the document's date, or an earlier expression.",
    *required(Text, "document"),
    *required(Integer, "sentence"),
    *span(),
    *required(Text, "text", "granularity", "anchor"),
    *optional(Date, "earliest", "latest"),
    *optional(Integer, "anchor_start_char", "anchor_end_char"),
    check("order", "earliest <= latest"),
    ForeignKeyConstraint(["document", "sentence"], ["parses.document", "parses.number"], ondelete="CASCADE"),
    Index(None, "document", "sentence"),
)
