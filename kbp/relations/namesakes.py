"""Which of the people that different documents name are one person, and which only share a name."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kbp.relations.keys import PersonName, name_key
from kbp.relations.reading import cues
from kbp.text.words import word_set

# Few people follow two of these, unless one document says so.
_CALLINGS = {
    "sport": word_set("goalkeeper striker midfielder defender quarterback pitcher footballer wrestler boxer cyclist"),
    "arts": word_set("actor actress singer guitarist drummer bassist vocalist musician composer painter poet novelist"),
    "church": word_set("pope bishop archbishop cardinal priest pastor rabbi"),
    "science": word_set("physicist chemist biologist mathematician surgeon physician"),
    "office": word_set("chairman chairwoman executive treasurer minister senator governor mayor analyst banker"),
}
_YEARS_APART = 8  # between a story with a bare surname and one with the full name that it may stand for


class Bearer(NamedTuple):
    """Something under one name in one document."""

    document: str
    type: str
    name: str
    scope: str
    born: int | None
    page: str | None
    date: datetime.date | None
    aliases: set[str]
    ties: set[tuple[str, str]]  # the type and key of all that it is related to


@dataclass
class _Person:
    bearers: list[Bearer] = field(default_factory=list)
    marks: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    ties: set[tuple[str, str]] = field(default_factory=set)
    documents: set[str] = field(default_factory=set)

    def add(self, bearer: Bearer) -> None:
        self.bearers.append(bearer)
        self.ties |= bearer.ties
        self.documents.add(bearer.document)
        for trait, values in _marks(bearer).items():
            self.marks[trait] |= values

    def may_be(self, bearer: Bearer) -> bool:
        if bearer.document in self.documents:
            return False  # the document itself keeps them apart
        return all(not self.marks[trait] or self.marks[trait] & values for trait, values in _marks(bearer).items())


def group_people(bearers: Sequence[Bearer]) -> Iterator[tuple[str, list[Bearer]]]:
    """Each person's bearers, after a text that tells that person from others of the name."""
    by_key: dict[str, list[_Person]] = defaultdict(list)
    by_surname: dict[str, list[_Person]] = defaultdict(list)
    # Full names before surnames, and the best described first, so that the vaguer ones have somebody to join.
    for bearer in sorted(bearers, key=lambda bearer: (not PersonName.of(bearer.name).given, -len(_marks(bearer)))):
        name, namesakes = PersonName.of(bearer.name), by_key[name_key(bearer.type, bearer.name)]
        if name.given:
            person = _among_namesakes(bearer, namesakes)
        else:
            person = _by_ties(bearer, by_surname[name.surname]) or _by_ties(bearer, namesakes)
        if not person:
            namesakes.append(person := _Person())
            by_surname[name.surname] += [person] if name.given else []
        person.add(bearer)
    for namesakes in by_key.values():
        for person in namesakes:
            first = person.bearers[0]
            is_unique = len(namesakes) == 1 and PersonName.of(first.name).given
            yield "" if is_unique else f"{first.name} in {first.document}", person.bearers


def _marks(bearer: Bearer) -> dict[str, set[str]]:
    """What can tell namesakes apart. Two people differ if both have a trait and share none of its values."""
    name = PersonName.of(bearer.name)
    titles = {word for kind, key in bearer.ties if kind == "title" for word in key.split()}
    marks = {
        "middle": {name.middle},
        "suffix": {name.suffix},
        "page": {bearer.page or ""},
        "born": {str(bearer.born - early) for early in (0, 1)} if bearer.born else set(),  # an age leaves two years
        "calling": {calling for calling, words in _CALLINGS.items() if words & titles},
    }
    return {trait: values for trait, values in marks.items() if any(values)}


def _among_namesakes(bearer: Bearer, namesakes: Sequence[_Person]) -> _Person | None:
    fitting = [person for person in namesakes if person.may_be(bearer)]
    if len(fitting) > 1:
        tied = [person for person in fitting if person.ties & bearer.ties]
        # If nothing decides, it is kept with the others of which that is so, and given to no particular namesake.
        undecided = [person for person in fitting if _marks(person.bearers[0]) == _marks(bearer)]
        fitting = tied if len(tied) == 1 else undecided
    return next(iter(fitting), None)


def _by_ties(bearer: Bearer, people: Sequence[_Person]) -> _Person | None:
    """A bare name is somebody known only if it shares a fact with just that one: "President Orr" is not any Orr."""
    telling = {(kind, key) for kind, key in bearer.ties if kind != "title" or _is_high_office(key)}
    fitting = [
        person
        for person in people
        if person.ties & telling and person.may_be(bearer) and any(_are_near(bearer, b) for b in person.bearers)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _is_high_office(title: str) -> bool:
    return not (cues.OFFICES | {"president", "secretary", "governor", "chancellor", "leader"}).isdisjoint(title.split())


def _are_near(one: Bearer, other: Bearer) -> bool:
    return not one.date or not other.date or abs(one.date.year - other.date.year) <= _YEARS_APART
