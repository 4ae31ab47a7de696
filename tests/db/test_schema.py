import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import CheckConstraint

from kbp import KbpError, KnowledgeBase
from kbp.db.bundled import SQL
from kbp.db.migrate import alchemy_transaction
from kbp.db.schema import metadata


def test_the_migrations_build_the_declared_tables(kb):
    with alchemy_transaction(kb._db) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    declared = {c.name for t in metadata.tables.values() for c in t.constraints if isinstance(c, CheckConstraint)}
    checks = kb.sql("SELECT conname FROM pg_constraint WHERE contype = 'c' AND connamespace = 'kbp_data'::regnamespace")
    assert {name for (name,) in checks} == declared


def test_every_statement_says_what_it_does():
    assert [path.name for path in SQL.rglob("*.sql") if not path.read_text().startswith("-- ")] == []


def test_the_users_own_tables_are_left_alone(databases, stories):
    url = databases.server.url(database=databases.create())
    with psycopg.connect(url, autocommit=True) as theirs:
        theirs.execute("CREATE TABLE documents AS SELECT 'mine' AS id")
        theirs.execute("CREATE TABLE alembic_version AS SELECT 'theirs' AS version_num")
        with KnowledgeBase(url=url) as kb:
            kb.load_documents(stories(a="Text."))
            assert kb.sql("SELECT id FROM documents") == [("a",)]
        assert theirs.execute("SELECT * FROM documents, alembic_version").fetchall() == [("mine", "theirs")]


def test_a_role_without_create_needs_only_a_schema(databases):
    name = databases.create()
    databases.admin("CREATE ROLE guest LOGIN")
    databases.admin(f"REVOKE TEMPORARY ON DATABASE {name} FROM PUBLIC")
    with pytest.raises(KbpError, match="needs CREATE on the database"):
        KnowledgeBase(url=databases.server.url("guest", name))
    databases.admin("CREATE SCHEMA kbp_data AUTHORIZATION guest", name)
    with KnowledgeBase(url=databases.server.url("guest", name)) as kb:
        assert kb.status().documents == 0


def test_a_newer_database_is_refused(kb):
    kb.sql("UPDATE alembic_version SET version_num = '9999'", write=True)
    with pytest.raises(KbpError, match="newer kbp"):
        KnowledgeBase(url=kb.url)


@pytest.mark.parametrize("password", ["s3cret", "s3cret%zz", "s3cret word", "s3cret/x", "x@s3cret"])
def test_no_message_shows_the_password(password, tmp_path):
    with pytest.raises(KbpError) as failure:
        KnowledgeBase(url=f"postgresql://me:{password}@/db?host={tmp_path}")
    assert "s3cret" not in str(failure.value)


@pytest.mark.parametrize("query", ["DELETE FROM documents", "COMMIT; DELETE FROM documents", "DROP TABLE facts"])
def test_sql_is_read_only_unless_asked(kb, stories, query):
    kb.load_documents(stories(a="Text."))
    with pytest.raises(KbpError, match=r"read-only|one SQL statement"):
        kb.sql(query)
    assert kb.sql("SELECT id FROM documents WHERE raw LIKE 'T%'") == [("a",)]
