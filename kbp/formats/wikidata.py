"""Wikidata's JSON dump: an array with one entity a line. Facts name ids, which SQL resolves afterwards."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kbp.errors import InputError
from kbp.formats.alias import Alias
from kbp.formats.files import check_decoded, read_lines, storable
from kbp.formats.relations import (
    CITY,
    COUNTRY,
    EMPLOYER,
    LEADER,
    RESIDENCE,
    SPOUSE,
    STATE,
    TITLE,
    UNREADABLE,
    Bounds,
    KnownFact,
)
from kbp.formats.triple import NO_PLACE, PLACE_KIND, Triple
from kbp.text.period import Period

Json = dict[str, Any]
Item = KnownFact | Triple | Alias

_SLOTS = {
    "P26": SPOUSE,
    "P39": TITLE,
    "P551": RESIDENCE,
    **dict.fromkeys(("P108", "P463", "P54", "P102"), EMPLOYER),
    **dict.fromkeys(("P169", "P488", "P1037", "P3320"), LEADER),
}
_INSTANCE_OF = "P31"
_PLACE_KINDS = {
    # city, big city, city in the United States, town, village, human settlement
    **dict.fromkeys(("Q515", "Q1549591", "Q1093829", "Q3957", "Q532", "Q486972"), CITY),
    # country, sovereign state, historical country
    **dict.fromkeys(("Q6256", "Q3624078", "Q3024240"), COUNTRY),
    # province, first-level division, and those of the United States, Canada, Australia and Germany
    **dict.fromkeys(("Q34876", "Q10864048", "Q35657", "Q11828004", "Q5852411", "Q1221156"), STATE),
    # building, house, palace, castle, mansion, official residence
    **dict.fromkeys(("Q41176", "Q3947", "Q16560", "Q23413", "Q1802963", "Q481289"), NO_PLACE),
}
_START, _END, _POINT_IN_TIME = "P580", "P582", "P585"
_T1_TO_T4 = "P1319", "P8555", "P8554", "P1326"
_DECADE, _DAY = 8, 11
_LANGUAGES = "en", "mul"  # "mul" holds a label that is the same in all


def read_wikidata(path: Path) -> Iterator[Item | InputError]:
    open_array = False
    for number, line in read_lines(path):
        text = line.strip().removesuffix(",")
        if text in ("[", "]"):
            open_array = text == "["
        elif text:
            try:
                check_decoded(text, path, number)
                yield from [item for entity in _entities(json.loads(text)) for item in _read(entity)]
            except InputError as error:
                yield error
            except json.JSONDecodeError as error:
                cause = f"not valid JSON ({error.msg}, column {error.colno}); a dump has one whole entity a line"
                yield InputError(path, number, cause)
            except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
                yield InputError(path, number, f"not shaped like a Wikidata entity ({repr(error)[:80]})")
    if open_array:
        yield InputError(path, number, "the file ends without its closing ]; it is cut short")


def _entities(value: Any) -> list[Json]:
    """Beside the dump's form, that of the web API and a whole array on one line."""
    return value if isinstance(value, list) else list(value["entities"].values()) if "entities" in value else [value]


def _read(entity: Json) -> Iterator[Item]:
    identifier = storable(entity["id"])
    if not identifier.startswith("Q"):
        return
    # Older dumps write an empty map as [].
    labels, aliases, claims = (entity.get(key) or {} for key in ("labels", "aliases", "claims"))
    if label := next((labels[language]["value"] for language in _LANGUAGES if language in labels), None):
        yield Alias("wikidata", identifier, identifier, "id")
        yield Alias("wikidata", identifier, _text(label), "name")
    for alias in (alias for language in _LANGUAGES for alias in aliases.get(language, ())):
        yield Alias("wikidata", identifier, _text(alias["value"]), "alias")
    for kind, _ in _statements(claims, _INSTANCE_OF):
        if kind in _PLACE_KINDS:
            yield Triple(identifier, PLACE_KIND, _PLACE_KINDS[kind])
    for name, slot in _SLOTS.items():
        for filler, qualifiers in _statements(claims, name):
            yield KnownFact(identifier, slot, filler, _bounds(qualifiers))


def _text(value: str) -> str:
    return " ".join(storable(value).split())


def _statements(claims: Json, name: str) -> Iterator[tuple[str, Json]]:
    for statement in claims.get(name, ()):
        if statement.get("rank") != "deprecated" and "datavalue" in statement["mainsnak"]:
            value = statement["mainsnak"]["datavalue"]["value"]
            yield storable(value.get("id") or f"Q{value['numeric-id']}"), statement.get("qualifiers") or {}


def _bounds(qualifiers: Json) -> Bounds:
    try:
        start, end, held, *limits = (_period(qualifiers, name) for name in (_START, _END, _POINT_IN_TIME, *_T1_TO_T4))
    except ValueError:
        return UNREADABLE
    t1, t2, t3, t4 = limits[0] or start, limits[1] or start or held, limits[2] or end or held, limits[3] or end
    return Bounds(
        t1.earliest if t1 else None, t2.latest if t2 else None, t3.earliest if t3 else None, t4.latest if t4 else None
    )


def _period(qualifiers: Json, name: str) -> Period | None:
    """The span of all the dates under one qualifier, which sources may disagree on."""
    periods = [_time(snak["datavalue"]["value"]) for snak in qualifiers.get(name, ()) if "datavalue" in snak]
    return Period(min(p.earliest for p in periods), max(p.latest for p in periods)) if periods else None


def _time(value: Json) -> Period:
    written = re.match(r"\+0*(\d{1,4})-(\d\d)-(\d\d)T", value["time"])
    if not written or value["precision"] < _DECADE:
        raise ValueError(value["time"])
    year, month, day = map(int, written.groups())
    if value["precision"] == _DECADE:
        return Period(Period.of(year - year % 10).earliest, Period.of(year - year % 10 + 9).latest)
    return Period.of(*(year, month, day)[: min(value["precision"], _DAY) - _DECADE])
