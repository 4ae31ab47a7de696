import random
import subprocess
import sys

import pytest

from kbp import KbpError, downloads

FILL_THE_DISK = """
set -e
mount -t tmpfs -o size=200m tmpfs disk
export KBP_HOME=disk/home
"$@" load documents first.jsonl
fallocate -l $(( $(df --output=avail -B1 disk | tail -1) - 1000000 )) disk/ballast
"$@" load documents large.jsonl 2> said.txt && exit 9
rm disk/ballast
"$@" sql --csv "SELECT id FROM documents" > kept.csv
"$@" load documents large.jsonl > again.txt
"""


def test_a_full_disk_gives_one_line_and_loses_nothing(tmp_path, stories):
    (tmp_path / "disk").mkdir()
    private_mounts = ["unshare", "--user", "--map-root-user", "--mount"]
    if subprocess.run([*private_mounts, "mount", "-t", "tmpfs", "tmpfs", tmp_path / "disk"]).returncode:
        pytest.skip("a small disk can be mounted only where user namespaces are allowed")
    stories("first.jsonl", kept="Loaded while there was room.")
    stories("large.jsonl", **{f"d{n}": random.Random(n).randbytes(20_000).hex() for n in range(100)})
    subprocess.run(
        [*private_mounts, "bash", "-c", FILL_THE_DISK, "-", sys.executable, "-m", "kbp"], cwd=tmp_path, check=True
    )
    (said,) = [line for line in (tmp_path / "said.txt").read_text().splitlines() if not line.startswith("Loading")]
    assert "No space left on device" in said
    assert (tmp_path / "kept.csv").read_text() == "id\nkept\n"
    assert "100 added" in (tmp_path / "again.txt").read_text()


def test_an_unreachable_server_gives_one_line(cli, tmp_path):
    done = cli("status", KBP_DATABASE_URL=f"postgresql://me:s3cret@/db?host={tmp_path}")
    (said,) = done.stderr.splitlines()
    assert (done.returncode, said.startswith("kbp: Cannot reach the database"), "s3cret" in said) == (1, True, False)


def test_an_interrupted_download_is_begun_again(tmp_path, monkeypatch):
    monkeypatch.setenv("KBP_CACHE", str(tmp_path))

    async def cut_short(folder):
        folder.mkdir()
        (folder / "half").touch()
        raise ConnectionError("connection\nreset")

    async def whole(folder):
        folder.mkdir()
        (folder / "whole").touch()

    with pytest.raises(KbpError, match="Could not download thing: connection reset"):
        downloads._cached("thing", cut_short, "")
    assert [path.name for path in downloads._cached("thing", whole, "").glob("[a-z]*")] == ["whole"]
    assert (downloads._cached("thing", cut_short, "") / "whole").exists()
