"""A name of an entity, as every reader of a dump hands it over."""

from typing import Literal, NamedTuple


class Alias(NamedTuple):
    scheme: Literal["wikipedia", "freebase", "wikidata", "tac"]
    entity: str  # its id in that scheme: a page's title, m.0abc, Q42 or E0000001
    name: str
    # "name" is the usual one, and "link" the words of a link, which may be anything.
    kind: Literal["id", "name", "alias", "redirect", "link"]


def alias_key(name: str) -> str:
    """The form in which a name is looked up. Freebase ids are written both m.0abc and /m/0abc."""
    if name.startswith(("/m/", "/g/")):
        name = name[1:].replace("/", ".")
    return " ".join(name.lower().split())
