"""The errors that a user can cause and mend. Anything else is a bug, and keeps its traceback."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

is_command = ContextVar("is_command", default=False)  # advice names options then, and otherwise arguments

_OUT_OF_MEMORY = "Out of memory. Split the input into smaller files, or free some memory. Finished work is kept."
_REMEDIES = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT], "Free some space, and run the command again."),
    **dict.fromkeys([errno.EACCES, errno.EPERM, errno.EROFS], "Change its permissions, or use another place."),
    **dict.fromkeys([errno.EMFILE, errno.EFBIG, errno.EAGAIN], "Raise the limit that ulimit -a shows for it."),
    **dict.fromkeys([errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.ELOOP], "Check the path."),
    errno.ENOMEM: "Free some memory, and run the command again.",
}


class KbpError(Exception):
    """Something kbp cannot do; the message gives the cause and the way out."""


class NoWorkspaceError(KbpError):
    def __init__(self, home: object | None) -> None:
        """With no `home`, it is the user's own server that has none."""
        place, variable = (home, "KBP_HOME") if home else ("that database URL", "KBP_DATABASE_URL")
        super().__init__(f"There is no workspace at {place}. Begin with kbp load, or set {variable} to where one is.")


class RowNumber(int):
    """Stands for the line where a row has none of its own. It counts rows from 1."""


class InputError(KbpError):
    """A fault at one place in a user's file."""

    def __init__(self, file: object, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = str(file), line, cause

    def __str__(self) -> str:
        unit = "row" if isinstance(self.line, RowNumber) else "line"
        return f"{self.file}, {unit} {self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"


@contextmanager
def system_failures() -> Iterator[None]:
    """What the machine refuses becomes a KbpError."""
    try:
        yield
    except MemoryError as error:
        raise KbpError(_OUT_OF_MEMORY) from error
    except BrokenPipeError:  # the reader of the output has seen enough
        raise
    except OSError as error:
        raise KbpError(f"{error.filename}: {explained(error)}" if error.filename else explained(error)) from error


def explained(error: OSError) -> str:
    return f"{error.strerror or error}. {_REMEDIES.get(error.errno or 0, '')}".strip()
