"""The slots that discovery fills: the seven of TAC, and those that the user declares."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from psycopg.types.json import Jsonb
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from kbp.db.connection import Database
from kbp.errors import InputError
from kbp.formats.relations import EMPLOYER, LEADER, RESIDENCE, RESIDENCES, SPOUSE, TITLE, slot_named
from kbp.formats.settings import read_settings

Kind = Literal["person", "organization", "place"]
Cue = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^\s*[^\W\d_]+\s*$")]


class Relation(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = Field(pattern=r"^[a-z][a-z0-9_]*(:[a-z][a-z0-9_]*)?$", max_length=100)
    entity: Kind
    filler: Kind
    cues: tuple[Cue, ...] = ()
    many: bool = True


class Types(NamedTuple):
    entity: str
    filler: str


BUILT_IN = {
    SPOUSE: Types("person", "person"),
    TITLE: Types("person", "title"),
    EMPLOYER: Types("person", "organization"),
    **dict.fromkeys(RESIDENCES, Types("person", "place")),
    LEADER: Types("organization", "person"),
}


def family(slot: str) -> str:
    """What is learned as one: a sentence says that somebody lives in a place in the same way whatever its size."""
    return RESIDENCE if slot in RESIDENCES else slot


def declared(db: Database) -> list[Relation]:
    return [Relation(**row.definition) for row in db.rows("relations/declared")]


def slot_types(db: Database) -> dict[str, Types]:
    return BUILT_IN | {relation.name: Types(relation.entity, relation.filler) for relation in declared(db)}


def declare(db: Database, path: Path) -> Relation:
    relation = read_settings(Relation, path)
    if built_in := _built_in_named(relation.name):
        raise InputError(path, None, f"{relation.name} is a name of the built-in {built_in}; choose another")
    db.execute("relations/declare", name=relation.name, definition=Jsonb(relation.model_dump()))
    return relation


def _built_in_named(name: str) -> str | None:
    try:
        return name if name == RESIDENCE else slot_named(name)
    except ValueError:
        return None
