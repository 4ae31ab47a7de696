"""Back up and restore kbp's schema with PostgreSQL's own tools, also from one major version to another."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from psycopg.conninfo import make_conninfo

from kbp.db.connecting import settings_of
from kbp.db.connection import SCHEMA, Database
from kbp.db.migrate import revisions, upgrade
from kbp.downloads import NEWEST_POSTGRES, postgres_programs
from kbp.errors import InputError, KbpError
from kbp.formats.output import draft_of
from kbp.progress import listed, step
from kbp.waiting import PATIENCE_SECONDS

# The schema is there already, and servers before 17 do not know the setting.
_LEFT_OUT = (f"CREATE SCHEMA {SCHEMA};\n".encode(), b"SET transaction_timeout = 0;\n")
_FILE_SIGNATURE = b"PGDMP"
_NO_USERS_DATA = ("alembic_version", "templates", "slots", "relations", "outcomes")


class _Object(NamedTuple):
    kind: str
    name: str


def backup(db: Database, path: Path) -> None:
    if path.is_file() and path.stat().st_size and not _is_own_archive(path):
        raise KbpError(f"{path} exists and is not a backup made by kbp, so it is left alone. Choose another name.")
    target, environment = _connection(db)
    with step("Backing up"), draft_of(path, 0o600) as draft:
        command = [_program(db, "pg_dump"), target, "--format=custom", f"--schema={SCHEMA}", f"--file={draft}"]
        command += [f"--lock-wait-timeout={PATIENCE_SECONDS}s", "--no-password"]
        command += ["--compress=zstd"]  # the default, gzip, takes most of the time and packs no better
        command += (f"--extension={name}" for kind, name in db.rows(_Object, "db/own_objects") if kind == "EXTENSION")
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise KbpError(f"The backup failed, and {path} was not touched: {_first_line(done.stderr)}")


def is_empty(db: Database) -> bool:
    return not any(_holds_data(db, found) for found in db.rows(_Object, "db/own_objects"))


def restore(db: Database, path: Path) -> None:
    """In place of all that the database holds."""
    unpack = [_program(db, "pg_restore"), "--no-owner", "--no-privileges", "--no-publications", "--file=-"]
    _check_revision(unpack, path)
    objects = db.rows(_Object, "db/own_objects")
    if outside := db.column(str, "db/outside_dependents"):
        raise KbpError(f"Restoring would drop {listed(outside)}, built on kbp's tables. Drop those first.")
    target, environment = _connection(db)
    run = [_program(db, "psql"), target, "--no-psqlrc", "--no-password", "--quiet", "--set=ON_ERROR_STOP=1"]
    with step("Restoring"), TemporaryFile() as errors:
        psql = subprocess.Popen(run, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors, env=environment)
        assert psql.stdin
        with suppress(BrokenPipeError), psql, psql.stdin as script:  # psql has stopped, and says why
            script.writelines(_script(objects, unpack, path, errors))
        errors.seek(0)
        if psql.wait():
            cause = _first_line(errors.read().decode(errors="replace"))
            raise KbpError(f"The restore failed, and nothing has changed: {cause}")
    upgrade(db)
    for table in (found.name for found in db.rows(_Object, "db/own_objects") if found.kind == "TABLE"):
        db.connection.execute(f"ANALYZE {table}".encode())


def _script(objects: list[_Object], unpack: list[str], path: Path, errors: IO[bytes]) -> Iterator[bytes]:
    """One transaction, which is committed only if the whole archive could be read."""
    yield f"BEGIN; SET client_min_messages = error; SET lock_timeout = '{PATIENCE_SECONDS}s';\n".encode()
    yield from (f"DROP {found.kind} IF EXISTS {found.name} CASCADE;\n".encode() for found in objects)
    with subprocess.Popen([*unpack, path.absolute()], stdout=subprocess.PIPE, stderr=errors) as archive:
        yield from (line for line in archive.stdout or () if line not in _LEFT_OUT)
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


def _is_own_archive(path: Path) -> bool:
    """An archive begins with its table of contents, in which a dump of another database does not name kbp's schema."""
    with path.open("rb") as file:
        return _is_archive(path) and SCHEMA.encode() in file.read(1 << 16)


def _holds_data(db: Database, found: _Object) -> bool:
    if found.kind != "TABLE" or found.name.removeprefix(f"{SCHEMA}.") in _NO_USERS_DATA:
        return False
    return db.connection.execute(f"SELECT FROM {found.name} LIMIT 1".encode()).rowcount > 0


def _program(db: Database, name: str) -> str:
    return str(postgres_programs(max(NEWEST_POSTGRES, db.connection.info.server_version // 10_000)) / name)


def _connection(db: Database) -> tuple[str, dict[str, str]]:
    """The password goes by the environment, as other users can read a command line."""
    settings = {name: str(value) for name, value in settings_of(db.url).items()}
    password = {"PGPASSWORD": settings.pop("password")} if "password" in settings else {}
    return f"--dbname={make_conninfo(**settings)}", {**os.environ, **password}


def _first_line(text: str) -> str:
    return (text.strip().splitlines() or ["no reason was given"])[0]
