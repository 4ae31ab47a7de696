"""One connection, and the few ways in which kbp uses it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from typing import TypeVar

import psycopg
from psycopg import sql

from kbp.db.bundled import statement
from kbp.db.connecting import SCHEMA, connect, settings_of, with_search_path
from kbp.db.rows import rows_of
from kbp.errors import KbpError
from kbp.progress import listed, log

__all__ = ["SCHEMA", "Database"]

T = TypeVar("T")

_WRITER_LOCK = 0x6B6270


class Database:
    def __init__(self, url: str) -> None:
        self.reconnect(url)
        self._is_closed = False
        self._cursor_numbers = count()
        self._is_writer = False
        self._second: Database | None = None
        self.is_measuring = False  # see kbp.db.runs.measuring

    def close(self) -> None:
        self._is_closed = True
        self.connection.close()
        self._close_second()

    def committing(self) -> "Database":
        """A connection on which a statement is committed at once: this one or, in a transaction, a second."""
        if self.connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE:
            return self
        self._second = self._second or Database(self.url)
        return self._second

    def _close_second(self) -> None:
        if self._second:
            self._second.close()
            self._second = None

    def is_lost(self) -> bool:
        """Whether the server ended the session. Not in the middle of a writer's turn, which cannot be resumed."""
        return self.connection.closed and not self._is_closed and not self._is_writer

    def reconnect(self, url: str) -> None:
        self.url = with_search_path(url)
        self.connection = connect(self.url)

    def execute(self, name: str, /, **parameters: object) -> int:
        """Run `sql/<name>.sql` and return how many rows it touched."""
        return self.connection.execute(statement(name), parameters or None).rowcount

    def rows(self, kind: type[T], name: str, /, **parameters: object) -> list[T]:
        """The rows of `sql/<name>.sql`. The `kind` is a NamedTuple, a `tuple[...]` or `object`: see kbp.db.rows."""
        cursor = self.connection.cursor(row_factory=rows_of(kind, name))
        return cursor.execute(statement(name), parameters or None).fetchall()

    def row(self, kind: type[T], name: str, /, **parameters: object) -> T | None:
        return next(iter(self.rows(kind, name, **parameters)), None)

    def column(self, kind: type[T], name: str, /, **parameters: object) -> list[T]:
        """The first column of each row."""
        return [row[0] for row in self.connection.execute(statement(name), parameters or None).fetchall()]

    def value(self, kind: type[T], name: str, /, **parameters: object) -> T | None:
        return next(iter(self.column(kind, name, **parameters)), None)

    def stream(self, kind: type[T], name: str, /, **parameters: object) -> Iterator[T]:
        """Rows in batches, for results that may not fit in memory."""
        cursor_name = f"stream_{next(self._cursor_numbers)}"
        with self.connection.cursor(cursor_name, row_factory=rows_of(kind, name), withhold=True) as cursor:
            yield from cursor.execute(statement(name), parameters or None)

    def copy(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        command = sql.SQL("COPY {} ({}) FROM STDIN").format(
            sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, columns))
        )
        with self.connection.cursor().copy(command) as copy:
            for row in rows:
                copy.write_row(row)

    def analyze(self, *tables: str) -> None:
        """Refresh the planner's statistics now: the server may be stopped before autovacuum comes round."""
        self.connection.execute(sql.SQL("ANALYZE {}").format(sql.SQL(", ").join(map(sql.Identifier, tables))))

    def analyze_roughly(self, *tables: str) -> None:
        """From a tenth of the usual sample, for tables that a few runs fill."""
        with self.transaction():
            self.connection.execute("SET LOCAL default_statistics_target = 10")
            self.analyze(*tables)
            self.connection.execute("SET LOCAL default_statistics_target TO DEFAULT")

    def analyze_if_grown(self, *tables: str) -> None:
        """For the tables of the corpus, where sampling costs seconds and a few more rows change no plan."""
        if grown := self.column(str, "db/grown_tables", tables=list(tables)):
            self.analyze(*grown)

    def transaction(self, *, discard: bool = False) -> AbstractContextManager[object]:
        return self.connection.transaction(force_rollback=discard)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Several queries see one state of the database, whatever another command writes meanwhile. None can write."""
        with self.transaction():
            self.connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield

    def blockers(self) -> str | None:
        """Whose locks this process waits for. It asks on a connection of its own, so another thread may call it."""
        with suppress(KbpError, psycopg.Error), connect(self.url) as connection:
            application = {"application": settings_of(self.url)["application_name"]}
            if holders := connection.execute(statement("db/blockers"), application).fetchall():
                sessions = (f"session {holder.pid} ({holder.application_name or 'unnamed'})" for holder in holders)
                return f"a lock held by PostgreSQL's {listed(sessions)}"
        return None

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Commands that write take turns, so each sees the others' work whole. Readers never wait."""
        if self._is_writer:
            yield
            return
        if not self.value(bool, "db/try_lock", key=_WRITER_LOCK):
            log.info("Waiting for another kbp command on this database to finish")
            with self.transaction():
                # The turn of a command that is at work may rightly last for hours.
                self.connection.execute("SET LOCAL lock_timeout = 0")
                self.execute("db/lock", key=_WRITER_LOCK)
        self._is_writer = True
        try:
            yield
        finally:
            self._is_writer = False
            self._close_second()
            if self.connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE:
                self.execute("db/unlock", key=_WRITER_LOCK)
