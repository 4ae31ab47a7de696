"""Back up and restore kbp's schema with PostgreSQL's own tools, also from one major version to another."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from kbp.db.connection import SCHEMA, Database, Row
from kbp.db.migrate import revisions, upgrade
from kbp.downloads import NEWEST_POSTGRES, postgres_programs
from kbp.errors import InputError, KbpError
from kbp.formats.files import check_output, draft_of
from kbp.progress import step

_FILE_SIGNATURE = b"PGDMP"


def backup(db: Database, path: Path) -> None:
    check_output(path)
    if path.is_file() and path.stat().st_size and not _is_archive(path):
        raise KbpError(f"{path} exists and is not a backup, so it is left alone. Choose another name.")
    target, environment = _connection(db)
    with step("Backing up"), draft_of(path, 0o600) as draft:
        command = [_program(db, "pg_dump"), target, "--format=custom", f"--schema={SCHEMA}", f"--file={draft}"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise KbpError(f"The backup failed, and {path} was not touched: {_first_line(done.stderr)}")


def restore(db: Database, path: Path, replace: bool) -> None:
    unpack = [_program(db, "pg_restore"), "--no-owner", "--no-privileges", f"--schema={SCHEMA}", "--file=-"]
    _check_revision(unpack, path)
    relations = db.rows("db/own_relations")
    if not replace and any(_holds_data(db, relation) for relation in relations):
        raise KbpError("This database is not empty. Restore into a new KBP_HOME, or pass --replace to discard it.")
    target, environment = _connection(db)
    run = [_program(db, "psql"), target, "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"]
    with step("Restoring"), TemporaryFile() as errors:
        psql = subprocess.Popen(run, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors, env=environment)
        assert psql.stdin
        with suppress(BrokenPipeError), psql, psql.stdin as script:  # psql has stopped, and says why
            script.writelines(_script(relations, unpack, path, errors))
        errors.seek(0)
        if psql.wait():
            raise KbpError(f"The restore failed, and nothing has changed: {_first_line(errors.read().decode())}")
    upgrade(db)
    db.analyze(
        *(
            relation.name
            for relation in db.rows("db/own_relations")
            if relation.name.isidentifier() and relation.kind == "TABLE"
        )
    )


def _script(relations: list[Row], unpack: list[str], path: Path, errors: IO[bytes]) -> Iterator[bytes]:
    """One transaction, which is committed only if the whole archive could be read."""
    yield b"BEGIN; SET client_min_messages = error;\n"
    yield from (f"DROP {relation.kind} IF EXISTS {relation.name} CASCADE;\n".encode() for relation in relations)
    with subprocess.Popen([*unpack, path.absolute()], stdout=subprocess.PIPE, stderr=errors) as archive:
        # Servers before 17 do not know this setting.
        yield from (line for line in archive.stdout or () if line != b"SET transaction_timeout = 0;\n")
    if archive.returncode:
        raise InputError(path, None, "the backup is damaged or cut short; nothing has changed")
    yield b"COMMIT;\n"


def _check_revision(unpack: list[str], path: Path) -> None:
    command = [*unpack, "--data-only", "--table=alembic_version", str(path.absolute())]
    listing = subprocess.run(command, capture_output=True, text=True).stdout if _is_archive(path) else ""
    revision = re.search(r"FROM stdin;\n(\w+)", listing)
    if not revision:
        raise InputError(path, None, "not a whole backup made by kbp db backup")
    if revision[1] not in revisions():
        raise InputError(path, None, f"made by a newer kbp (schema revision {revision[1]}); upgrade kbp to restore it")


def _is_archive(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_FILE_SIGNATURE)) == _FILE_SIGNATURE


def _holds_data(db: Database, relation: Row) -> bool:
    if relation.kind != "TABLE" or relation.name in ("alembic_version", "templates", "slots"):
        return False
    return db.connection.execute(f"SELECT FROM {relation.name} LIMIT 1".encode()).rowcount > 0


def _program(db: Database, name: str) -> str:
    return str(postgres_programs(max(NEWEST_POSTGRES, db.connection.info.server_version // 10_000)) / name)


def _connection(db: Database) -> tuple[str, dict[str, str]]:
    """The password goes by the environment, as other users can read a command line."""
    settings = {name: str(value) for name, value in conninfo_to_dict(db.url).items()}
    password = {"PGPASSWORD": settings.pop("password")} if "password" in settings else {}
    return f"--dbname={make_conninfo(**settings)}", {**os.environ, **password}


def _first_line(text: str) -> str:
    return (text.strip().splitlines() or ["no reason was given"])[0]
