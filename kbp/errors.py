"""The errors that a user can cause and mend. Anything else is a bug, and keeps its traceback."""


class KbpError(Exception):
    """Something kbp cannot do; the message gives the cause and the way out."""


class InputError(KbpError):
    """A fault at one place in a user's file."""

    def __init__(self, file: object, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = str(file), line, cause

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"
