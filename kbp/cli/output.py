"""Results as text on standard output."""

import json
import re
from collections.abc import Iterable, Sequence
from numbers import Number
from pathlib import Path

from kbp.errors import InputError, KbpError
from kbp.progress import counted

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WIDEST_PADDING = 60


def printable(text: str) -> str:
    """Show control characters as escapes, so that no document can steer the terminal."""
    return _CONTROL.sub(lambda character: character[0].encode("unicode_escape").decode(), text)


def cell_text(value: object) -> str:
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], decimals: int | None = None) -> None:
    rows = list(rows)
    numeric = [any(isinstance(row[column], Number) for row in rows) for column in range(len(header))]

    def text(value: object) -> str:
        return f"{value:.{decimals}f}" if decimals and isinstance(value, float) else printable(cell_text(value))

    lines = [[text(value) for value in row] for row in (header, *rows)]
    widths = [min(max(map(len, column)), _WIDEST_PADDING) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        cells = (c.rjust(w) if right else c.ljust(w) for c, w, right in zip(line, widths, numeric, strict=True))
        print("  ".join(cells).rstrip())


def report_faults(submission: Path, faults: Sequence[InputError]) -> None:
    if faults:
        raise KbpError("\n".join([*map(str, faults), f"{counted(len(faults), 'fault')} found."]))
    print(printable(f"{submission} is valid"))
