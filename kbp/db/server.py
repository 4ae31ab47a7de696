"""The private PostgreSQL server that lives in a workspace.

Three file locks keep order, and the kernel frees them however a process ends. `control` is held while the
server is started or stopped, `users` is shared by everyone who is using it, and `alive` is inherited by the
server's own processes, so it tells whether any is left without trusting a process id.
"""

import fcntl
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from kbp.errors import KbpError

ADMIN, OWNER, DATABASE = "postgres", "kbp", "kbp"
_NOBODY = 65534
_PATIENCE_SECONDS = 600
_SETTINGS = {
    **{"listen_addresses": "", "unix_socket_permissions": "0700"},
    **{"shared_buffers": "256MB", "work_mem": "32MB", "random_page_cost": "1.1", "jit": "off"},
}

# PostgreSQL refuses to run as root. Either prefix gives it another user id and still lets it pass through
# root's closed folders, so no folder has to be opened up. Containers often forbid the first.
_USER_NAMESPACE = ["unshare", "--user", f"--map-user={_NOBODY}", f"--map-group={_NOBODY}"]
_OTHER_ACCOUNT = [
    *("setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups", "--securebits=+no_setuid_fixup"),
    *("--inh-caps=+dac_override", "--ambient-caps=+dac_override"),
]


