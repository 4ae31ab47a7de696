"""What a command costs: its time, the processor time of all its processes, and its own peak memory."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the command's own process, without its workers and the server

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB"


def cost_of(home: Path, *words: object) -> Cost:
    """Of a kbp command in this workspace, with the start of Python and of the server."""
    environment = {**os.environ, "KBP_HOME": str(home), "KBP_DATABASE_URL": ""}
    began, peak = time.monotonic(), 0
    command = psutil.Popen([sys.executable, "-m", "kbp", *map(str, words)], env=environment, stdout=subprocess.DEVNULL)
    while command.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, command.memory_info().rss)
        time.sleep(0.02)
    if command.returncode:
        sys.exit(command.returncode)
    return Cost(time.monotonic() - began, peak / 1e6)
