import json
import subprocess
import sys
import threading
import time

import pytest
from distributed import LocalCluster

from kbp import KbpError

ROWS = [
    "SELECT * FROM sentences ORDER BY document, number",
    "SELECT document, start_char, end_char, type, value, match_keys FROM mentions ORDER BY 1, 2, 3, 4",
    "SELECT * FROM dates ORDER BY document, start_char",
]


@pytest.fixture
def scheduler():
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True) as cluster:
        yield cluster.scheduler_address


def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed(kb, scheduler, sample, write, tmp_path):
    stories = [json.loads(line) for line in (sample / "crashes.jsonl").read_text().splitlines()]
    kb.load_documents(write("d.jsonl", [{**s, "id": f"{n}-{s['id']}"} for n in range(7) for s in stories]))
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler, "--host", "127.0.0.1"]
    options = ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", tmp_path]
    workers = [subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL) for _ in range(2)]
    done_at_kill = []

    def kill_one_midway():
        with type(kb)(url=kb.url) as watcher:
            deadline = time.monotonic() + 120
            while not (done := watcher.status().annotated) and time.monotonic() < deadline:
                time.sleep(0.02)
        workers[0].kill()
        done_at_kill.append(done)

    killer = threading.Thread(target=kill_one_midway)
    killer.start()
    try:
        assert kb.annotate(cluster=scheduler) == 350
    finally:
        killer.join()
        for worker in workers:
            worker.kill()
            worker.wait()
    assert 0 < done_at_kill[0] < 350
    on_cluster = [kb.sql(query) for query in ROWS]
    kb.sql("DELETE FROM annotations", write=True)
    kb.annotate()
    assert on_cluster == [kb.sql(query) for query in ROWS]


def test_a_bad_address_is_said_plainly(kb, stories):
    kb.load_documents(stories(a="Text."))
    with pytest.raises(KbpError, match="No dask scheduler answers"):
        kb.annotate(cluster="nonsense://127.0.0.1")
