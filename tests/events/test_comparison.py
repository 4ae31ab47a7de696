import json

import numpy as np
import pytest

from kbp import KbpError
from kbp.events.models import MODELS
from kbp.learn.bootstrap import bootstrap_interval


def test_every_model_is_compared_and_none_is_kept(crashes, sample):
    runs = crashes.sql("SELECT id FROM runs ORDER BY id")
    result = crashes.compare_events("plane_crash", sample / "crash_answers.csv")
    assert crashes.sql("SELECT id FROM runs ORDER BY id") == runs
    rows = {(row["model"], row["aggregate"]): row for row in result.models}
    assert {model for model, _ in rows} == {row["model"] for row in result.slots} == set(MODELS)
    assert all(row["interval"][0] <= row["findable_f1"] <= row["interval"][1] for row in rows.values())
    assert rows["local", "exhaustive"]["gain_interval"] == [0, 0]
    assert rows["majority", "max"]["gain_interval"][1] < 0
    scored = crashes.score_events("plane_crash", sample / "crash_answers.csv", model="local")
    assert rows["local", "noisy-or"]["f1"] == round(scored.total.f1, 1)
    votes = {slot: count for slot, count in crashes.label_events("plane_crash").items() if count}
    assert {row["label"]: row["votes"] for row in result.labels} == votes
    assert (len(result.documents), len(result.training_sets)) == (30, 3)


def test_one_seed_gives_the_same_rows_in_another_process(cli, crashes):
    options = "--model", "searn-soft-sentence", "--folds", 2, "--seed", 3, "--json"
    done = cli("events", "compare", "plane_crash", *options, kb=crashes, PYTHONHASHSEED="1")
    again = crashes.compare_events("plane_crash", models=["searn-soft-sentence"], folds=2, seed=3)
    assert json.loads(done.stdout) == again.as_json()


def test_the_tables_are_printed(cli, crashes, sample):
    options = "--gold", sample / "crash_answers.csv", "--model", "majority", "--max-documents", 1
    printed = cli("events", "compare", "plane_crash", *options, kb=crashes).stdout
    assert all(words in printed for words in ("NIL", "median", "noisy-or", "at most 1 document", "right/guesses"))


def test_comparing_refuses_an_event_that_would_be_trained_on(crashes, write):
    with pytest.raises(KbpError, match="marlin-bay-117"):
        crashes.compare_events("plane_crash", write("gold.csv", "event,crew\nmarlin-bay-117,4\n"))


def test_the_interval_of_a_share_is_the_textbook_one():
    heads = np.array([[0.0], [1.0]] * 200)
    assert bootstrap_interval(heads, lambda total: total[0] / 400, seed=0) == pytest.approx((0.451, 0.549), abs=0.01)
