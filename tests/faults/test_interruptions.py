"""Each step is stopped in the middle of a write, at a table that the test holds locked."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import psycopg
import pytest

from kbp import KnowledgeBase
from kbp.cli.demo import SAMPLE
from kbp.db.server import PrivateServer

STEPS = [
    ("chunks", ["load", "documents", SAMPLE / "crashes.jsonl"]),
    ("facts", ["load", "events", "plane_crash", SAMPLE / "crash_records.csv"]),
    ("dates", ["annotate"]),
    ("weights", ["events", "train", "plane_crash", "--model", "local"]),
    ("evidence", ["events", "fill", "plane_crash", SAMPLE / "crash_queries.csv", "--out", "fills.jsonl"]),
]
ROWS = [
    "SELECT id, digest FROM documents",
    "SELECT * FROM known_facts",
    "SELECT document, start_char, end_char, type, value FROM mentions",
    "SELECT entity, slot, rule, document, start_char FROM labelled_mentions",
    "SELECT label, feature, round(weight::numeric, 6) FROM weights",
    "SELECT event, slot, value, document, start_char FROM latest_fills",
    "SELECT task, step FROM runs",
]


def start(words, folder, **environment):
    command = [sys.executable, "-m", "kbp", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A test run that was started in the background ignores Ctrl-C, and the command would inherit that.
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, cwd=folder, env={**os.environ, **environment}, preexec_fn=hear_ctrl_c, **pipes)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def finish(kb, words, folder):
    """What the command does, in this process, where the libraries are already loaded."""
    match words[:2]:
        case ["load", "documents"]:
            kb.load_documents(words[2])
        case ["load", "events"]:
            kb.load_events(*words[2:])
        case ["annotate"]:
            kb.annotate()
        case ["events", "train"]:
            kb.train_events("plane_crash", model="local")
        case _:
            kb.fill_events("plane_crash", words[3], out=folder / "fills.jsonl")


def rows(kb):
    return [sorted(map(str, kb.sql(query))) for query in ROWS]


@pytest.fixture(scope="module")
def undisturbed(databases, empty_template, tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    with databases.open(databases.create(empty_template)) as kb:
        for _, words in STEPS:
            finish(kb, words, folder)
        return rows(kb), (folder / "fills.jsonl").read_text()


@pytest.mark.parametrize("blow", ["Ctrl-C", "kill kbp", "kill the server"])
def test_the_next_command_recovers(blow, undisturbed, tmp_path):
    for table, words in STEPS:
        with KnowledgeBase(tmp_path / ".kbp") as kb, psycopg.connect(kb.url) as blocker:
            blocker.execute(f"LOCK TABLE {table} IN SHARE MODE")
            command = start(words, tmp_path)
            wait_for(lambda: kb.sql("SELECT FROM pg_locks WHERE NOT granted").status != "SELECT 0")
            if blow == "kill the server":
                os.kill(int((tmp_path / ".kbp/postgres/data/postmaster.pid").read_text().split()[0]), signal.SIGKILL)
            else:
                command.send_signal(signal.SIGINT if blow == "Ctrl-C" else signal.SIGKILL)
            _, said = command.communicate(timeout=60)
            blocker.close()
        assert command.returncode != 0
        assert "Traceback" not in said
        assert not (tmp_path / "fills.jsonl").exists()
        with KnowledgeBase(tmp_path / ".kbp") as kb:
            finish(kb, words, tmp_path)
            found = rows(kb)
    assert (found, (tmp_path / "fills.jsonl").read_text()) == undisturbed
    wait_for(lambda: not PrivateServer(tmp_path / ".kbp").is_running())


def test_commands_at_once_on_a_new_workspace(undisturbed, tmp_path):
    for steps in STEPS[:2] * 2, STEPS[2:4], STEPS[4:] * 2:
        for command in [start(words, tmp_path) for _, words in steps]:
            assert command.wait() == 0, command.stderr.read()
            command.communicate()
    assert not PrivateServer(tmp_path / ".kbp").is_running()
    with KnowledgeBase(tmp_path / ".kbp") as kb:
        assert (rows(kb), (tmp_path / "fills.jsonl").read_text()) == undisturbed


def test_annotation_keeps_its_finished_batches_and_its_workers_do_not_outlive_it(kb, write, tmp_path):
    import psutil

    text = "Halden Air said that it flew 12 jets to Orna on Monday. " * 100
    kb.load_documents(write("d.jsonl", [{"id": f"{number:03}", "text": text} for number in range(200)]))
    with start(["annotate", "--workers", "2"], tmp_path, KBP_DATABASE_URL=kb.url) as command:
        wait_for(lambda: kb.status().annotated)
        workers = psutil.Process(command.pid).children(recursive=True)
        command.kill()
    assert 0 < kb.status().annotated < 200
    assert kb.sql(
        "SELECT DISTINCT count(s.number) FROM annotations LEFT JOIN sentences s USING (document) GROUP BY document"
    ) == [(100,)]
    wait_for(lambda: not any(worker.is_running() and worker.status() != "zombie" for worker in workers))
