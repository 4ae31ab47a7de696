import pytest

from kbp import KbpError

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'kbp_data' ORDER BY 1"


def everything(kb):
    return {name: kb.sql(f'SELECT t::text FROM "{name}" t ORDER BY 1') for (name,) in kb.sql(TABLES)}


@pytest.fixture
def saved(crashes, sample, tmp_path):
    crashes.fill_events("plane_crash", sample / "crash_queries.csv")
    crashes.sql("CREATE TABLE \"my notes\" AS SELECT 'SET transaction_timeout = 0' AS note", write=True)
    crashes.sql("CREATE EXTENSION pg_trgm", write=True)
    crashes.sql("CREATE INDEX ON documents USING gin (title gin_trgm_ops)", write=True)
    crashes.sql("CREATE FUNCTION one() RETURNS int LANGUAGE sql AS 'SELECT 1'", write=True)
    crashes.backup(tmp_path / "my backup")
    return tmp_path / "my backup"


def test_a_backup_round_trips_and_work_goes_on(crashes, saved, kb, sample, stories):
    kb.restore(saved)
    assert everything(kb) == everything(crashes)
    assert saved.stat().st_mode & 0o077 == 0
    for copy in kb, crashes:
        copy.load_documents(stories(new="Halden Air Flight 9001 crashed near Orna, killing 31 people."))
    query = [{"flight_number": "9001"}]
    assert kb.fill_events("plane_crash", query) == crashes.fill_events("plane_crash", query) != []


def test_a_restore_that_names_a_folder_does_not_discard_the_server(saved, kb, stories, cli):
    kb.load_documents(stories(a="Mine."))
    before = everything(kb)
    assert "on your own server is not empty" in cli("db", "restore", saved, kb=kb, KBP_HOME="new").stderr
    assert "both set" in cli("db", "restore", saved, "--replace", kb=kb, KBP_HOME="new").stderr
    assert everything(kb) == before
    assert cli("db", "restore", saved, "--replace", kb=kb).returncode == 0
    assert everything(kb) != before


def test_nothing_is_lost_to_a_restore_unasked_or_a_damaged_file(saved, kb, stories, write):
    kb.load_documents(mine := stories(a="Mine."))
    before = everything(kb)
    with pytest.raises(KbpError, match="not empty"):
        kb.restore(saved)
    for damaged in write("cut", saved.read_bytes()[: saved.stat().st_size * 9 // 10]), mine:
        with pytest.raises(KbpError, match=r"cut short|not a whole backup"):
            kb.restore(damaged, replace=True)
    with pytest.raises(KbpError, match="not a backup"):
        kb.backup(write("notes.txt", "Mine too."))
    assert everything(kb) == before
    kb.sql("CREATE VIEW public.mine AS SELECT * FROM known_facts", write=True)
    with pytest.raises(KbpError, match="would drop mine"):
        kb.restore(saved, replace=True)
    kb.sql("DROP VIEW public.mine", write=True)
    for _ in range(2):
        kb.restore(saved, replace=True)
    assert kb.status().documents == 50


def test_a_backup_from_a_newer_kbp_is_refused(crashes, kb, tmp_path):
    crashes.sql("UPDATE alembic_version SET version_num = '9999'", write=True)
    crashes.backup(tmp_path / "newer")
    with pytest.raises(KbpError, match="newer kbp"):
        kb.restore(tmp_path / "newer")
