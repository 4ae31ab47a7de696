"""Write CSV in which text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell such as =1+1. With an apostrophe before it, it does not."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def write_csv(file: TextIO, rows: Iterable[Sequence[str]], *, guard_formulas: bool = True) -> None:
    plain = csv.writer(file, lineterminator="\n")
    quoted = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in rows:
        # Before Python 3.13, a lone carriage return is not quoted unless it is part of the line terminator.
        writer = quoted if any("\r" in cell for cell in row) else plain
        writer.writerow(map(as_text, row) if guard_formulas else row)
