"""Read a document's parsed sentences into statements: pairs of mentions that could fill a slot."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from kbp.formats.relations import COUNTRY, EMPLOYER, LEADER, RESIDENCE, SPOUSE, TITLE
from kbp.relations.reading.features import describe
from kbp.relations.reading.names import ORGANIZATION, PERSON, PLACE, UNKNOWN, Name, find_names
from kbp.relations.reading.places import sort_place
from kbp.relations.reading.referents import Referent, Referents
from kbp.relations.reading.rules import Vote, cue_votes
from kbp.relations.reading.syntax import Reading
from kbp.relations.reading.titles import find_descriptions
from kbp.relations.slots import Relation
from kbp.text.sentence import Sentence
from kbp.tsf.retrieval import Text

UNVOTED = 0.02  # the prior probability of a pair that no rule voted for
_CONFIDENT = 0.7
_FARTHEST = 25  # tokens between the two mentions of such a pair
_LONGEST_SENTENCE = 250  # tokens: anything longer is a table or a list
_OTHER_TYPES = {SPOUSE: PERSON, TITLE: "title", EMPLOYER: ORGANIZATION, LEADER: ORGANIZATION, RESIDENCE: PLACE}

Votes = dict[tuple[Name, str, Name], list[Vote]]


@dataclass
class Statement:
    document: str
    sentence: Sentence
    slot: str
    entity: Referent
    filler: Referent
    entity_span: tuple[int, int]
    filler_span: tuple[int, int]
    rules: list[str]
    prior: float  # 0 if the sentence denies, plans or merely alleges it
    sureness: float  # that its pronouns mean whom they were taken to mean
    features: list[str]


def read_statements(text: Text, sentences: Sequence[Sentence], declared: Sequence[Relation] = ()) -> list[Statement]:
    readings = []
    for sentence in (sentence for sentence in sentences if len(sentence.words) <= _LONGEST_SENTENCE):
        descriptions = find_descriptions(sentence)
        readings.append(Reading(sentence, find_names(sentence, descriptions), descriptions, bool(text.date)))
    referents = Referents(text, readings)
    types = {slot: (PERSON, other) for slot, other in _OTHER_TYPES.items()}
    types |= {relation.name: (relation.entity, relation.filler) for relation in declared}
    return [
        statement
        for reading in readings
        for (one, slot, other), votes in _votes(reading, types, declared).items()
        if (statement := _statement(text, reading, referents, (one, slot, other), types[slot], votes))
    ]


def _votes(reading: Reading, types: dict[str, tuple[str, str]], declared: Sequence[Relation]) -> Votes:
    """Every pair of fitting types that stands close together, and any other that a rule votes for."""
    votes: Votes = defaultdict(list)
    for one, other in product(reading.names, repeat=2):
        if one is not other and max(other.first - one.end, one.first - other.end) <= _FARTHEST:
            for slot, (entity_type, filler_type) in types.items():
                fits = one.type == entity_type and (
                    other.type == filler_type or (other.type == UNKNOWN and filler_type in (ORGANIZATION, PLACE))
                )
                if fits and (slot != SPOUSE or one.first < other.first):
                    votes[one, slot, other] = []
    for vote in cue_votes(reading, declared):
        is_reversed = vote.slot == SPOUSE and vote.other.first < vote.person.first
        one, other = (vote.other, vote.person) if is_reversed else (vote.person, vote.other)
        votes[one, vote.slot, other].append(vote)
    return votes


def _statement(
    text: Text,
    reading: Reading,
    referents: Referents,
    pair: tuple[Name, str, Name],
    types: tuple[str, str],
    votes: list[Vote],
) -> Statement | None:
    one, slot, other = pair
    first = referents.of(one)
    second = Referent("title", other.text) if slot == TITLE else referents.of(other)
    if not first or not second or first is second or (other.is_pronoun and types[1] != PERSON):
        return None
    first, second = _as_type(first, types[0]), _as_type(second, types[1])
    if slot == RESIDENCE:
        if not (place := _sorted_place(reading, other)):
            return None
        slot, second = (
            place[0],
            Referent(PLACE, other.text if other.text.isupper() else place[1], {other.text, place[1]}),
        )
    asserted = [vote.confidence for vote in votes if not vote.doubt]
    sureness = referents.sureness(one) * referents.sureness(other)
    prior = max([UNVOTED, *asserted]) * sureness
    if any(vote.doubt and vote.confidence >= max(asserted, default=0) for vote in votes):
        prior = 0
    rules = sorted({f"{vote.rule} ({vote.doubt})" if vote.doubt else vote.rule for vote in votes})
    # What counts against a pair that the rules doubt must not count against one that they are sure of, and
    # what nearness means in a biography it does not mean in news.
    standing = "voted" if max(asserted, default=0) >= _CONFIDENT else "doubtful"
    standing += " in news" if reading.is_story and standing == "doubtful" else ""
    features = [f"{standing}, {feature}" for feature in describe(reading, one, other)]
    features += [standing, *(f"rule: {rule}" for rule in rules or ["none"])]
    sentence = reading.sentence
    spans = [(sentence.starts[name.first], sentence.ends[name.end - 1]) for name in (one, other)]
    if slot == LEADER:
        return Statement(text.id, sentence, slot, second, first, spans[1], spans[0], rules, prior, sureness, features)
    return Statement(text.id, sentence, slot, first, second, spans[0], spans[1], rules, prior, sureness, features)


def _as_type(referent: Referent, kind: str) -> Referent:
    return referent if referent.type == kind else Referent(kind, referent.name, referent.aliases)


def _sorted_place(reading: Reading, place: Name) -> tuple[str, str] | None:
    before = reading.name_at(place.first - 2) if reading.word(place.first - 1) == "," else None
    after = reading.name_at(place.end + 1) if reading.word(place.end) == "," else None
    # In "Lebanon, Ohio and Iowa" the comma joins a list, not an address.
    is_list = after is not None and reading.word(after.end) == "and" and reading.name_at(after.end + 1) is not None
    outer = sort_place(before.text) if before else None
    follows_town = bool(outer and outer[0] != COUNTRY)
    return sort_place(place.text, after.text if after and not is_list else "", follows_town)
