"""Stop the private server when its last user has gone, even if that user was killed.

Each user starts one of these. It holds the user's share of the `users` lock until its standard input ends.
"""

import os
import sys
from pathlib import Path

from kbp.db.server import PrivateServer

if __name__ == "__main__":
    sys.stdin.readline()
    os.close(int(sys.argv[2]))
    PrivateServer(Path(sys.argv[1])).stop_if_unused()
