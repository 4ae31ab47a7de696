"""The first schema."""

from pathlib import Path

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "declared_relations",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("definition", postgresql.JSONB(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("declared_relations_pkey")),
        comment="Relations of the user's own, each as its TOML file defines it.",
    )
    op.create_table(
        "fact_verdicts",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("is_right", sa.Boolean(), nullable=False),
        sa.Column("is_sampled", sa.Boolean(), nullable=False),
        sa.Column("judged_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("fact_verdicts_pkey")),
        sa.UniqueConstraint("entity", "slot", "filler", name=op.f("fact_verdicts_entity_slot_filler_key")),
        comment="Whether an extracted fact is true. Sampled: drawn at random.",
    )
    op.create_table(
        "rules",
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("statement", sa.Text(), nullable=True),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("task", "name", name=op.f("rules_pkey")),
        comment="The user's own voters: a SELECT or, with no statement, imported votes.",
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("settings", postgresql.JSONB(), nullable=False),
        sa.Column("model_run", sa.BigInteger(), nullable=True),
        sa.Column("recency", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["model_run"], ["runs.id"], name=op.f("runs_model_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("runs_pkey")),
        sa.UniqueConstraint("task", "step", "fingerprint", name=op.f("runs_task_step_fingerprint_key")),
        comment="Each piece of labelling, training or filling, with its settings and seed. The highest recency is the latest.",
    )
    op.create_index(op.f("runs_model_run_idx"), "runs", ["model_run"], unique=False)
    op.create_table(
        "staged_facts",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.Column("t1", sa.Date(), nullable=True),
        sa.Column("t2", sa.Date(), nullable=True),
        sa.Column("t3", sa.Date(), nullable=True),
        sa.Column("t4", sa.Date(), nullable=True),
        comment="A dump's facts while it is being loaded, perhaps with ids for names. Otherwise empty.",
    )
    op.create_table(
        "staged_triples",
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("predicate", sa.Text(), nullable=False),
        sa.Column("object", sa.Text(), nullable=False),
        sa.Column("earliest", sa.Date(), nullable=True),
        sa.Column("latest", sa.Date(), nullable=True),
        comment="A dump's triples while it is being loaded. Otherwise empty.",
    )
    op.create_index(
        op.f("staged_triples_subject_idx"), "staged_triples", ["subject"], unique=False, postgresql_using="hash"
    )
    op.create_table(
        "templates",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("templates_pkey")),
        comment="Kinds of event, each with the TOML that defines it.",
    )
    op.create_table(
        "verdicts",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("is_right", sa.Boolean(), nullable=False),
        sa.Column("is_sampled", sa.Boolean(), nullable=False),
        sa.Column("judged_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("text_hash", sa.Text(), nullable=False),
        sa.Column("start_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.CheckConstraint("0 <= start_char AND start_char < end_char", name=op.f("verdicts_span")),
        sa.PrimaryKeyConstraint("id", name=op.f("verdicts_pkey")),
        sa.UniqueConstraint(
            "document",
            "text_hash",
            "start_char",
            "end_char",
            "slot",
            "task",
            "entity",
            "filler",
            "label",
            name="verdicts_key",
        ),
        comment="Whether a span has a label. For events the label is the slot and the filler is empty. Sampled: drawn at random.",
    )
    op.create_table(
        "checked_values",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=True),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("is_right", sa.Boolean(), nullable=False),
        sa.CheckConstraint("confidence BETWEEN 0 AND 1", name=op.f("checked_values_confidence")),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("checked_values_run_fkey"), ondelete="CASCADE"),
        comment="Values set against the truth: by cross-validation, or by a gold file. A null value is one missed.",
    )
    op.create_index(op.f("checked_values_run_idx"), "checked_values", ["run"], unique=False)
    op.create_table(
        "considered_values",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.CheckConstraint("confidence BETWEEN 0 AND 1", name=op.f("considered_values_confidence")),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("considered_values_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "event", "slot", "rank", name=op.f("considered_values_pkey")),
        comment="The likeliest values of each slot in a fill, whether they were given or not.",
    )
    op.create_table(
        "entities",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("aliases", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("known_as", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("outside_ids", postgresql.JSONB(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("entities_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "id", name=op.f("entities_pkey")),
        comment="The people, organisations and places of a discovery run. The id is an outside one, or begins with NIL.",
    )
    op.create_table(
        "fills",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("inferred", sa.Text(), nullable=True),
        sa.CheckConstraint("confidence BETWEEN 0 AND 1", name=op.f("fills_confidence")),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("fills_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("fills_pkey")),
        comment="The values that a run gave as its answer.",
    )
    op.create_index(op.f("fills_run_idx"), "fills", ["run"], unique=False)
    op.create_table(
        "imported_votes",
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("text_hash", sa.Text(), nullable=False),
        sa.Column("start_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=True),
        sa.Column("slot", sa.Text(), nullable=True),
        sa.Column("filler", sa.Text(), nullable=True),
        sa.Column("label", sa.Text(), nullable=False),
        sa.CheckConstraint("0 <= start_char AND start_char < end_char", name=op.f("imported_votes_span")),
        sa.ForeignKeyConstraint(
            ["task", "rule"],
            ["rules.task", "rules.name"],
            name=op.f("imported_votes_task_rule_fkey"),
            ondelete="CASCADE",
        ),
        comment="Another tool's votes on spans. A null entity, slot or filler stands for any.",
    )
    op.create_index(op.f("imported_votes_task_rule_idx"), "imported_votes", ["task", "rule"], unique=False)
    op.create_table(
        "models",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("parameters", postgresql.JSONB(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("models_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", name=op.f("models_pkey")),
        comment="Trained models: all that is not a named weight.",
    )
    op.create_table(
        "slots",
        sa.Column("template", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("many", sa.Boolean(), nullable=False),
        sa.Column("mention_types", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(["template"], ["templates.name"], name=op.f("slots_template_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("template", "name", name=op.f("slots_pkey")),
        comment="The slots of each template.",
    )
    op.create_table(
        "sources",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("template", sa.Text(), nullable=True),
        sa.Column("loaded_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(
            ["template"], ["templates.name"], name=op.f("sources_template_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("sources_pkey")),
        sa.UniqueConstraint(
            "path", "kind", "template", name=op.f("sources_path_kind_template_key"), postgresql_nulls_not_distinct=True
        ),
        comment="Loaded files and folders.",
    )
    op.create_index(op.f("sources_template_idx"), "sources", ["template"], unique=False)
    op.create_table(
        "tuples",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.Column("spell", sa.Integer(), nullable=False),
        sa.Column("t1", sa.Date(), nullable=True),
        sa.Column("t2", sa.Date(), nullable=True),
        sa.Column("t3", sa.Date(), nullable=True),
        sa.Column("t4", sa.Date(), nullable=True),
        sa.CheckConstraint("t1 <= t2 AND t3 <= t4 AND t1 <= t4", name=op.f("tuples_valid_tuple")),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("tuples_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("tuples_pkey")),
        comment="When a relation held. Spell 0 is the TAC tuple; 1, 2, ... are the separate spells that it is made of.",
    )
    op.create_index(op.f("tuples_run_idx"), "tuples", ["run"], unique=False)
    op.create_table(
        "aliases",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("scheme", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["source"], ["sources.id"], name=op.f("aliases_source_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entity", "scheme", "kind", "name", "source", name=op.f("aliases_pkey")),
        comment="The names and outside ids of entities, from dumps. An entity is its id in a scheme, such as wikidata and Q42.",
    )
    op.create_index(op.f("aliases_key_idx"), "aliases", ["key"], unique=False)
    op.create_index(
        op.f("aliases_name_idx"), "aliases", ["name"], unique=False, postgresql_where=sa.text("kind = 'redirect'")
    )
    op.create_index(op.f("aliases_source_idx"), "aliases", ["source"], unique=False)
    op.create_table(
        "discovered_facts",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("entity_id", sa.Text(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.Column("filler_id", sa.Text(), nullable=True),
        sa.Column("spell", sa.Integer(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("t1", sa.Date(), nullable=True),
        sa.Column("t2", sa.Date(), nullable=True),
        sa.Column("t3", sa.Date(), nullable=True),
        sa.Column("t4", sa.Date(), nullable=True),
        sa.Column("dating", postgresql.JSONB(), nullable=False),
        sa.Column("dating_inputs", sa.Text(), nullable=False),
        sa.CheckConstraint("confidence BETWEEN 0 AND 1", name=op.f("discovered_facts_confidence")),
        sa.CheckConstraint("t1 <= t2 AND t3 <= t4 AND t1 <= t4", name=op.f("discovered_facts_valid_tuple")),
        sa.ForeignKeyConstraint(
            ["run", "entity_id"],
            ["entities.run", "entities.id"],
            name=op.f("discovered_facts_run_entity_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["run", "filler_id"],
            ["entities.run", "entities.id"],
            name=op.f("discovered_facts_run_filler_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("discovered_facts_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("discovered_facts_pkey")),
        sa.UniqueConstraint(
            "run",
            "entity_id",
            "slot",
            "filler_id",
            "filler",
            "spell",
            name=op.f("discovered_facts_run_entity_id_slot_filler_id_filler_spell_key"),
            postgresql_nulls_not_distinct=True,
        ),
        comment="The facts of a discovery run, a row a spell. A title has no filler_id. Dating holds each bound's evidence.",
    )
    op.create_index(op.f("discovered_facts_run_filler_id_idx"), "discovered_facts", ["run", "filler_id"], unique=False)
    op.create_index(op.f("discovered_facts_run_idx"), "discovered_facts", ["run"], unique=False)
    op.create_table(
        "documents",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("serial", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("date_start_char", sa.Integer(), nullable=True),
        sa.Column("date_end_char", sa.Integer(), nullable=True),
        sa.Column("raw", sa.Text(), nullable=False),
        sa.Column("tagged", sa.Boolean(), nullable=False),
        sa.Column("extra", postgresql.JSONB(), nullable=False),
        sa.Column("text_hash", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["source"], ["sources.id"], name=op.f("documents_source_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("documents_pkey")),
        comment="Loaded text. Every offset counts characters of raw from 0, end exclusive.",
    )
    op.create_index(op.f("documents_serial_idx"), "documents", ["serial"], unique=False)
    op.create_index(op.f("documents_source_idx"), "documents", ["source"], unique=False)
    op.create_table(
        "links",
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["source"], ["sources.id"], name=op.f("links_source_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("source", "event", "document", name=op.f("links_pkey")),
        comment="Which document is about which event. Neither has to be loaded yet.",
    )
    op.create_index(op.f("links_document_idx"), "links", ["document"], unique=False)
    op.create_index(op.f("links_event_idx"), "links", ["event"], unique=False)
    op.create_table(
        "records",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("content", postgresql.JSONB(), nullable=False),
        sa.Column("is_current", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["source"], ["sources.id"], name=op.f("records_source_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("records_pkey")),
        sa.UniqueConstraint("task", "name", "source", name=op.f("records_task_name_source_key")),
        comment="Known events and relations as each source gave them. Of records with one name, the last loaded is current.",
    )
    op.create_index(op.f("records_source_idx"), "records", ["source"], unique=False)
    op.create_table(
        "run_sources",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("run_sources_run_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["source"], ["sources.id"], name=op.f("run_sources_source_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "source", name=op.f("run_sources_pkey")),
        comment="The sources that a run learned from. Unloading one removes the run.",
    )
    op.create_table(
        "superseded_documents",
        sa.Column("position", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("date_start_char", sa.Integer(), nullable=True),
        sa.Column("date_end_char", sa.Integer(), nullable=True),
        sa.Column("raw", sa.Text(), nullable=False),
        sa.Column("tagged", sa.Boolean(), nullable=False),
        sa.Column("extra", postgresql.JSONB(), nullable=False),
        sa.Column("text_hash", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["source"], ["sources.id"], name=op.f("superseded_documents_source_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("position", name=op.f("superseded_documents_pkey")),
        comment="Documents that a later source replaced. Unloading that source brings them back.",
    )
    op.create_index(op.f("superseded_documents_id_idx"), "superseded_documents", ["id"], unique=False)
    op.create_index(op.f("superseded_documents_source_idx"), "superseded_documents", ["source"], unique=False)
    op.create_table(
        "weights",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("feature", sa.Text(), nullable=False),
        sa.Column("weight", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["models.run"], name=op.f("weights_run_fkey"), ondelete="CASCADE"),
        comment="What each feature counts towards each label, in each part of a model.",
    )
    op.create_index(op.f("weights_run_idx"), "weights", ["run"], unique=False)
    op.create_table(
        "written_rows",
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("delimiter", sa.Text(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=True),
        sa.Column("columns", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("headings", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("cells", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(["source"], ["sources.id"], name=op.f("written_rows_source_fkey"), ondelete="CASCADE"),
        comment="The rows of event tables as they were written, so that a table can be given back. The digest is its record's.",
    )
    op.create_index(op.f("written_rows_source_idx"), "written_rows", ["source"], unique=False)
    op.create_table(
        "annotations",
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("annotator", sa.Text(), nullable=False),
        sa.Column("serial", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.ForeignKeyConstraint(
            ["document"], ["documents.id"], name=op.f("annotations_document_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document", name=op.f("annotations_pkey")),
        comment="Which documents have been parsed, and by which annotator.",
    )
    op.create_table(
        "bounds",
        sa.Column("tuple", sa.BigInteger(), nullable=False),
        sa.Column("bound", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("sentence", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("entity_offsets", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("filler_offsets", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("justification_offsets", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("time_offsets", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.CheckConstraint("bound BETWEEN 1 AND 4", name=op.f("bounds_bound")),
        sa.CheckConstraint("confidence BETWEEN 0 AND 1", name=op.f("bounds_confidence")),
        sa.ForeignKeyConstraint(["document"], ["documents.id"], name=op.f("bounds_document_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["tuple"], ["tuples.id"], name=op.f("bounds_tuple_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("tuple", "bound", name=op.f("bounds_pkey")),
        comment="The evidence for each closed bound of a tuple. Offsets are lists of [start, end] in the document.",
    )
    op.create_index(op.f("bounds_document_idx"), "bounds", ["document"], unique=False)
    op.create_table(
        "chunks",
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("words", postgresql.TSVECTOR(), nullable=False),
        sa.ForeignKeyConstraint(["document"], ["documents.id"], name=op.f("chunks_document_fkey"), ondelete="CASCADE"),
        comment="The full-text index: the normalised words of overlapping stretches of each document.",
    )
    op.create_index(op.f("chunks_document_idx"), "chunks", ["document"], unique=False)
    op.create_index(op.f("chunks_words_idx"), "chunks", ["words"], unique=False, postgresql_using="gin")
    op.create_table(
        "event_documents",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document"], ["documents.id"], name=op.f("event_documents_document_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("event_documents_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "event", "document", name=op.f("event_documents_pkey")),
        comment="The documents that a run took to be about each event, and why.",
    )
    op.create_index(op.f("event_documents_document_idx"), "event_documents", ["document"], unique=False)
    op.create_table(
        "evidence",
        sa.Column("fill", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("start_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("sentence", sa.Text(), nullable=False),
        sa.CheckConstraint("0 <= start_char AND start_char < end_char", name=op.f("evidence_span")),
        sa.ForeignKeyConstraint(
            ["document"], ["documents.id"], name=op.f("evidence_document_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["fill"], ["fills.id"], name=op.f("evidence_fill_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("fill", "rank", name=op.f("evidence_pkey")),
        comment="The text behind each fill, best first.",
    )
    op.create_index(op.f("evidence_document_idx"), "evidence", ["document"], unique=False)
    op.create_table(
        "facts",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("record", sa.BigInteger(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.Column("spellings", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("match_keys", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("t1", sa.Date(), nullable=True),
        sa.Column("t2", sa.Date(), nullable=True),
        sa.Column("t3", sa.Date(), nullable=True),
        sa.Column("t4", sa.Date(), nullable=True),
        sa.CheckConstraint("t1 <= t2 AND t3 <= t4 AND t1 <= t4", name=op.f("facts_valid_tuple")),
        sa.ForeignKeyConstraint(["record"], ["records.id"], name=op.f("facts_record_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("facts_pkey")),
        comment="The values of the current records, one a row. Nothing extracted is ever written here.",
    )
    op.create_index(op.f("facts_record_idx"), "facts", ["record"], unique=False)
    op.create_index(op.f("facts_task_entity_idx"), "facts", ["task", "entity"], unique=False)
    op.create_table(
        "key_checks",
        sa.Column("pattern", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("found", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document"], ["documents.id"], name=op.f("key_checks_document_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pattern", "key", "document", name=op.f("key_checks_pkey")),
        comment="Whether a document that the index proposed for an event's key does give it, under one key pattern.",
    )
    op.create_index(op.f("key_checks_document_idx"), "key_checks", ["document"], unique=False)
    op.create_table(
        "pair_mentions",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("start_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("earliest", sa.Date(), nullable=True),
        sa.Column("latest", sa.Date(), nullable=True),
        sa.Column("is_story_date", sa.Boolean(), nullable=False),
        sa.Column("sentence", sa.Text(), nullable=False),
        sa.CheckConstraint("0 <= start_char AND start_char < end_char", name=op.f("pair_mentions_span")),
        sa.ForeignKeyConstraint(
            ["document"], ["documents.id"], name=op.f("pair_mentions_document_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("pair_mentions_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pair_mentions_pkey")),
        sa.UniqueConstraint("run", "number", name=op.f("pair_mentions_run_number_key")),
        comment="(entity, filler, date) mentions: dates that could bound a relation. The span is the date expression's.",
    )
    op.create_index(op.f("pair_mentions_document_idx"), "pair_mentions", ["document"], unique=False)
    op.create_index(op.f("pair_mentions_run_idx"), "pair_mentions", ["run"], unique=False)
    op.create_table(
        "passages",
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("paragraph", sa.Integer(), nullable=False),
        sa.Column("annotator", sa.Text(), nullable=False),
        sa.Column("sentences", postgresql.JSONB(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document"], ["documents.id"], name=op.f("passages_document_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document", "paragraph", "annotator", name=op.f("passages_pkey")),
        comment="Single parsed paragraphs of documents that a job did not need whole.",
    )
    op.create_table(
        "read_documents",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document"], ["documents.id"], name=op.f("read_documents_document_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("read_documents_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "document", name=op.f("read_documents_pkey")),
        comment="The documents that a model has read for relations. A replaced document loses its row, and is read again.",
    )
    op.create_index(op.f("read_documents_document_idx"), "read_documents", ["document"], unique=False)
    op.create_table(
        "relation_mentions",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("start_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("sentence", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.BigInteger(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.Column("entity_start", sa.Integer(), nullable=False),
        sa.Column("entity_end", sa.Integer(), nullable=False),
        sa.Column("filler_start", sa.Integer(), nullable=False),
        sa.Column("filler_end", sa.Integer(), nullable=False),
        sa.Column("entity_referent", postgresql.JSONB(), nullable=False),
        sa.Column("filler_referent", postgresql.JSONB(), nullable=False),
        sa.Column("entity_keys", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("filler_keys", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("rules", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("features", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("prior", sa.Double(), nullable=False),
        sa.Column("probability", sa.Double(), nullable=True),
        sa.CheckConstraint("0 <= start_char AND start_char < end_char", name=op.f("relation_mentions_span")),
        sa.CheckConstraint("prior BETWEEN 0 AND 1", name=op.f("relation_mentions_prior")),
        sa.CheckConstraint("probability BETWEEN 0 AND 1", name=op.f("relation_mentions_probability")),
        sa.ForeignKeyConstraint(
            ["document"], ["documents.id"], name=op.f("relation_mentions_document_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("relation_mentions_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("relation_mentions_pkey")),
        comment="Two mentions in one sentence that could fill a slot, with the cue rules' votes. The span is the sentence's.",
    )
    op.create_index(op.f("relation_mentions_document_idx"), "relation_mentions", ["document"], unique=False)
    op.create_index(op.f("relation_mentions_run_idx"), "relation_mentions", ["run"], unique=False)
    op.create_table(
        "discovered_evidence",
        sa.Column("fact", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("mention", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["fact"], ["discovered_facts.id"], name=op.f("discovered_evidence_fact_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["mention"], ["relation_mentions.id"], name=op.f("discovered_evidence_mention_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("fact", "rank", name=op.f("discovered_evidence_pkey")),
        comment="The sentences behind each discovered fact, best first.",
    )
    op.create_index(op.f("discovered_evidence_mention_idx"), "discovered_evidence", ["mention"], unique=False)
    op.create_table(
        "sentences",
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("start_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.BigInteger(), nullable=False),
        sa.Column("paragraph", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("words", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("lemmas", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("tags", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("dependencies", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("entities", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("heads", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("offsets", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("starts", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("ends", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.CheckConstraint("0 <= start_char AND start_char < end_char", name=op.f("sentences_span")),
        sa.ForeignKeyConstraint(
            ["document"], ["annotations.document"], name=op.f("sentences_document_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document", "number", name=op.f("sentences_pkey")),
        comment="Parsed sentences, with one array entry a token. Reprints of a sentence share a fingerprint.",
    )
    op.create_table(
        "dates",
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("sentence", sa.Integer(), nullable=False),
        sa.Column("start_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("granularity", sa.Text(), nullable=False),
        sa.Column("anchor", sa.Text(), nullable=False),
        sa.Column("earliest", sa.Date(), nullable=True),
        sa.Column("latest", sa.Date(), nullable=True),
        sa.Column("anchor_start_char", sa.Integer(), nullable=True),
        sa.Column("anchor_end_char", sa.Integer(), nullable=True),
        sa.CheckConstraint("0 <= start_char AND start_char < end_char", name=op.f("dates_span")),
        sa.CheckConstraint("earliest <= latest", name=op.f("dates_order")),
        sa.ForeignKeyConstraint(
            ["document", "sentence"],
            ["sentences.document", "sentences.number"],
            name=op.f("dates_document_sentence_fkey"),
            ondelete="CASCADE",
        ),
        comment="Date expressions and durations. A relative date names its anchor: the document's date, or an earlier expression.",
    )
    op.create_index(op.f("dates_document_sentence_idx"), "dates", ["document", "sentence"], unique=False)
    op.create_table(
        "mentions",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("sentence", sa.Integer(), nullable=False),
        sa.Column("first_token", sa.Integer(), nullable=False),
        sa.Column("end_token", sa.Integer(), nullable=False),
        sa.Column("start_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("match_keys", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.CheckConstraint("0 <= start_char AND start_char < end_char", name=op.f("mentions_span")),
        sa.ForeignKeyConstraint(
            ["document", "sentence"],
            ["sentences.document", "sentences.number"],
            name=op.f("mentions_document_sentence_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("mentions_pkey")),
        comment="Spans that could fill a slot. A mention and a fact that share a match key spell the same value.",
    )
    op.create_index(op.f("mentions_document_sentence_idx"), "mentions", ["document", "sentence"], unique=False)
    op.create_table(
        "labels",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("mention", sa.BigInteger(), nullable=True),
        sa.Column("pair_mention", sa.BigInteger(), nullable=True),
        sa.Column("relation_mention", sa.BigInteger(), nullable=True),
        sa.Column("slot", sa.Text(), nullable=True),
        sa.Column("label", sa.Text(), nullable=True),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("fact", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["fact"], ["facts.id"], name=op.f("labels_fact_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["mention"], ["mentions.id"], name=op.f("labels_mention_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["pair_mention"], ["pair_mentions.id"], name=op.f("labels_pair_mention_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["relation_mention"],
            ["relation_mentions.id"],
            name=op.f("labels_relation_mention_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("labels_run_fkey"), ondelete="CASCADE"),
        comment="Votes on mentions, each naming its rule. For events a null slot is NIL; for dates the vote is in label.",
    )
    op.create_index(op.f("labels_fact_idx"), "labels", ["fact"], unique=False)
    op.create_index(op.f("labels_mention_idx"), "labels", ["mention"], unique=False)
    op.create_index(op.f("labels_pair_mention_idx"), "labels", ["pair_mention"], unique=False)
    op.create_index(op.f("labels_relation_mention_idx"), "labels", ["relation_mention"], unique=False)
    op.create_index(op.f("labels_run_idx"), "labels", ["run"], unique=False)
    op.create_table(
        "predictions",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("mention", sa.BigInteger(), nullable=True),
        sa.Column("pair_mention", sa.BigInteger(), nullable=True),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("probability", sa.Double(), nullable=False),
        sa.Column("is_best", sa.Boolean(), nullable=False),
        sa.Column("inferred", sa.Text(), nullable=True),
        sa.CheckConstraint("probability BETWEEN 0 AND 1", name=op.f("predictions_probability")),
        sa.ForeignKeyConstraint(
            ["mention"], ["mentions.id"], name=op.f("predictions_mention_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["pair_mention"], ["pair_mentions.id"], name=op.f("predictions_pair_mention_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("predictions_run_fkey"), ondelete="CASCADE"),
        comment="A model's belief that a mention fills a slot. Spellings of one value share value; for a date it is the label.",
    )
    op.create_index(op.f("predictions_mention_idx"), "predictions", ["mention"], unique=False)
    op.create_index(op.f("predictions_pair_mention_idx"), "predictions", ["pair_mention"], unique=False)
    op.create_index(op.f("predictions_run_idx"), "predictions", ["run"], unique=False)
    op.create_table(
        "reasons",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("mention", sa.BigInteger(), nullable=True),
        sa.Column("pair_mention", sa.BigInteger(), nullable=True),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("feature", sa.Text(), nullable=False),
        sa.Column("weight", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["mention"], ["mentions.id"], name=op.f("reasons_mention_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["pair_mention"], ["pair_mentions.id"], name=op.f("reasons_pair_mention_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("reasons_run_fkey"), ondelete="CASCADE"),
        comment="The features that weighed most in a fill's main predictions. A weight is what it added to the label's score.",
    )
    op.create_index(op.f("reasons_entity_slot_idx"), "reasons", ["entity", "slot"], unique=False)
    op.create_index(op.f("reasons_mention_idx"), "reasons", ["mention"], unique=False)
    op.create_index(op.f("reasons_pair_mention_idx"), "reasons", ["pair_mention"], unique=False)
    op.create_index(op.f("reasons_run_idx"), "reasons", ["run"], unique=False)
    for script in sorted(Path(__file__).parent.glob("0001_*.sql")):
        op.get_bind().exec_driver_sql(script.read_text(encoding="utf-8").replace("%", "%%"))
