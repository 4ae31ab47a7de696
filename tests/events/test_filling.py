import pytest

from kbp import KbpError
from kbp.db.runs import start_run
from kbp.events.aggregation import rank, store_predictions
from kbp.events.models import Prediction


def test_the_sample_is_filled_well_and_all_evidence_slices_back(crashes, sample):
    fills = crashes.fill_events("plane_crash", sample / "crash_queries.csv")
    raw = dict(crashes.sql("SELECT id, raw FROM documents"))
    assert len({fill.slot for fill in fills}) == 8
    for fill in fills:
        assert fill.evidence
        assert all(raw[cited.document][cited.start : cited.end] == cited.text for cited in fill.evidence)
    assert crashes.score_events("plane_crash", sample / "crash_answers.csv").total.findable_f1 > 80


def test_running_again_changes_nothing(crashes, sample):
    def run():
        crashes.train_events("plane_crash", model="local")
        fills = crashes.fill_events("plane_crash", sample / "crash_queries.csv")
        return fills, crashes.sql("SELECT xmin::text, * FROM runs ORDER BY id")

    assert run() == run()


def test_a_threshold_changes_the_output_and_is_recorded(crashes, sample):
    strict, loose = (crashes.fill_events("plane_crash", sample / "crash_queries.csv", threshold=t) for t in (0.9, 0.5))
    assert len(loose) > len(strict)
    assert min(fill.confidence for fill in strict) >= 0.9
    assert crashes.sql("SELECT settings -> 'threshold' FROM latest_runs WHERE step = 'fill'") == [(0.5,)]


def aggregated(kb, how, beliefs):
    """`beliefs` are (document, slot, probability, is best), all about the mention "40"."""
    kb.annotate()
    mention = dict(kb.sql("SELECT document, id FROM mentions WHERE text = '40'"))
    run = start_run(kb._db, "test", how, "")
    store_predictions(kb._db, run, {"x": [Prediction(mention[d], slot, "40", p, best) for d, slot, p, best in beliefs]})
    return {slot: pytest.approx(choices[0].confidence) for (_, slot), choices in rank(kb._db, run, how).items()}


def test_the_aggregations(kb, stories):
    kb.load_documents(stories(a="It killed 40.", b="All 40 died.", c="It carried 40."))
    beliefs = [("a", "dead", 0.5, True), ("b", "dead", 0.6, True), ("c", "crew", 0.9, True), ("c", "hurt", 0.1, False)]
    assert aggregated(kb, "exhaustive", beliefs) == {"dead": 0.6, "crew": 0.9}
    assert aggregated(kb, "max", beliefs) == {"dead": 0.6}
    assert aggregated(kb, "noisy-or", beliefs) == {"dead": 0.8, "crew": 0.9, "hurt": 0.1}
    assert aggregated(kb, "sum", beliefs) == {"dead": 1, "crew": 0.9, "hurt": 0.1}


def test_reprints_count_once(kb, stories):
    kb.load_documents(stories(**{f"copy{number}": f"{' ' * number}It killed\n40." for number in range(5)}))
    assert aggregated(kb, "noisy-or", [(f"copy{number}", "dead", 0.5, True) for number in range(5)]) == {"dead": 0.5}


def test_a_file_with_the_key_alone_works(crashes, write):
    fills = crashes.fill_events("plane_crash", write("q.csv", "Flight Number\nFlight 538\n"))
    assert ("Flight 538", "passengers", 112) in [(fill.event, fill.slot, fill.value) for fill in fills]


def test_empty_and_terse_documents_end_normally(crashes, stories, write):
    crashes.load_documents(stories(empty="", terse="No comment."))
    crashes.load_links("plane_crash", write("l.csv", "event,document\nq1,empty\nq2,terse\nknown,empty\n"))
    crashes.load_events("plane_crash", write("r.csv", "event,crew\nknown,3\n"))
    assert "known" in crashes.train_events("plane_crash", model="local").events
    assert crashes.fill_events("plane_crash", [{"event": "q1"}, {"event": "q2"}], threshold=0.9) == []


def test_a_query_never_reads_its_own_record(crashes, sample, caplog):
    before = crashes.fill_events("plane_crash", sample / "crash_queries.csv")
    crashes.load_events("plane_crash", sample / "crash_answers.csv")
    crashes.sql("DELETE FROM runs WHERE step = 'fill'", write=True)
    assert crashes.fill_events("plane_crash", sample / "crash_queries.csv") == before
    assert "older than the facts" in caplog.text
    assert crashes.status().models[0].stale


def test_scoring_refuses_an_event_that_was_trained_on(crashes, write):
    with pytest.raises(KbpError, match="marlin-bay-117"):
        crashes.score_events("plane_crash", write("gold.csv", "event,crew\nmarlin-bay-117,4\n"))


def test_precision_and_both_recalls(kb, write):
    key = [
        {"event": "x", "slot": "site", "values": [["Orna"], ["re:^lake"]], "need": "any", "findable": True},
        {"event": "x", "slot": "crew", "values": [["4"]], "findable": True},
        {"event": "x", "slot": "survivors", "values": [["0"]], "findable": False},
    ]
    said = [("site", "the Orna"), ("site", "Lake Vell"), ("site", "Tromsø"), ("crew", 5), ("operator", "not judged")]
    fills = write("fills.jsonl", [{"event": "x", "slot": slot, "value": value} for slot, value in said])
    total = kb.score_events("plane_crash", write("gold.jsonl", key), fills=fills).total
    assert (total.precision, total.recall, total.findable_recall) == pytest.approx((100 / 3, 100 / 3, 50))


def test_without_gold_scoring_cross_validates_and_keeps_no_model(crashes):
    score = crashes.score_events("plane_crash", model="local", folds=3)
    assert len({event for event, _ in score.tallies}) == 30
    assert 60 < score.total.f1 < 100
    assert crashes.sql("SELECT step FROM runs ORDER BY 1") == [("label",), ("score",), ("train",)]


def test_weights_can_be_read_by_name(crashes):
    top = crashes.sql("SELECT feature FROM feature_weights WHERE label = 'passengers' ORDER BY weight DESC LIMIT 3")
    assert any("passenger" in feature for (feature,) in top)


def test_old_runs_go_but_never_an_events_latest_answers(crashes, sample, monkeypatch):
    monkeypatch.setattr("kbp.db.runs._RUNS_KEPT", 2)
    crashes.fill_events("plane_crash", sample / "crash_queries.csv")
    for tenths in range(1, 6):
        crashes.fill_events("plane_crash", [{"event": "larkspur-538", "flight_number": "538"}], threshold=tenths / 10)
    assert crashes.sql("SELECT count(*) FROM runs WHERE step = 'fill'") == [(3,)]
    assert crashes.sql("SELECT count(DISTINCT entity) FROM knowledge_base WHERE origin = 'filled'") == [(6,)]
