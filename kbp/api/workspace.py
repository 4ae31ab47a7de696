"""Opening the database, and the verbs that belong to no one job."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kbp.api.arguments import Data, File, path, readable, to_load
from kbp.db.connection import Database
from kbp.db.failures import database_failures
from kbp.db.migrate import stored_revision, upgrade
from kbp.db.query import Result, run_query
from kbp.db.runs import measuring
from kbp.errors import KbpError, NoWorkspaceError
from kbp.formats.encoding import taking_encoding
from kbp.knowledge.relation_table import refresh_relations
from kbp.progress import counted, log
from kbp.waiting import announcing
from kbp.workers import seldom_collecting, spreading

if TYPE_CHECKING:
    from kbp.api.status import Status
    from kbp.api.unloading import Unloaded
    from kbp.db.server import PrivateServer
    from kbp.db.sources import LoadCounts


def private_server(home: File | None = None, url: str | None = None) -> "PrivateServer | None":
    """The server that these arguments and the environment ask for; None if it is the user's own."""
    if url or (home is None and os.environ.get("KBP_DATABASE_URL")):
        return None
    if os.name != "posix":
        raise KbpError("The private server needs Linux or macOS. Use WSL, or set KBP_DATABASE_URL.")
    from kbp.db.server import PrivateServer

    return PrivateServer(Path(home or os.environ.get("KBP_HOME") or ".kbp"))


def resolve_again(db: Database, *, sources_changed: bool = False) -> None:
    """After facts, documents, discoveries or verdicts on entities have come or gone."""
    from kbp.relations.loaded_names import name_loaded

    name_loaded(db, sources_changed=sources_changed)
    if not db.value(bool, "entities/only_loaded"):
        from kbp.relations.discovery import regather
        from kbp.tsf.dating import ModelDater

        with db.transaction():
            regather(db, ModelDater(db))


