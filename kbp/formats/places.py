"""Tell cities, states and countries apart by name, where a source does not say."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from kbp.formats.relations import CITY, COUNTRY, STATE
from kbp.text.words import plain

# Elsewhere a province so often shares its name with a city that the name alone says nothing.
_FEDERATIONS = ("US", "CA", "AU", "IN")
_COUNTRIES_BY_USAGE = (
    "U.S., U.S.A., US, USA, UK, U.K., Great Britain, England, Scotland, Wales, Northern Ireland, Russia, Turkey, "
    "Soviet Union, USSR, Czechoslovakia, Yugoslavia, East Germany, West Germany, Ivory Coast, Palestine, Kosovo, Burma"
)
_KIND_IN_TITLE = re.compile(r"(.+) \((?:[^()]* )?(state|province|country)\)")


def residence_slot(name: str) -> str:
    key = plain(name)
    if key in _countries() or {"kingdom", "empire", "republic"} & set(key.split()):
        return COUNTRY
    return STATE if key in _states() else CITY


def residences(address: str, titles: Iterable[str] = ()) -> Iterator[tuple[str, str]]:
    """The slot and name of each part of an address such as "Malibu, California, U.S.".

    Among the titles that it links to, one such as "Georgia (U.S. state)" settles what that name is.
    """
    kinds = {title[1]: title[2] for title in map(_KIND_IN_TITLE.fullmatch, titles) if title}
    parts = [part.strip() for part in address.replace(", D.C.", " D.C.").split(",") if part.strip()]
    for position, part in enumerate(parts):
        slot, later = residence_slot(part), [residence_slot(other) for other in parts[position + 1 :]]
        is_last_before_country = position > 0 and set(later) <= {COUNTRY}
        if STATE in later and position == 0:  # New York, New York
            slot = CITY
        elif (later and plain(part) in _states()) or (slot == CITY and is_last_before_country):
            slot = STATE  # Georgia, U.S.; Bergen, Vestland
        if part in kinds and part not in parts[position + 1 :]:
            slot = COUNTRY if kinds[part] == "country" else STATE
        if part[0].isupper() and not part.endswith(" County"):
            yield slot, part.replace(" D.C.", ", D.C.")


@cache
def _countries() -> frozenset[str]:
    from pycountry import countries

    names = [getattr(country, form, "") for country in countries for form in ("name", "common_name", "official_name")]
    return frozenset(map(plain, names + _COUNTRIES_BY_USAGE.split(", ")))


@cache
def _states() -> frozenset[str]:
    from pycountry import subdivisions

    return frozenset(plain(state.name) for state in subdivisions if state.country_code in _FEDERATIONS)
