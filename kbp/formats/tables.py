"""Rows with named columns, from CSV in its many dialects, xlsx or JSON Lines."""

import csv
import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from kbp.errors import InputError
from kbp.formats.files import LARGEST_TABLE, check_decoded, read_lines, read_text, storable, suffix
from kbp.formats.values import day_comes_first, parse_number, parse_period
from kbp.formats.workbooks import sheet_rows
from kbp.progress import log
from kbp.text.period import Period

T = TypeVar("T")
NumberedCells = tuple[int, list[str]]

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", *JSON_SUFFIXES)
LONGEST_NAME = 500  # characters: ids and names are indexed
UNNAMED = "\t"  # starts the key of a column with no name; names are stripped, so it starts no other
_HEADER_WITHIN = 30  # rows

csv.field_size_limit(LARGEST_TABLE)


def column_key(name: str) -> str:
    """What is left of a column's name when case and spacing are set aside."""
    return re.sub(r"[\W_]+", "", name.casefold())


@dataclass
class Row:
    table: "Table"
    line: int
    cells: dict[str, Any]  # the columns that were asked for, under the names they were asked by
    extra: dict[str, Any]  # all others
    written: dict[str, Any] = field(default_factory=dict)  # every column, in the order of the file

    def error(self, cause: str) -> InputError:
        return InputError(self.table.path, self.line, cause)

    def text(self, column: str) -> str:
        """The cell as it was written; empty if there is none."""
        value = self.cells.get(column)
        if isinstance(value, list | dict | bool):
            raise self.error(f"{column} must be text, not {json.dumps(value)[:40]}")
        return "" if value is None else str(value)

    def name(self, column: str, *, required: bool = True) -> str:
        name = " ".join(self.text(column).split())
        if required and not name:
            raise self.error(f"{column} is empty or missing")
        if len(name) > LONGEST_NAME:
            raise self.error(f"{column} is longer than the limit of {LONGEST_NAME} characters")
        return name

    def number(self, column: str, written: str) -> str | None:
        try:
            return parse_number(written, self.table.delimiter == ";")
        except ValueError as error:
            raise self.error(f"{column}: {error}") from None

    def period(self, column: str, written: str) -> Period | None:
        try:
            return parse_period(written, lambda: self.table.day_first)
        except ValueError as error:
            raise self.error(f"{column}: {error}") from None


