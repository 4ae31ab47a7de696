import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
RECIPES = re.findall(r"(?ms)^## ([^\n]+)\n.*?^```sql\n(.*?)^```", (DOCS / "cookbook.md").read_text())
VIEWS = "FROM pg_class c WHERE relkind = 'v' AND relnamespace = 'kbp_data'::regnamespace"


def test_every_view_and_column_has_a_comment(unchanged):
    assert unchanged.sql(f"SELECT relname {VIEWS} AND obj_description(oid, 'pg_class') IS NULL") == []
    bare = f"SELECT attrelid::regclass::text, attname FROM pg_attribute WHERE attrelid IN (SELECT oid {VIEWS})"
    missing = unchanged.sql(f"{bare} AND col_description(attrelid, attnum) IS NULL")
    assert missing == [], "describe these in migrations/versions/0001_views_comments.sql"


def test_the_manual_lists_every_view(unchanged):
    manual = (DOCS / "database.md").read_text()
    assert [name for (name,) in unchanged.sql(f"SELECT relname {VIEWS}") if f"`{name}`" not in manual] == []


def test_no_cookbook_query_is_left_out():
    assert len(RECIPES) == (DOCS / "cookbook.md").read_text().count("```sql") > 10


@pytest.mark.parametrize("query", [query for _, query in RECIPES], ids=[title for title, _ in RECIPES])
def test_the_cookbook(unchanged, query):
    assert unchanged.sql(query)


def test_context_is_the_sentence_cut_in_three(unchanged):
    counts = "SELECT count(*) FILTER (WHERE before || text || after <> sentence OR text = ''), count(DISTINCT task)"
    assert unchanged.sql(f"{counts} FROM mentions_in_context") == [(0, 2)]


def test_a_lower_threshold_only_adds_answers(unchanged):
    strict, lax = unchanged.sql("SELECT id FROM runs WHERE task = 'plane_crash' AND step = 'fill' ORDER BY id")
    changes = "SELECT DISTINCT change FROM run_differences WHERE (earlier, later) = (%s, %s)"
    assert unchanged.sql(changes, [*strict, *lax]) == [("added",)]
    assert unchanged.sql(changes, [*lax, *strict]) == [("dropped",)]


@pytest.mark.parametrize("gold", ["crash_answers.csv", None])
def test_the_curve_ends_where_the_score_with_no_threshold_is(crashes, sample, gold):
    total = crashes.score_events("plane_crash", gold and sample / gold, model="local", threshold=0, folds=2).total
    [end] = crashes.sql("SELECT 100 * precision, 100 * recall FROM precision_recall ORDER BY threshold LIMIT 1")
    assert end == pytest.approx((total.precision, total.recall))
    assert crashes.sql("SELECT sum(checked) FROM calibration_buckets") == [(total.guesses,)]
