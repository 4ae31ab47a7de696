import pytest

from kbp import KbpError
from kbp.db.sources import LoadCounts


def test_loading_twice_changes_nothing(kb, stories):
    path = stories(a="One.", b="Two.")
    assert kb.load_documents(path) == LoadCounts(added=2)
    before = kb.sql("SELECT xmin::text, * FROM documents")
    assert kb.load_documents(path) == LoadCounts(unchanged=2)
    assert kb.sql("SELECT xmin::text, * FROM documents") == before


def test_a_load_is_all_or_nothing_across_files(kb, stories, write, caplog):
    files = stories(a="One."), write("bad.jsonl", '{"id": "b", "text": "Two."}\n{"id": "c"\n')
    with pytest.raises(KbpError, match=r"bad.jsonl, line 2: not valid JSON"):
        kb.load_documents(*files)
    assert kb.sql("SELECT id FROM documents UNION ALL SELECT path FROM sources") == []
    assert kb.load_documents(*files, skip_bad=True) == LoadCounts(added=2, rejected=1)
    assert "line 2" in caplog.text


def test_awkward_characters_round_trip(kb, stories):
    awkward = "a\tb \\N \\.\r\nc '); DROP TABLE facts; --"
    kb.load_documents(stories(a=awkward, nul="x\0y Halden Air flew.", emoji="😀 Zoë Brandt joined Halden Air."))
    kb.annotate()
    assert kb.sql("SELECT raw FROM documents WHERE id = 'a'") == [(awkward,)]
    assert kb.sql(
        "SELECT document, start_char, end_char, substr(raw, start_char + 1, end_char - start_char)"
        " FROM mentions JOIN documents d ON d.id = document WHERE text = 'Halden Air' ORDER BY 1"
    ) == [("emoji", 20, 30, "Halden Air"), ("nul", 4, 14, "Halden Air")]


def test_annotation_is_done_once_and_workers_give_the_same_rows(kb, sample):
    rows = "SELECT document, start_char, end_char, type, value FROM mentions ORDER BY 1, 2, 3, 4"
    kb.load_documents(sample / "crashes.jsonl")
    assert kb.annotate(workers=1) == kb.status().documents
    assert kb.annotate() == 0
    alone = kb.sql(rows)
    kb.sql("UPDATE annotations SET annotator = 'an older one'", write=True)
    kb.annotate(workers=2)
    assert kb.sql(rows) == alone


def test_sql_says_when_mentions_cover_part_of_the_corpus(kb, stories, caplog):
    kb.load_documents(stories(a="One."))
    assert kb.sql("SELECT * FROM mentions") == []
    assert "cover 0 of 1 documents" in caplog.text


def test_a_known_id_with_other_text_leaves_nothing_stale(crashes, sample, stories, caplog):
    cited = crashes.fill_events("plane_crash", sample / "crash_queries.csv")[0].evidence[0].document
    assert crashes.load_documents(stories(**{cited: "Withdrawn."})) == LoadCounts(changed=1)
    assert f"under a known id: {cited}" in caplog.text
    for table in "mentions", "evidence", "dates":
        assert crashes.sql(f"SELECT * FROM {table} WHERE document = %s", [cited]) == []
    assert crashes.sql("SELECT * FROM latest_fills WHERE document IS NULL AND inferred IS NULL") == []


def test_unloading_brings_back_what_was_replaced(kb, stories):
    first, second = stories("1.jsonl", a="Old.", b="Both."), stories("2.jsonl", a="New.", b="Both.", c="Added.")
    kb.load_documents(first)
    assert kb.load_documents(second) == LoadCounts(added=1, changed=1, unchanged=1)
    kb.unload(second)
    assert kb.sql("SELECT id, raw FROM documents ORDER BY id") == [("a", "Old."), ("b", "Both.")]
    assert kb.sql("SELECT document FROM chunks WHERE words @@ 'old'::tsquery") == [("a",)]
    kb.load_documents(second)
    kb.unload(first)
    assert kb.sql("SELECT raw FROM documents ORDER BY id") == [("New.",), ("Both.",), ("Added.",)]
    second.unlink()
    kb.unload("2.jsonl")
    assert kb.sql("SELECT id FROM documents UNION ALL SELECT id FROM superseded_documents") == []


def test_rows_that_left_a_file_are_kept_and_said_to_be(kb, stories, caplog):
    kb.load_documents(stories(a="One."))
    kb.load_documents(stories(b="Two."))
    assert kb.status().documents == 2
    assert "kept 1 row" in caplog.text


def test_loading_a_file_again_does_not_undo_a_correction(kb, stories):
    files = stories("1.jsonl", a="Old."), stories("2.jsonl", a="New.")
    kb.load_documents(*files)
    assert kb.load_documents(*files) == LoadCounts(unchanged=2)
    kb.load_documents(files[0])
    assert kb.sql("SELECT raw FROM documents") == [("New.",)]


def test_a_new_field_keeps_the_annotation(kb, write):
    kb.load_documents(write("d.jsonl", [{"id": "a", "text": "One."}]))
    kb.annotate()
    assert kb.load_documents(write("d.jsonl", [{"id": "a", "text": "One.", "url": "u"}])) == LoadCounts(changed=1)
    assert kb.sql("SELECT extra FROM documents JOIN annotations ON document = id") == [({"url": "u"},)]