@dataclass
class Table:
    path: Path
    required: Sequence[str]
    optional: Sequence[str] = ()
    renames: Mapping[str, str] = field(default_factory=dict)
    any_of: Sequence[str] = ()  # optional columns of which one must be there
    delimiter: str = ","
    headings: dict[str, str] = field(default_factory=dict)  # each column's name as it was written
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the first present stands in for a column
    grid: Sequence[NumberedCells] = ()  # the file's cells, if the caller has read them already

    def read(self, convert: Callable[[Row], T]) -> Iterator[T | InputError]:
        """Each row converted, or what is wrong with it. A fault of the whole file is raised."""
        is_json = suffix(self.path) in JSON_SUFFIXES and not self.grid
        for row in self._json_rows() if is_json else self._grid_rows():
            try:
                yield row if isinstance(row, InputError) else convert(row)
            except InputError as error:
                yield error

    def read_strictly(self, convert: Callable[[Row], T]) -> Iterator[T]:
        for item in self.read(convert):
            if isinstance(item, InputError):
                raise item
            yield item

    def row(self, line: int, record: Mapping[str, Any]) -> Row:
        return self._row(line, self._columns(list(record), line), list(record.values()))

    @cached_property
    def day_first(self) -> bool | None:
        """Whether 03/04/2005 is in April, if the file's other dates settle it."""
        rows = (row for row in self.read(lambda row: row) if isinstance(row, Row))
        return day_comes_first(str(cell) for row in rows for cell in (*row.cells.values(), *row.extra.values()))

    @cached_property
    def _known(self) -> dict[str, str]:
        known = {column_key(name): name for name in (*self.required, *self.optional)}
        return known | {column_key(old): known.get(column_key(new), new) for old, new in self.renames.items()}

    def _columns(self, header: Sequence[str], line: int) -> list[str]:
        columns = [self._known.get(column_key(name), name.strip()) for name in header]
        unknown = {key: at for at, key in enumerate(map(column_key, header)) if key not in self._known}
        for name, synonyms in self.synonyms.items():
            positions = [unknown[key] for key in map(column_key, synonyms) if key in unknown]
            if positions and name not in columns:
                columns[positions[0]] = name
        if twice := next((name for name in filter(None, columns) if columns.count(name) > 1), None):
            raise InputError(self.path, line, f"there are two columns named {twice!r}; rename one")
        absent = [name for name in (*self.required, *self.optional) if name not in columns]
        for name in columns:
            if column_key(name) not in self._known and (meant := get_close_matches(name.lower(), absent, 1, 0.8)):
                raise InputError(
                    self.path,
                    line,
                    f"unknown column {name!r}: did you mean {meant[0]!r}? Rename it, or pass "
                    f"--map '{name}={meant[0]}' (or '{name}={name}' to keep it as an extra column)",
                )
        missing = [name for name in self.required if name in absent]
        if missing := missing or (list(self.any_of) if set(self.any_of) <= set(absent) else []):
            found = ", ".join(name[:30] for name in header[:12])
            wanted = " or ".join(map(repr, missing[: len(self.any_of) or 1]))
            raise InputError(self.path, line, f"no column {wanted} among: {found}. Name it so, or use --map")
        self.headings |= dict(zip(columns, header, strict=True))
        return columns

    def _row(self, line: int, columns: Sequence[str], cells: Sequence[Any]) -> Row:
        row = Row(self, line, {}, {})
        for position, (name, cell) in enumerate(zip(columns, cells, strict=False), 1):
            row.written[name or f"{UNNAMED}{position}"] = cell
            if name in self.required or name in self.optional:
                row.cells[name] = cell
            elif cell not in ("", None):
                row.extra[name or f"column {position}"] = cell
        return row

    def _grid_rows(self) -> Iterator[Row | InputError]:
        grid = self.grid or (sheet_rows(self.path) if suffix(self.path) == ".xlsx" else self._delimited())
        filled = ((line, cells) for line, cells in grid if any(cell.strip() for cell in cells))
        top = list(islice(filled, _HEADER_WITHIN))
        if not top:
            raise InputError(self.path, None, "the file is empty")
        header_line, header = max(top, key=lambda row: self._recognised(row[1]))
        columns = self._columns(header, header_line)
        width = max(position for position, name in enumerate(columns, 1) if name)
        if top[-1][0] == header_line and len(top) < _HEADER_WITHIN:
            log.warning("%s: the table has a header and no rows", self.path)
        for rows in top, filled:
            for line, cells in rows:
                if line <= header_line or cells == header:
                    continue
                if len(cells) < width or any(cell.strip() for cell in cells[width:]):
                    advice = "a cell is missing" if len(cells) < width else f"quote cells that hold {self.delimiter!r}"
                    yield InputError(self.path, line, f"{len(cells)} cells under {width} columns; {advice}")
                else:
                    yield self._row(line, columns, cells)

    def _recognised(self, cells: Sequence[str]) -> int:
        return len({column_key(cell) for cell in cells if len(cell) < LONGEST_NAME} & self._known.keys())

    def _delimited(self) -> Iterator[NumberedCells]:
        text = storable(read_text(self.path))
        top = [line for line in text[:100_000].splitlines() if line.strip()][:_HEADER_WITHIN] or [""]
        # The delimiter is the one under which some line reads best as the header.
        self.delimiter, header = max(
            ((delimiter, line) for line in top for delimiter in ",;\t|"),
            key=lambda trial: self._recognised(next(csv.reader([trial[1]], delimiter=trial[0]), [])),
        )
        padded = f"{self.delimiter} " in header
        quote = None if self.delimiter == "\t" and _quotes_are_text(text) else '"'
        reader = csv.reader(
            StringIO(text, newline=""), delimiter=self.delimiter, quotechar=quote, skipinitialspace=padded, strict=True
        )
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            cause = f'a quote is unclosed or misplaced ({error}); write "" for a quote inside a quoted cell'
            raise InputError(self.path, line, cause) from None

    def _json_rows(self) -> Iterator[Row | InputError]:
        columns_of: dict[tuple[str, ...], list[str]] = {}
        for line, text in read_lines(self.path):
            if not text.strip():
                continue
            try:
                record = _json_object(text, self.path, line)
                if (header := tuple(record)) not in columns_of:
                    columns_of[header] = self._columns(header, line)
                yield self._row(line, columns_of[header], list(record.values()))
            except InputError as error:
                yield error


def _quotes_are_text(tab_separated: str) -> bool:
    """Spreadsheets quote the cells of a TSV file and most programs do not. Then each line is a row, as it stands."""
    lines = [line.split("\t") for line in re.split(r"\r\n|[\r\n]", tab_separated) if line.strip()]
    unpaired = (cell.startswith('"') and not re.fullmatch(r'"(?:[^"]|"")*+"', cell) for line in lines for cell in line)
    return len({len(line) for line in lines}) == 1 and any(unpaired)


def _json_object(text: str, path: Path, line: int) -> dict[str, Any]:
    check_decoded(text, path, line)
    try:
        record = _storable_json(json.loads(text.lstrip("\ufeff")))
    except json.JSONDecodeError as error:
        cause = f"not valid JSON ({error.msg}, column {error.colno}); JSON Lines has one whole object a line"
        raise InputError(path, line, cause) from None
    except (RecursionError, ValueError):
        raise InputError(path, line, "the JSON is nested too deeply, or a number in it is too long") from None
    if not isinstance(record, dict):
        raise InputError(path, line, "not a JSON object; JSON Lines has one {...} a line")
    return record


def _storable_json(value: Any) -> Any:
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, list):
        return [_storable_json(item) for item in value]
    if isinstance(value, dict):
        return {storable(key): _storable_json(item) for key, item in value.items()}
    # pandas writes a missing value as NaN.
    return None if isinstance(value, float) and not math.isfinite(value) else value
