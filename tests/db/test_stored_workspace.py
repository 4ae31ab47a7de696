"""A workspace and a backup that commit 50ade51 made open whole. stored/make.py says how they were made."""

import gzip
import io
import json
import subprocess
from pathlib import Path

import psycopg
import pytest

from kbp.db.connection import SCHEMA
from kbp.downloads import NEWEST_POSTGRES, postgres_programs

STORED = Path(__file__).parent / "stored"
BACKUP = STORED / "50ade51.dump"
ANSWERS = json.loads(gzip.decompress((STORED / "50ade51.json.gz").read_bytes()))
COLUMNS = f"""
    SELECT table_name, string_agg(quote_ident(column_name), ', ' ORDER BY ordinal_position)
    FROM information_schema.columns WHERE table_schema = '{SCHEMA}' AND table_name <> 'alembic_version' GROUP BY 1
"""


@pytest.fixture(scope="module")
def old_database(databases):
    """As the old kbp left it: nothing of today's has touched it."""
    name = databases.create()
    restore = postgres_programs(NEWEST_POSTGRES) / "pg_restore"
    subprocess.run([restore, "--no-owner", f"--dbname={databases.server.url(database=name)}", BACKUP], check=True)
    return name


@pytest.fixture(scope="module")
def old_rows(databases, old_database):
    """By the query that gave them, for every table and view."""
    with psycopg.connect(databases.server.url(database=old_database)) as old:
        queries = [f"SELECT ROW({own})::text FROM {SCHEMA}.{name} ORDER BY 1" for name, own in old.execute(COLUMNS)]
        # Which words of a sentence are marked may be put right.
        queries = [query.replace("before, text, after)", "before || text || after)") for query in queries]
        return {query: old.execute(query).fetchall() for query in queries}


@pytest.fixture(params=["workspace", "backup"])
def opened(request, databases, old_database, old_rows):
    if request.param == "workspace":
        yield from databases.clone(old_database)
    else:
        kb = request.getfixturevalue("kb")
        kb.restore(BACKUP)
        yield kb


def comparable(fields):
    """Without the new fields, and whichever words of a sentence are marked."""
    if "before" in fields:
        fields |= {"before": "", "text": fields["before"] + fields["text"] + fields["after"], "after": ""}
    return {name: value for name, value in fields.items() if name not in ("account", "meaning", "page")}


def test_rows_exports_and_explanations_are_as_they_were(opened, old_rows):
    assert [query for query, rows in old_rows.items() if opened.sql(query) != rows] == []
    assert not opened.sql("SELECT 1 FROM pg_tables WHERE starts_with(tablename, 'former_')")
    assert {model.task for model in opened.status().models} == {"plane_crash", "tsf", "relations"}
    for kind, exported in ANSWERS["exports"].items():
        opened.export(file := io.StringIO(), format=kind)
        assert file.getvalue() == exported
    assert_explained_as_before(opened)


def test_a_users_views_on_tables_that_became_views_are_kept(databases, old_database, caplog):
    name = databases.create(template=old_database)
    mine = "SELECT * FROM public.verbs ORDER BY 1, 2, 3"
    with psycopg.connect(databases.server.url(database=name), autocommit=True) as old:
        old.execute(
            "CREATE VIEW public.verbs WITH (security_invoker = true) AS SELECT document, number, word"
            f" FROM {SCHEMA}.sentences, unnest(words, tags) AS token (word, tag) WHERE starts_with(tag, 'VB')"
        )
        old.execute(f"CREATE MATERIALIZED VIEW public.terms AS SELECT count(*) FROM {SCHEMA}.reasons")
        old.execute(f"CREATE VIEW public.keyed AS SELECT text FROM {SCHEMA}.sentences GROUP BY document, number")
        old.execute(f"GRANT SELECT ON {SCHEMA}.sentences TO PUBLIC")
        before = old.execute(mine).fetchall()
    with databases.open(name) as upgraded:
        assert before and upgraded.sql(mine) == before
        assert upgraded.sql("TABLE public.terms") == upgraded.sql("SELECT count(*) FROM reasons")
        assert len(upgraded.sql("TABLE public.keyed")) == len(upgraded.sql("TABLE sentences"))
        assert "public.keyed" in caplog.text and "public.terms" in caplog.text and "verbs" not in caplog.text
        assert upgraded.sql("SELECT reloptions FROM pg_class WHERE relname = 'verbs'") == [(["security_invoker=true"],)]
        assert upgraded.sql("SELECT has_table_privilege('public', 'sentences', 'SELECT')") == [(True,)]


def test_annotating_again_keeps_the_explanations(opened):
    counts = "SELECT (SELECT count(*) FROM predictions), (SELECT count(*) FROM reasons), (SELECT count(*) FROM labels)"
    before = opened.sql(counts)
    phrased = "SELECT DISTINCT document FROM mentions WHERE type = 'phrase'"
    had_phrases = set(opened.sql(phrased))
    assert opened.annotate(workers=1)
    assert had_phrases and had_phrases <= set(opened.sql(phrased))
    assert opened.sql(counts) == before
    assert not opened.sql("SELECT 1 FROM sentences WHERE number < 0")
    assert_explained_as_before(opened)


def assert_explained_as_before(opened):
    for name, explained in ANSWERS["explanations"].items():
        # A marriage used to be explained from both sides.
        once = [
            own
            for own in explained
            if (own["task"], own["value"]) != ("relations", name) or own["slot"] != "per:spouse"
        ]
        both = [[found.as_json() for found in opened.explain(name)], once]
        now, then = json.loads(json.dumps(both), object_hook=comparable)
        assert sorted(map(json.dumps, now)) == sorted(map(json.dumps, then))


def test_old_verdicts_go_on_holding_and_can_be_undone(opened):
    marriage = (
        "SELECT 1 FROM knowledge_base WHERE (entity, filler) = ('Edmund Tarrow', 'Nora Quillan') AND slot ~ 'spouse'"
    )
    assert opened.sql("SELECT value FROM latest_fills WHERE is_rejected AND slot = 'passengers'") == [("112",)]
    opened.withdraw()
    assert not opened.sql(marriage)
    opened.train_relations()
    opened.discover_relations(threshold=0.1)
    assert not opened.sql(marriage)
    assert [opened.undo_verdict().kind for _ in range(8)] == ["labels"] * 2 + ["facts"] * 6
    assert opened.sql(marriage)
