"""Bring a database to the schema that this code expects."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import psycopg
from psycopg.rows import tuple_row

from kbp.db.bundled import MIGRATIONS
from kbp.db.connecting import connect
from kbp.db.connection import SCHEMA, Database
from kbp.errors import KbpError
from kbp.progress import log

if TYPE_CHECKING:
    from sqlalchemy import Connection


def revisions() -> list[str]:
    """Oldest first. Read from the file names, because importing Alembic would slow every command."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def upgrade(db: Database) -> None:
    """Create or upgrade the schema, in one transaction."""
    if stored_revision(db) == revisions()[-1]:
        return
    from alembic import command
    from alembic.config import Config
    from sqlalchemy.exc import DBAPIError

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        with db.sole_writer(), alchemy_transaction(db) as connection:
            # Even with IF NOT EXISTS, creating a schema needs a right that the owner of a ready-made one may lack.
            if not db.value(bool, "db/schema_exists", schema=SCHEMA):
                connection.exec_driver_sql(f"CREATE SCHEMA {SCHEMA}")
            connection.exec_driver_sql(f"SET LOCAL search_path = {SCHEMA}")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        if isinstance(error.orig, psycopg.OperationalError | psycopg.InternalError):
            raise error.orig from None
        raise KbpError(
            f"Could not set up the schema {SCHEMA}: {str(error.orig).splitlines()[0]}. "
            f"The role needs CREATE on the database, or an empty schema {SCHEMA} of its own."
        ) from None


@contextmanager
def alchemy_transaction(db: Database) -> Iterator["Connection"]:
    from sqlalchemy import NullPool, create_engine

    def session() -> psycopg.Connection[Any]:
        connection = connect(db.url)
        connection.autocommit, connection.row_factory = False, tuple_row
        connection.add_notice_handler(_pass_on)
        return connection

    engine = create_engine("postgresql+psycopg://", creator=session, poolclass=NullPool)
    with engine.begin() as connection:
        yield connection


def _pass_on(notice: psycopg.errors.Diagnostic) -> None:
    if notice.severity_nonlocalized == "WARNING":
        log.warning("%s", notice.message_primary)


def stored_revision(db: Database) -> str | None:
    try:
        revision = db.value(str, "db/revision")
    except psycopg.errors.UndefinedTable:
        return None
    if revision and revision not in revisions():
        raise KbpError(f"This database was made by a newer kbp (schema revision {revision}). Upgrade kbp to open it.")
    return revision
