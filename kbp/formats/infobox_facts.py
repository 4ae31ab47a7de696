"""Turn infobox fields into dated relations, by mappings that are data."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict, field_validator

from kbp.formats.field_values import is_a_value, items, term_between, terms_in
from kbp.formats.pages import Page
from kbp.formats.places import residences
from kbp.formats.relations import LEADER, RESIDENCE, SPOUSE, TITLE, Bounds, KnownFact, slot_named
from kbp.formats.settings import read_settings
from kbp.formats.tables import column_key
from kbp.formats.wikitext import Infobox, Value, infobox_key, name_in, value_of

BUNDLED = Path(__file__).with_suffix(".toml")

_ORDINALS = re.compile(r"^(?:\d+(?:st|nd|rd|th)(?:,|,? and|,? &)?(?: |$))+")
_CONSTITUENCY = re.compile(r"\n(?:from|for)\b.*| from [^\n]*\bdistrict$|\nActing$", re.DOTALL)
_ROLE = re.compile(
    r"(?i)\b(?:c[eoft]o|chair\w*|president|(?:co-?)?founder|director|officer|executive|manager|secretary|editor)\b"
)


class Relation(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    slot: str
    fields: list[str]
    infoboxes: list[str] = []
    filler: str = "{}"
    start: str = ""
    end: str = ""
    terms: str = ""

    @field_validator("slot")
    @classmethod
    def _usual_name(cls, slot: str) -> str:
        return slot if slot == RESIDENCE else slot_named(slot)


class FieldMap(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    people: list[str] = []
    relations: list[Relation] = []


def field_map(extension: Path | None = None) -> FieldMap:
    """The bundled mappings, after those of the user's file."""
    maps = [read_settings(FieldMap, path) for path in (extension, BUNDLED) if path]
    return FieldMap(people=[n for m in maps for n in m.people], relations=[r for m in maps for r in m.relations])


def is_among(infobox: Infobox, names: list[str]) -> bool:
    return any(fnmatchcase(infobox.name, _name_pattern(name)) for name in names)


def fields_named(infobox: Infobox, name: str) -> Iterator[tuple[str, Value]]:
    """The fields that a name such as "office#" stands for, each with its number, which may be empty."""
    for field in filter(None, map(_field_pattern(name).fullmatch, infobox.fields)):
        yield "".join(field.groups()), value_of(infobox.fields[field[0]])


def facts_on(page: Page, mapping: FieldMap) -> Iterator[KnownFact]:
    entity = name_in(page.title)
    for infobox in filter(None, page.infoboxes):
        is_person = "birthdate" in infobox.fields or is_among(infobox, mapping.people)
        terms_taken = set()
        for relation in mapping.relations:
            if not (is_among(infobox, relation.infoboxes) if relation.infoboxes else is_person):
                continue
            for number, value in (field for name in relation.fields for field in fields_named(infobox, name)):
                term = relation.slot, relation.start, number
                if relation.start and term in terms_taken:
                    continue
                for slot, filler, bounds in _fillers(relation, infobox, number, value):
                    if filler != entity:
                        terms_taken.add(term)
                        yield KnownFact(entity, slot, filler, bounds)


def _fillers(relation: Relation, infobox: Infobox, number: str, value: Value) -> Iterator[tuple[str, str, Bounds]]:
    start, end, terms = (
        value_of(infobox.fields.get(column_key(name.replace("#", number)), "")).text
        for name in (relation.start, relation.end, relation.terms)
    )
    text = value.text
    if relation.slot == TITLE and (start or end or terms):  # one office, however many lines it takes
        text = _CONSTITUENCY.sub("", text).replace("\n", " ")
    # A constant filler needs the field to be there, whatever it shows.
    listed = list(items(text)) if "{}" in relation.filler else [("", "")]
    # Older infoboxes list all clubs in one field, and their years line by line in another.
    paired = terms.split("\n") if len(listed) > 1 else [terms]
    paired = paired if len(paired) == len(listed) else [""] * len(listed)
    for (name, remarks), own_terms in zip(listed, paired, strict=True):
        if start or end:
            spells = [term_between(start, end)]
        else:
            spells = terms_in(own_terms or remarks, lone_date_starts=relation.slot == SPOUSE)
        for slot, filler in _names(relation, name, value):
            if is_a_value(filler):
                yield from ((slot, filler, bounds) for bounds in spells)


def _names(relation: Relation, name: str, value: Value) -> list[tuple[str, str]]:
    if relation.slot == RESIDENCE:
        return list(residences(name, value.links.values()))
    if relation.slot == TITLE:
        names = [_ORDINALS.sub("", part) for part in _titles(name, value)]
    elif relation.slot == LEADER:
        names = [part for part in re.split(r"[,;:] (?!Jr|Sr)| [-–—] ", name) if not _ROLE.search(part)]
    else:
        # A link such as [[Corlan Party|Corlan]] shortens a name that text would spell out.
        names = [
            title if (title := name_in(value.links.get(n, ""))).startswith(f"{n} ") else n for n in _listed(name, value)
        ]
    return [(relation.slot, relation.filler.replace("{}", name)) for name in names]


def _titles(name: str, value: Value) -> list[str]:
    """Titles are also listed as "[[King]] of [[Vell]], [[Duke]] of [[Orna]]". One such part alone makes no list."""
    parts = re.split(r"[,;] ", name)
    unlinked = [part for part in parts if part not in value.links]
    is_list = len(unlinked) > 1 and all(part.partition(" of ")[0] in value.links for part in unlinked)
    return parts if is_list else _listed(name, value)


def _listed(name: str, value: Value) -> list[str]:
    """Commas separate names only if each part is a link, unlike those of "University of Vell, Orna"."""
    parts = re.split(r"[,;] ", name)
    return parts if name not in value.links and all(part in value.links for part in parts) else [name]


@cache
def _name_pattern(name: str) -> str:
    return "*".join(map(infobox_key, name.split("*")))


@cache
def _field_pattern(name: str) -> re.Pattern[str]:
    return re.compile(r"(\d*)".join(map(column_key, name.split("#"))))
