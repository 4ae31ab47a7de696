"""Alembic runs this with the connection that `kbp.db.migrate.upgrade` hands it."""

from alembic import context

from kbp.db.connection import SCHEMA
from kbp.db.schema import metadata

context.configure(
    connection=context.config.attributes["connection"], target_metadata=metadata, version_table_schema=SCHEMA
)
with context.begin_transaction():
    context.run_migrations()
