"""What a user stored under the first schema opens whole."""

from dataclasses import replace

import psycopg
from alembic import command
from alembic.config import Config

from kbp.db.bundled import MIGRATIONS
from kbp.db.connection import SCHEMA, Database
from kbp.db.migrate import alchemy_transaction

COLUMNS = (
    "SELECT table_name, string_agg(quote_ident(column_name), ', ' ORDER BY ordinal_position)"
    " FROM information_schema.columns JOIN pg_tables ON (schemaname, tablename) = (table_schema, table_name)"
    f" WHERE table_schema = '{SCHEMA}' AND table_name <> 'alembic_version' GROUP BY 1"
)


def database_at(revision, databases):
    name = databases.create()
    db = Database(databases.server.url(database=name))
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS))
    with alchemy_transaction(db) as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {SCHEMA}")
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
    db.close()
    return name


def test_the_first_schema_is_upgraded_with_its_models_and_verdicts(databases, crashes, sample):
    crashes.annotate(phrases=True)  # as the first schema always did
    fills = crashes.fill_events("plane_crash", sample / "crash_queries.csv")
    crashes.judge_fact(fills[0].event, fills[0].slot, str(fills[0].value), right=False)
    fills[0] = replace(fills[0], rejected=True)
    crashes.sql("UPDATE runs SET fingerprint = 'as an older kbp made it' WHERE step = 'fill'", write=True)
    name = database_at("0001", databases)
    with psycopg.connect(databases.server.url("postgres", name)) as old:
        old.execute(f"SET search_path = {SCHEMA}; SET session_replication_role = replica")  # tables in any order
        columns = dict(old.execute(COLUMNS).fetchall())
        for table, own in columns.items():
            source = crashes._db.connection.cursor().copy(f"COPY (SELECT {own} FROM {table}) TO STDOUT")
            with source as rows, old.cursor().copy(f"COPY {table} ({own}) FROM STDIN") as copy:
                for row in rows:
                    copy.write(row)
        for (sequence,) in old.execute(
            f"SELECT sequencename FROM pg_sequences WHERE schemaname = '{SCHEMA}'"
        ).fetchall():
            old.execute(f"SELECT setval('{sequence}', 1000000)")
    with databases.open(name) as upgraded:
        for table, own in columns.items():
            query = f"SELECT ROW({own})::text FROM {table} ORDER BY 1"
            assert upgraded.sql(query) == crashes.sql(query)
        again = upgraded.fill_events("plane_crash", sample / "crash_queries.csv")
        runner_up = again.pop(1)
        assert again == fills and (runner_up.event, runner_up.slot) == (fills[0].event, fills[0].slot)
        assert upgraded.sql("SELECT count(*) FROM rejected_facts") == [(1,)]
        assert upgraded.load_documents(sample / "crashes.jsonl").unchanged == 50
