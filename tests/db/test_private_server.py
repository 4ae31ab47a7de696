import os
import signal
import stat
import subprocess
import sys
import time

import psycopg
import pytest

from kbp import KnowledgeBase
from kbp.db import server as server_module
from kbp.db.server import PrivateServer


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("closed") / "Zoë's long folder name, with spaces & $igns" / ("deep" * 25)
    KnowledgeBase(home).close()
    yield home
    PrivateServer(home).stop()


def test_the_last_user_stops_the_server_and_the_data_stays(home, stories):
    with KnowledgeBase(home) as first:
        with KnowledgeBase(home) as second:
            second.load_documents(stories(a="Kept."))
        assert first.sql("SELECT raw FROM documents") == [("Kept.",)]
    assert not PrivateServer(home).is_running()
    with KnowledgeBase(home) as again:
        assert again.sql("SELECT raw FROM documents") == [("Kept.",)]


def test_other_local_users_are_shut_out(home):
    with KnowledgeBase(home) as kb:
        sockets = psycopg.conninfo.conninfo_to_dict(kb.url)["host"]
        assert [stat.S_IMODE(os.stat(folder).st_mode) for folder in (sockets, home / "postgres")] == [0o700, 0o700]  # noqa: PTH116
        assert kb.sql("SHOW listen_addresses") == [("",)]
        assert kb.sql("SHOW is_superuser") == [("off",)]
    assert stat.S_IMODE(home.parents[1].stat().st_mode) == 0o700


def test_a_killed_user_leaves_no_server_behind(home):
    script = "import kbp, sys; kb = kbp.KnowledgeBase(sys.argv[1]); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script, home], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as user:
        user.stdout.readline()
        assert PrivateServer(home).is_running()
        user.kill()
    wait_for(lambda: not PrivateServer(home).is_running())


def test_a_killed_server_is_started_again(home):
    with KnowledgeBase(home):
        os.kill(int((home / "postgres/data/postmaster.pid").read_text().split()[0]), signal.SIGKILL)
        wait_for(lambda: not PrivateServer(home).is_running())
        with KnowledgeBase(home) as kb:
            assert kb.sql("SELECT 1") == [(1,)]


def test_db_url_keeps_the_server_for_other_clients(home, cli):
    import pandas

    url = cli("db", "url", KBP_HOME=str(home)).stdout.strip()
    assert list(pandas.read_sql("SELECT * FROM known_facts", url).columns[:3]) == ["entity", "slot", "filler"]
    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT count(*) FROM facts").fetchone() == (0,)
    assert cli("db", "stop", KBP_HOME=str(home)).returncode == 0
    assert not PrivateServer(home).is_running()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root needs another user id")
def test_root_without_user_namespaces_uses_another_account(home, monkeypatch):
    monkeypatch.setattr(server_module, "_USER_NAMESPACE", ["false"])
    with KnowledgeBase(home) as kb:
        assert kb.sql("SELECT 1") == [(1,)]
        assert (home / "postgres/data").stat().st_uid != 0
