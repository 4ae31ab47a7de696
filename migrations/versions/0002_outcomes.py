"""Remember what was loaded, read and answered, so that it need not be done again."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("sources", sa.Column("digest", sa.Text(), nullable=True))
    op.create_table(
        "outcomes",
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("inputs", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("request", name=op.f("outcomes_pkey")),
        comment="What came of a command, as JSON, so that repeating it does no work. Any row may be deleted.",
    )
    op.create_table(
        "read_events",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("inputs", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("read_events_run_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "event", name=op.f("read_events_pkey")),
        comment="The events of a fill, each with a fingerprint of its model and documents. A later fill reuses equal ones.",
    )
    op.create_index(op.f("read_events_inputs_idx"), "read_events", ["inputs"], unique=False)
