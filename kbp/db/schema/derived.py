"""What runs derive: labels, models, predictions and answers."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    Identity,
    Index,
    Integer,
    Text,
    UniqueConstraint,
    func,
)
from sqlalchemy.dialects.postgresql import JSONB

from kbp.db.schema.columns import optional, part_of, probability, required, serial_id, span, table

table(
    "runs",
    "Each piece of labelling, training or filling, with its settings and seed. The highest recency is the latest.",
    serial_id(),
    *required(Text, "task", "step", "fingerprint"),
    *required(JSONB, "settings"),
    part_of("model_run", "runs.id", nullable=True),
    Column("recency", BigInteger, Identity(), nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    UniqueConstraint("task", "step", "fingerprint"),
)
table(
    "run_sources",
    "The sources that a run learned from. Unloading one removes the run.",
    part_of("run", "runs.id", key=True),
    part_of("source", "sources.id", key=True),
)
table(
    "event_documents",
    "The documents that a run took to be about each event, and why.",
    part_of("run", "runs.id", key=True),
    Column("event", Text, primary_key=True),
    part_of("document", "documents.id", key=True),
    *required(Text, "reason"),
    Index(None, "document"),
)
table(
    "labels",
    "Distant supervision: votes on mentions, each naming its rule. A null slot is a vote for NIL.",
    part_of("run", "runs.id"),
    *required(Text, "entity"),
    part_of("mention", "mentions.id"),
    *optional(Text, "slot"),
    *required(Text, "rule"),
    part_of("fact", "facts.id", nullable=True),
)
table(
    "models",
    "Trained models: all that is not a named weight.",
    part_of("run", "runs.id", key=True),
    *required(Text, "name"),
    *required(JSONB, "parameters"),
)
table(
    "weights",
    "What each feature counts towards each label, in each part of a model.",
    part_of("run", "models.run"),
    *required(Text, "part", "label", "feature"),
    *required(Double, "weight"),
)
table(
    "predictions",
    "A model's belief that a mention fills a slot. Spellings of one value share `value`.",
    part_of("run", "runs.id"),
    *required(Text, "entity"),
    part_of("mention", "mentions.id", nullable=True),
    *required(Text, "slot", "value"),
    *probability("probability"),
    *required(Boolean, "is_best"),
    *optional(Text, "inferred"),
)
table(
    "fills",
    "The values that a run gave as its answer.",
    serial_id(),
    part_of("run", "runs.id"),
    *required(Text, "event", "slot", "value"),
    *probability("confidence"),
    *optional(Text, "inferred"),
)
table(
    "evidence",
    "The text behind each fill, best first.",
    part_of("fill", "fills.id", key=True),
    Column("rank", Integer, primary_key=True),
    part_of("document", "documents.id"),
    *span(),
    *required(Text, "text", "sentence"),
)
