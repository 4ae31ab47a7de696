"""What a user says of labels and facts, and what is kept to explain a run."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKeyConstraint,
    Index,
    Integer,
    Text,
    false,
    func,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSON, JSONB

from kbp.db.schema.columns import check, optional, part_of, probability, required, serial_id, span, table


def _verdict() -> list[Any]:
    """A sampled one answers what the queue drew at random. Of those not undone, the latest is in force."""
    judged_at = Column("judged_at", DateTime(timezone=True), nullable=False, server_default=func.now())
    return [
        serial_id(),
        *required(Boolean, "is_right", "is_sampled"),
        judged_at,
        *optional(DateTime(timezone=True), "undone_at"),
    ]


def _is_rival() -> Column[bool]:
    """True of what a correction rules out, and false of what a verdict names."""
    return Column("is_rival", Boolean, nullable=False, server_default=false())


# The user's own work refers to nothing that kbp loads or derives, so no rerun and no unload can cascade into it.
table(
    "verdicts",
    "Every verdict on whether a span has a label. For events the label is the slot and the filler is empty.",
    *_verdict(),
    *required(Text, "task", "document", "text_hash"),
    *span(),
    *required(Text, "entity", "slot", "filler", "label"),
    Index(None, "document", "start_char"),
)
table(
    "fact_verdicts",
    "Every verdict on whether a fact is true. With no task or identity, it is on all that bear its names.",
    *_verdict(),
    *required(Text, "entity", "slot", "filler"),
    Column("kind", Text, nullable=False, server_default="review"),  # a review is of something that a run gave
    check("kind", "kind IN ('review', 'correction')"),
    *optional(Text, "task"),
    *optional(JSONB, "entity_identity", "filler_identity"),  # an event's is its documents and keys
    # The rest is of corrections. One with an empty filler says that the slot has no value.
    # A review that finds a fact right keeps its unit, spells and citation too.
    Column("is_whole", Boolean, nullable=False, server_default=false()),  # every other value of the slot is wrong
    Column("rejections", ARRAY(BigInteger), nullable=False, server_default="{}"),  # the verdicts on what it replaced
    *optional(Text, "unit"),
    *optional(JSONB, "spells", "citation"),
    Index(None, "entity", "slot"),
)
table(
    "entity_verdicts",
    "Every merge, split and drop, with the mentions that its entities had then. They apply in order.",
    serial_id(),
    *required(Text, "kind"),
    check("kind", "kind IN ('merge', 'split', 'drop')"),
    *required(ARRAY(Text), "names"),
    *required(JSONB, "members", "parts"),
    Column("judged_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    *optional(DateTime(timezone=True), "undone_at"),
)
table(
    "rules",
    "The user's own voters: a SELECT or, with no statement, imported votes.",
    Column("task", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    *optional(Text, "statement"),
    *required(Text, "digest"),
)
table(
    "imported_votes",
    "Another tool's votes on spans. A null entity, slot or filler stands for any.",
    *required(Text, "task", "rule", "document", "text_hash"),
    *span(),
    *optional(Text, "entity", "slot", "filler"),
    *required(Text, "label"),
    ForeignKeyConstraint(["task", "rule"], ["rules.task", "rules.name"], ondelete="CASCADE"),
    Index(None, "task", "rule"),
)

table(
    "verdict_spellings",
    "The spellings that fills have given to the value of a verdict on an event.",
    part_of("verdict", "fact_verdicts.id", key=True),
    Column("value", Text, primary_key=True),
    _is_rival(),
)
table(
    "verdict_facts",
    "The facts, in each discovery that is kept, that a verdict on a relation is about.",
    part_of("verdict", "fact_verdicts.id", key=True),
    part_of("fact", "discovered_facts.id", key=True),
    _is_rival(),
    Index(None, "fact"),
)
table(
    "verdict_entities",
    "The entities, in each discovery that is kept, that a corrected relation is between.",
    part_of("verdict", "fact_verdicts.id", key=True),
    part_of("run", "runs.id", key=True),
    *optional(Text, "entity_id", "filler_id"),
)
table(
    "considered_values",
    "The likeliest values of each slot in a fill, whether they were given or not.",
    part_of("run", "runs.id", key=True),
    Column("event", Text, primary_key=True),
    Column("slot", Text, primary_key=True),
    Column("rank", Integer, primary_key=True),
    *required(Text, "value"),
    *probability("confidence"),
)
table(
    "score_terms",
    "What the view reasons shows, with the terms of one score in one row, each as [part, feature, weight].",
    part_of("run", "runs.id"),
    *required(Text, "entity", "slot", "value"),
    part_of("mention", "mentions.id", nullable=True),
    part_of("pair_mention", "pair_mentions.id", nullable=True),
    part_of("relation_mention", "relation_mentions.id", nullable=True),
    *required(JSON, "terms"),
    Index(None, "entity", "slot"),
)
table(
    "checked_values",
    "Values set against the truth: by cross-validation, or by a gold file. A null value is one missed.",
    part_of("run", "runs.id"),
    *required(Text, "event", "slot"),
    *optional(Text, "value"),
    *probability("confidence"),
    *required(Boolean, "is_right"),
)
