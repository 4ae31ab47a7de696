"""Remember loaded files and the outcomes of commands."""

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
