from kbp.db.cache import Cache


def keep(db, producer, version, inputs):
    return Cache(db).fetch(producer, version, [("d", own) for own in inputs], lambda new: (b"%d" % n for n in new))


def test_a_new_version_drops_the_rows_of_its_producers_earlier_one(kb, db):
    keep(db, "other", "0", [1])
    for version in range(8):  # their keys come now before and now after the earlier ones
        assert keep(db, "own", str(version), [1, 2]) == [b"1", b"2"]
        assert kb.sql("SELECT producer, count(*) FROM cached GROUP BY 1 ORDER BY 1") == [("other", 1), ("own", 2)]


def test_keeping_more_does_not_read_what_has_been_kept(db):
    def rows_read():
        db.connection.execute("SELECT pg_stat_force_next_flush()")
        counts = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = 'cached'"
        return db.connection.execute(counts).fetchone()[0]

    keep(db, "own", "0", range(500))
    before = rows_read()
    assert keep(db, "own", "0", [7, 500]) == [b"7", b"500"]
    assert 0 < rows_read() - before < 50
