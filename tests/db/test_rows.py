"""Every call that reads a statement names a type that fits it. PostgreSQL describes the statements and runs none."""

import ast
import datetime
import importlib
import re
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kbp
from kbp.db.bundled import SQL, statement
from kbp.db.rows import row_maker, text_array

PACKAGE = Path(kbp.__file__).parent
PYTHON_TYPES = {
    **dict.fromkeys(["text", "name", "varchar"], str),
    **dict.fromkeys(["int2", "int4", "int8"], int),
    **dict.fromkeys(["float4", "float8"], float),
    **dict.fromkeys(["json", "jsonb"], Any),
    **{"bool": bool, "bytea": bytes, "date": datetime.date, "timestamptz": datetime.datetime},
}


def reading_calls():
    """The method, the type and the statement's name. A name with a part left open stands for all that it may be."""
    for file in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_bytes())):
            match call:
                case ast.Call(
                    ast.Attribute(attr="rows" | "row" | "stream" | "column" | "value" as method),
                    [kind, ast.Constant(str()) | ast.JoinedStr() as name],
                ):
                    module = importlib.import_module(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts))
                    parts = getattr(name, "values", [name])
                    pattern = "".join(part.value if isinstance(part, ast.Constant) else "*" for part in parts)
                    names = [found.relative_to(SQL).as_posix()[:-4] for found in SQL.glob(f"{pattern}.sql")]
                    yield from ((method, eval(ast.unparse(kind), vars(module)), own) for own in names or [pattern])


def columns_of(db, name):
    numbers = {}
    query = re.sub(rb"%\((\w+)\)[sb]", lambda m: b"$%d" % numbers.setdefault(m[1], len(numbers) + 1), statement(name))
    prepared = db.connection.pgconn.prepare(b"", query)
    assert not prepared.error_message, name
    described = db.connection.pgconn.describe_prepared(b"")
    for number in range(described.nfields):
        info = db.connection.adapters.types[described.ftype(number)]
        own = PYTHON_TYPES.get(info.name, info.name)
        yield described.fname(number).decode(), list[own] if described.ftype(number) == info.array_oid else own


def fits(declared, actual):
    """Whether a column can be null is more than PostgreSQL tells."""
    if get_origin(declared) in (Union, UnionType):
        return all(fits(option, actual) for option in get_args(declared) if option is not NoneType)
    if get_origin(declared) is Literal:
        return actual is str
    if get_origin(declared) is get_origin(actual) is list:
        # An array's type does not tell its dimensions.
        return fits(*get_args(declared), *get_args(actual)) or fits(*get_args(declared), actual)
    return actual in (Any, declared)


def test_each_type_fits_its_statement(db):
    calls, misfits = list(reading_calls()), []
    for method, kind, name in calls:
        names, types = zip(*columns_of(db, name), strict=True)
        if method in ("column", "value"):
            pairs = [(kind, types[0])]
        elif kind is object:
            continue
        else:
            declared = get_args(kind) or get_type_hints(kind).values()
            pairs = zip(declared, row_maker(kind, name, names)(types), strict=True)
        misfits += [(name, kind, *pair) for pair in pairs if not fits(*pair)]
    assert len(calls) > 50
    assert misfits == []


class Coverage(NamedTuple):
    annotated: int
    documents: int


def test_fields_are_filled_by_name(kb, db, stories):
    kb.load_documents(stories(one="A ferry sank."))
    expected = [Coverage(annotated=0, documents=1)]
    assert db.rows(Coverage, "corpus/coverage") == list(db.stream(Coverage, "corpus/coverage")) == expected


@pytest.mark.parametrize(
    ("kind", "cause"), [(Coverage, "no column annotated, documents"), (tuple[str, str], "not fit")]
)
def test_a_type_that_does_not_fit_is_refused_even_without_rows(db, kind, cause):
    with pytest.raises(TypeError, match=cause):
        db.rows(kind, "sources/paths")
    with pytest.raises(TypeError, match=cause):
        list(db.stream(kind, "sources/paths"))


def test_an_array_of_any_texts_arrives_as_it_was(kb):
    @given(st.lists(st.text('ab"\\{}, \t\nNUL', max_size=6) | st.just("NULL"), max_size=4))
    def check(texts):
        assert kb.sql("SELECT %s::text[]", [text_array(texts)]) == [(texts,)]

    check()
