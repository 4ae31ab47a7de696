"""Rows on their way from and to the server."""

from collections.abc import Sequence
from typing import Any, get_args

from psycopg.rows import RowFactory, RowMaker, namedtuple_row, no_result


def rows_of(kind: Any, name: str) -> RowFactory[Any]:
    """Rows of `object` have each column as an attribute, for pages and fingerprints. Typed code cannot read them."""
    if kind is object:
        return namedtuple_row
    return lambda cursor: row_maker(kind, name, [c.name for c in found]) if (found := cursor.description) else no_result


def row_maker(kind: Any, name: str, columns: Sequence[str]) -> RowMaker[Any]:
    """A NamedTuple takes the columns that its fields name, and `tuple[...]` takes all, in order."""
    if not hasattr(kind, "_fields"):
        if len(get_args(kind)) != len(columns):
            raise TypeError(f"The columns of sql/{name}.sql, {', '.join(columns)}, do not fit {kind}")
        return tuple
    if missing := [field for field in kind._fields if field not in columns]:
        raise TypeError(f"sql/{name}.sql has no column {', '.join(missing)} for {kind.__name__}")
    make: RowMaker[Any] = kind._make
    if kind._fields == tuple(columns):
        return make
    places = [columns.index(field) for field in kind._fields]
    return lambda values: make([values[place] for place in places])


def text_array(texts: Sequence[str]) -> str:
    """As COPY reads one. psycopg's own way with lists is slow, as it escapes item by item."""
    escaped = "\0".join(texts).replace("\\", "\\\\").replace('"', '\\"').replace("\0", '","')
    return f'{{"{escaped}"}}' if texts else "{}"
