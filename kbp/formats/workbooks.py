"""The first sheet of an xlsx workbook, as the text that a CSV of it would hold."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from kbp.errors import InputError
from kbp.formats.files import LARGEST_TABLE, storable


def sheet_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    from openpyxl import load_workbook

    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_TABLE:
                raise ValueError(f"it unpacks to more than the limit of {LARGEST_TABLE:,} bytes")
        with path.open("rb") as file:
            sheet = load_workbook(file, read_only=True, data_only=True).worksheets[0]
            sheet.reset_dimensions()  # some writers state the size wrongly
            rows = [[_text(cell) for cell in row] for row in sheet.iter_rows()]
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise InputError(path, None, f"cannot be read as a workbook: {error}") from None
    width = max(map(len, rows), default=0)
    return ((line, row + [""] * (width - len(row))) for line, row in enumerate(rows, 1) if row)


def _text(cell: Any) -> str:
    if isinstance(cell.value, datetime):
        # A spreadsheet turns a typed "March 2004" into the first of that month, and only the format remembers.
        shown = cell.number_format.lower()
        return cell.value.date().isoformat()[: 10 if "d" in shown else 7 if "m" in shown else 4]
    if isinstance(cell.value, float) and cell.value.is_integer():
        return str(int(cell.value))
    return "" if cell.value is None else storable(str(cell.value))
