"""Event records and event queries: read them from files, store them and read them back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kbp.db.connection import Database
from kbp.db.sources import LoadCounts, without_conflicts
from kbp.errors import InputError, KbpError
from kbp.events.dump_events import dump_events
from kbp.events.template import Template
from kbp.events.written_table import keep_written_rows
from kbp.formats.dumps import dump_kind
from kbp.formats.tables import Row, Table
from kbp.formats.values import is_blank
from kbp.knowledge.records import Record, load_records
from kbp.progress import listed, log

# For each slot its values, each with its spellings. A missing slot is unknown; an empty one is known to have none.
Values = dict[str, list[list[str]]]


@dataclass
class Event:
    name: str
    key: str = ""  # as it was written
    date: str = ""  # a column of this name helps to tell events apart, also when it is not a slot
    values: Values = field(default_factory=dict)
    named_by_key: bool = False


def load_events(
    db: Database, template: Template, paths: Sequence[Path], renames: Mapping[str, str], skip_bad: bool
) -> LoadCounts:
    written: list[tuple[Record, Row]] = []

    def record(row: Row) -> Record:
        event = _event(template, row)
        facts = [
            {"entity": event.name, "slot": slot, "filler": spellings[0], "spellings": spellings}
            for slot, values in event.values.items()
            for spellings in values
        ]
        content = {"key": event.key, "date": event.date, "stated": [*event.values], "facts": facts, "extra": row.extra}
        written.append((Record(row.table.path, row.line, event.name, content), row))
        return written[-1][0]

    def read(path: Path) -> Iterator[Record | InputError]:
        if kind := dump_kind(path):
            table, events = _table(template, path, {}), dump_events(db, template, path, kind)
            return (event if isinstance(event, InputError) else record(Row(table, *event, {})) for event in events)
        records = _table(template, path, renames).read(record)
        return without_conflicts(records, lambda record: (record.name, record.digest, record.file, record.line))

    before = {event.name: event for event in known_events(db, template)}
    settings = renames, template.model_dump_json()
    counts = load_records(
        db, paths, "events", template.name, read, settings=settings, template=template.name, skip_bad=skip_bad
    )
    keep_written_rows(db, template, written)
    after = known_events(db, template) if counts.changed else []
    if thinner := [event.name for event in after if _has_lost(event, before.get(event.name, event))]:
        log.warning(
            "A record is replaced whole, and these now lack columns or have another date: %s. "
            "If that was not meant, unload the file or load the whole records.",
            listed(thinner),
        )
    return counts


def _has_lost(event: Event, earlier: Event) -> bool:
    other_date = bool(earlier.date) and event.date != earlier.date
    return other_date or bool(earlier.key and not event.key) or not earlier.values.keys() <= event.values.keys()


def known_events(db: Database, template: Template) -> list[Event]:
    events = []
    for row in db.rows("knowledge/records", task=template.name):
        values: Values = {slot: [] for slot in row.content["stated"] if slot in template.slots}
        for fact in row.content["facts"]:
            values.get(fact["slot"], []).append(fact["spellings"])
        events.append(Event(row.name, row.content["key"], row.content["date"], values))
    return events


def read_events(template: Template, path: Path, renames: Mapping[str, str] | None = None) -> list[Event]:
    """Queries or gold records, without storing them."""
    return _distinct(_table(template, path, renames or {}).read(lambda row: (_event(template, row), row)))


def events_from(template: Template, records: Iterable[object]) -> list[Event]:
    """Queries given in Python, read as the lines of a file would be."""
    table, rows = _table(template, Path("queries"), {}), []
    for number, record in enumerate(records, 1):
        if not isinstance(record, Mapping):
            raise KbpError('Queries are a file or a list of dictionaries, such as a DataFrame\'s to_dict("records").')
        rows.append(table.row(number, record))
    return _distinct((_event(template, row), row) for row in rows)


def _distinct(lines: Iterable[tuple[Event, Row] | InputError]) -> list[Event]:
    events = {}
    for item in without_conflicts(lines, lambda item: (item[0].name, repr(item[0]), item[1].table.path, item[1].line)):
        if isinstance(item, InputError):
            raise item
        events[item[0].name] = item[0]
    return list(events.values())


def _table(template: Template, path: Path, renames: Mapping[str, str]) -> Table:
    optional = [*template.slots, "date"]
    if template.key:
        return Table(path, [], ["event", template.key, *optional], renames, any_of=["event", template.key])
    return Table(path, ["event"], optional, renames)


def _event(template: Template, row: Row) -> Event:
    key = row.name(template.key, required=False) if template.key else ""
    key = "" if is_blank(key) else key
    named_by_key = "event" not in row.cells
    name = row.name(template.key if template.key and named_by_key else "event")
    if name.lower() in ("total", "totals", "grand total") and not key:
        raise row.error("this is a row of totals, not an event; remove it")
    values = {}
    for slot, settings in template.slots.items():
        cell = row.cells.get(slot)
        if (found := _values(row, slot, settings.type, cell)) or cell == []:
            values[slot] = found
    dates = values.get("date") or _values(row, "date", "date", row.cells.get("date"))
    return Event(name, key, dates[0][0] if dates else "", values, named_by_key)


def _values(row: Row, slot: str, slot_type: str, cell: Any) -> list[list[str]]:
    listed = cell.split("|") if isinstance(cell, str) else cell if isinstance(cell, list) else [cell]
    values = []
    for value in listed:
        spellings = (_spelling(row, slot, slot_type, item) for item in (value if isinstance(value, list) else [value]))
        if (distinct := list(dict.fromkeys(filter(None, spellings)))) and distinct not in values:
            values.append(distinct)
    return values


def _spelling(row: Row, slot: str, slot_type: str, written: Any) -> str | None:
    if isinstance(written, list | dict | bool):
        raise row.error(f"{slot} must be a value, a list of values, or a list of lists of spellings")
    text = "" if written is None else " ".join(str(written).split())
    if is_blank(text):
        return None
    if slot_type == "number":
        return row.number(slot, text)
    return str(row.period(slot, text)) if slot_type == "date" else text