class PrivateServer:
    def __init__(self, home: Path) -> None:
        self.folder = home.expanduser().absolute() / "postgres"
        self._data = self.folder / "data"
        self._pid_file = self._data / "postmaster.pid"
        self._keep_marker = self.folder / "keep-running"
        self._log = self.folder / "server.log"
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def acquire(self) -> None:
        """Start the server if need be, and keep it up until `release` or the end of this process."""
        if self.folder.parent.is_file():
            raise KbpError(f"{self.folder.parent} is a file, and the workspace (KBP_HOME) must be a folder.")
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        (self.folder / ".gitignore").write_text("*\n")
        with self._lock("control", fcntl.LOCK_EX):
            with self._lock("users", fcntl.LOCK_SH) as share:
                self._watchdog = subprocess.Popen(
                    [sys.executable, "-P", "-m", "kbp.db.watchdog", str(self.folder.parent), str(share.fileno())],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    pass_fds=[share.fileno()],
                    env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])},
                    start_new_session=True,
                )
            if not self._wait_until_ready():
                self._start()

    def release(self) -> None:
        if self._watchdog:
            self._watchdog.communicate(b"\n")
            self._watchdog = None
        if self._process:
            self._process.poll()

    def keep_running(self) -> None:
        """Leave the server up after the last user has gone, until `stop`."""
        self._keep_marker.touch()

    def stop(self) -> bool:
        """Stop the server now, or as soon as the kbp commands that are using it end. True if it is down."""
        if not self.folder.exists():
            return True
        self._keep_marker.unlink(missing_ok=True)
        self.stop_if_unused()
        return not self.is_running()

    def stop_if_unused(self) -> None:
        with self._lock("control", fcntl.LOCK_EX):
            if self._keep_marker.exists() or self._is_held("users") or not self._wait_until_ready():
                return
            sockets = self._socket_folder()
            os.kill(int(self._pid_lines()[0]), signal.SIGINT)
            self._lock("alive", fcntl.LOCK_SH).close()
            shutil.rmtree(sockets, ignore_errors=True)

    def is_running(self) -> bool:
        return self.folder.exists() and self._is_held("alive")

    def url(self, user: str = OWNER, database: str = DATABASE) -> str:
        # The port is spelled out so that a PGPORT meant for another server has no say.
        return f"postgresql://{user}@/{database}?host={quote(str(self._socket_folder()))}&port=5432"

    def _start(self) -> None:
        from kbp.downloads import NEWEST_POSTGRES, postgres_programs

        version = self._data / "PG_VERSION"
        programs = postgres_programs(int(version.read_text()) if version.exists() else NEWEST_POSTGRES)
        prefix = _unprivileged()
        if not version.exists():
            self._create(prefix, programs)
        _hand_over(self._data, prefix)
        self._keep_marker.unlink(missing_ok=True)
        self._pid_file.unlink(missing_ok=True)
        # A socket's path may have only about 100 bytes, so it cannot live in the workspace.
        settings = {**_SETTINGS, "unix_socket_directories": tempfile.mkdtemp(prefix="kbp-", dir="/tmp")}
        with self._lock("alive", fcntl.LOCK_EX) as alive, self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [*prefix, programs / "postgres", "-D", self._data, *(f"--{k}={v}" for k, v in settings.items())],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[alive.fileno()],
                env=_environment(),
                start_new_session=True,
            )
        if not self._wait_until_ready():
            shutil.rmtree(settings["unix_socket_directories"])
            raise KbpError(f"The private server did not start: {_cause(self._log.read_text())} (see {self._log})")

    def _create(self, prefix: list[str], programs: Path) -> None:
        """Build the data folder under another name, so that an interrupted attempt is never taken for one."""
        draft = self.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        _hand_over(draft, prefix)
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        access = [f"--username={ADMIN}", "--auth-local=trust", "--auth-host=reject"]
        accounts = f"CREATE ROLE {OWNER} LOGIN\nCREATE DATABASE {DATABASE} OWNER {OWNER}\n"
        for command, script in (
            ([f"{programs}/initdb", "-D", str(draft), *locale, *access], ""),
            ([f"{programs}/postgres", "--single", "-D", str(draft), "--exit_on_error=on", "postgres"], accounts),
        ):
            done = subprocess.run([*prefix, *command], input=script, capture_output=True, text=True, env=_environment())
            if done.returncode:
                raise KbpError(f"Could not create a database in {self.folder}: {_cause(done.stderr)}")
        draft.rename(self._data)

    def _wait_until_ready(self) -> bool:
        """False once no process of the server is left."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._is_held("alive"):
            lines = self._pid_lines()
            if lines[7:8] == ["ready"]:
                if _listens(Path(lines[4])):
                    return True
                if not Path(lines[4]).exists():  # something has cleaned /tmp, so nobody can reach this server
                    with suppress(ProcessLookupError):
                        os.kill(int(lines[0]), signal.SIGINT)
            if time.monotonic() > deadline:
                raise KbpError(f"The private server runs but does not answer; see {self._log}")
            time.sleep(0.01)
        return False

    def _pid_lines(self) -> list[str]:
        try:
            return [line.strip() for line in self._pid_file.read_text().splitlines()]
        except FileNotFoundError:
            return []

    def _socket_folder(self) -> Path:
        return Path("".join(self._pid_lines()[4:5]))

    def _lock(self, name: str, mode: int) -> IO[bytes]:
        file = (self.folder / f"{name}.lock").open("ab")
        try:
            fcntl.flock(file, mode)
        except BaseException:
            file.close()
            raise
        return file

    def _is_held(self, name: str) -> bool:
        try:
            self._lock(name, fcntl.LOCK_EX | fcntl.LOCK_NB).close()
        except BlockingIOError:
            return True
        return False


def _listens(socket_folder: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(socket_folder / ".s.PGSQL.5432")) == 0


def _unprivileged() -> list[str]:
    if os.geteuid() != 0:
        return []
    for prefix in _USER_NAMESPACE, _OTHER_ACCOUNT:
        if shutil.which(prefix[0]) and subprocess.run([*prefix, "true"], capture_output=True).returncode == 0:
            return prefix
    raise KbpError(
        "PostgreSQL will not run as root, and neither unshare nor setpriv (util-linux) works here. "
        "Run kbp as an ordinary user, or set KBP_DATABASE_URL."
    )


def _hand_over(data: Path, prefix: list[str]) -> None:
    """PostgreSQL insists on owning its data folder, and who that is depends on the prefix."""
    owner = _NOBODY if prefix is _OTHER_ACCOUNT else os.geteuid()
    if data.stat().st_uid == owner:
        return
    if not prefix or data.stat().st_uid not in (0, _NOBODY):
        raise KbpError(f"{data} belongs to another user. Run kbp as that user, or set KBP_HOME to another folder.")
    for path in *data.rglob("*"), data:
        os.chown(path, owner, owner, follow_symlinks=False)


def _environment() -> dict[str, str]:
    return {**{name: value for name, value in os.environ.items() if not name.startswith("PG")}, "LC_ALL": "C"}


def _cause(output: str) -> str:
    lines = output.strip().splitlines() or ["it gave no reason"]
    return next((line for line in lines if "FATAL" in line or "error" in line), lines[-1])