class Workspace:
    def __init__(
        self,
        home: File | None = None,
        *,
        url: str | None = None,
        create: bool = True,
        workers: int | None = None,
        cluster: str | None = None,
    ) -> None:
        """Open the workspace. A private server is started if need be."""
        self._workers, self._cluster = workers, cluster
        self.server = private_server(home, url)
        self._overrules_home = not (self.server or url) and bool(os.environ.get("KBP_HOME"))
        if self.server and not create and not self.server.folder.exists():
            raise NoWorkspaceError(self.server.folder.parent)
        with database_failures(), ExitStack() as opened:
            if self.server:
                opened.callback(self.server.release)
                self.server.acquire()
            self._db = Database(self.server.url() if self.server else url or os.environ["KBP_DATABASE_URL"])
            opened.callback(self._db.close)
            with self._connected() as db:
                if not create and stored_revision(db) is None:
                    raise NoWorkspaceError(self.server.folder.parent if self.server else None)
                upgrade(db)
                refresh_relations(db)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. A private server stops unless something else is using it."""
        self._opened.close()

    @property
    def url(self) -> str:
        """For psql, pandas or SQLAlchemy, while this object is open."""
        return self._db.url

    @taking_encoding
    def load_documents(
        self,
        *data: Data,
        renames: Mapping[str, str] | None = None,
        skip_bad: bool = False,
        encoding: str | None = None,
        name: str | None = None,
    ) -> "LoadCounts":
        """Load text: files, folders, DataFrames with a column `text`, lists of dictionaries, or lists of strings.

        A load is all or nothing, unless `skip_bad`. `renames` reads columns under other names, as in {"body": "text"}.
        A DataFrame or list with a `name` is one source however it is edited, as a file is under its path.
        """
        from kbp.corpus.loading import load_documents

        sources = to_load(data, name)
        with self._writing() as db:
            return load_documents(db, sources, renames or {}, skip_bad)

    @taking_encoding
    def load_facts(
        self,
        *data: Data,
        renames: Mapping[str, str] | None = None,
        skip_bad: bool = False,
        fields: File | None = None,
        encoding: str | None = None,
        name: str | None = None,
    ) -> "LoadCounts":
        """Load known relations from dumps, or tables with `entity`, `slot`, `filler` and optionally `start` and `end`.

        `fields` is a TOML file of more infobox fields. The other arguments are those of `load_documents`.
        """
        from kbp.knowledge.facts import load_facts

        sources = to_load(data, name)
        with self._writing() as db:
            counts = load_facts(db, sources, renames or {}, skip_bad, path(fields) if fields else None)
            resolve_again(db, sources_changed=True)
            return counts

    def unload(self, source: Data) -> "Unloaded":
        """Take out the rows of a file or a frame, and what came of them. What they had replaced comes back."""
        from kbp.api.unloading import unload

        given = readable(source)
        with self._writing() as db:
            return unload(db, given)

    def annotate(self, workers: int | None = None, *, cluster: str | None = None, phrases: bool = False) -> int:
        """Annotate every document that lacks it, and return how many did. Other verbs annotate what they need.

        With `phrases`, it also stores noun phrases and match keys, which double the size of the database.
        """
        from kbp.corpus.annotation import annotate

        with self._writing() as db, spreading(workers, cluster):
            return annotate(db, phrases=phrases)

    def backup(self, file: File) -> None:
        """Write everything to one file, as it stands at one moment."""
        from kbp.db.backup import backup

        with self._output(path(file), is_copy=True, is_backup=True), self._reading() as db:
            backup(db, path(file))

    def restore(self, file: File, *, replace: bool = False) -> None:
        """Read a backup, whole or not at all. The database must be empty, unless `replace`."""
        from kbp.db.backup import is_empty, restore

        if replace and self._overrules_home:
            raise KbpError(
                "KBP_HOME and KBP_DATABASE_URL are both set, so it is not clear which database to discard. Unset one."
            )
        place = f"The workspace {self.server.folder.parent}" if self.server else "The database on your own server"
        with self._writing() as db:
            if not (replace or is_empty(db)):
                raise KbpError(f"{place} is not empty. Restore into a new one, or pass --replace to discard it.")
            restore(db, path(file))
            refresh_relations(db)

    def status(self) -> "Status":
        """What is loaded, annotated and trained."""
        from kbp.api.status import status

        with self._reading() as db:
            return status(db)

    def sql(
        self, query: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None, *, write: bool = False
    ) -> Result:
        """Run one statement, read-only unless `write`. Parameters are psycopg's: %s or %(name)s.

        The result is a list of tuples that also has `columns` and `to_pandas()`.
        """
        with self._connected() as db:
            if write:
                db.execute("outcomes/clear")
            result = run_query(db, query, parameters, write)
            if re.search("(?i)(?<!relation_)mentions|sentences|dates", query):
                documents, annotated = db.rows(tuple[int, int], "corpus/coverage")[0]
                if annotated < documents:
                    log.warning(
                        "Mentions cover %s of %s documents; kbp annotate does the rest.",
                        *(f"{annotated:,}", f"{documents:,}"),
                    )
                if re.search("(?i)phrase|match_keys", query) and (
                    bare := db.value(int, "corpus/count_without_phrases")
                ):
                    log.warning(
                        "Noun phrases and match keys are missing from %s; kbp annotate --phrases adds them.",
                        counted(bare, "annotated document"),
                    )
            return result

    @contextmanager
    def _output(
        self, out: File | None, *inputs: object, is_copy: bool = False, is_backup: bool = False
    ) -> Iterator[None]:
        """Around all the work that ends in writing `out`. Of the `inputs`, those that are files count."""
        if not out:
            yield
            return
        from kbp.api.outputs import guarded_output

        files = [path(file) for file in inputs if isinstance(file, str | os.PathLike)]
        with self._connected() as db, guarded_output(db, path(out), files, is_copy=is_copy, is_backup=is_backup):
            yield

    @contextmanager
    def _connected(self) -> Iterator[Database]:
        """For what must not wait its turn, such as a verdict. Other verbs read, measure or write, as below."""
        with database_failures(), announcing(self._db.blockers), spreading(self._workers, self._cluster):
            if self._db.is_lost():  # in an earlier call, which said so
                if self.server:
                    self.server.acquire()
                self._db.reconnect(self.server.url() if self.server else self._db.url)
            yield self._db

    @contextmanager
    def _reading(self) -> Iterator[Database]:
        """The server itself refuses any write."""
        with self._connected() as db, db.snapshot():
            yield db

    @contextmanager
    def _measuring(self) -> Iterator[Database]:
        """Annotation, labels and trials may be stored, but no run can be published."""
        with self._writing() as db, measuring(db):
            yield db

    @contextmanager
    def _writing(self) -> Iterator[Database]:
        with self._connected() as db, db.sole_writer(), seldom_collecting():
            yield db
