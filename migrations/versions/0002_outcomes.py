"""Remember what was loaded, read and answered, so that it need not be done again."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("sources", sa.Column("digest", sa.Text(), nullable=True))
    op.create_table(
        "outcomes",
        sa.Column("command", sa.Text(), nullable=False),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("inputs", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("command", "request", name=op.f("outcomes_pkey")),
        comment="What came of a command, as JSON, so that repeating it does no work. Any row may be deleted.",
    )
    op.create_table(
        "answered_queries",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("inputs", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("answered_queries_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "inputs", name=op.f("answered_queries_pkey")),
        comment="A fingerprint of the model and documents behind each answer of a fill, by which later fills reuse it.",
    )
    op.create_index(op.f("answered_queries_inputs_idx"), "answered_queries", ["inputs"], unique=False)
