"""From scored pairs to statements: which slot, which entities, and whether the sentence asserts it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scipy.special import expit

from kbp.corpus.annotation import sentence_fingerprint
from kbp.extraction.combination import account
from kbp.learn.reasons import Reason
from kbp.relations.candidates import Candidate, hear_encoder, likely, probability_of, terms_of
from kbp.relations.doubts import note_doubts
from kbp.relations.model import WORDING, Model
from kbp.relations.questions import hear_cheap_voters, hear_costly_voters, is_open
from kbp.relations.reading.document import NamedDocument
from kbp.relations.reading.names import NAME_TYPES, ORGANIZATION, PERSON, PLACE, Argument
from kbp.relations.reading.pairs import ArgumentPair
from kbp.relations.reading.places import CITY, COUNTRY, is_large_town, sort_place
from kbp.relations.reading.referents import Referent
from kbp.relations.reading.sentences import NamedSentence
from kbp.relations.reading.values import ALIAS, TITLE
from kbp.relations.targets import Targets
from kbp.schemas.relation import Relation
from kbp.text.cues import LEAVES, REMOVES
from kbp.text.factuality import why_unasserted
from kbp.text.gazetteer import is_country, is_region

LEAST_PROBABILITY = 0.1  # less likely statements are not kept

_ENDING = LEAVES | REMOVES | {"divorce"}


@dataclass
class Statement:
    document: str
    span: tuple[int, int]  # of its sentence
    sentence: str
    fingerprint: int
    slot: str
    entity: Referent
    filler: Referent
    entity_span: tuple[int, int]
    filler_span: tuple[int, int]
    features: list[str]
    rules: list[str]
    prior: float  # by its wording alone
    probability: float | None = None  # None while a model is being trained
    terms: list[Reason] = field(default_factory=list)
    quotation: str | None = None  # the sentence as the raw document has it


def read_statements(model: Model, documents: Sequence[NamedDocument]) -> list[Statement]:
    targets = model.targets
    for document in documents:
        hear_cheap_voters(model.panel, targets, document)
    candidates = list(likely(model, (own for document in documents for own in targets.described_pairs(document))))
    hear_encoder(model, candidates)
    note_doubts(targets, candidates)
    gated = [own for own in candidates if own.score > model.gate(own.target) or own.rules]
    undecided = {candidate for candidate in gated if is_open(model, candidate)}
    sayable = {
        candidate: statement
        for candidate in gated
        if candidate in undecided or probability_of(model, candidate) >= LEAST_PROBABILITY
        if (statement := statement_of(targets, candidate)) and not doubt_of(targets, candidate)
    }
    hear_costly_voters(model.panel, targets, [candidate for candidate in sayable if candidate in undecided])
    by_sentence: dict[NamedSentence, list[tuple[float, Candidate]]] = defaultdict(list)
    for candidate in sayable:
        probability = round(probability_of(model, candidate) * candidate.pair.coreference, 4)
        if probability >= LEAST_PROBABILITY:
            by_sentence[candidate.pair.reading].append((probability, candidate))
    statements = []
    for own in by_sentence.values():
        kept = _without_repeats(targets, sorted(own, key=lambda scored: -scored[0]))
        for candidate, probability in kept.items():
            statement = sayable[candidate]
            statement.probability, statement.terms = probability, account(terms_of(model, candidate, probability))
            statement.rules = [WORDING] * (candidate.score > 0 or not candidate.rules) + candidate.rules
            if candidate.pair.filler.type == TITLE:
                statement.filler.organization = _held_at(targets, candidate.pair, kept)
            statements.append(statement)
    return statements


def statement_of(targets: Targets, candidate: Candidate) -> Statement | None:
    """None if a pronoun stands for nobody known, or a place is of no level that the family has."""
    pair, relation = candidate.pair, targets.by_name[candidate.target]
    if not (sides := sides_of(pair, relation)):
        return None
    (entity, filler), slot = sides, relation.name
    if relation.level:
        place = _sorted_place(pair.reading, pair.filler)
        if not place or not (at_level := targets.slot_at(candidate.target, place[0])):
            return None
        slot, text = at_level, pair.filler.text
        filler = Referent(PLACE, text if text.isupper() else place[1], {text, place[1]})
    sentence = pair.reading.sentence
    spans = [
        referent.span if argument.is_implied else (sentence.starts[argument.first], sentence.ends[argument.end - 1])
        for argument, referent in ((pair.entity, entity), (pair.filler, filler))
    ]
    where = pair.document.id, (sentence.starts[0], sentence.ends[-1]), sentence.text, sentence_fingerprint(sentence)
    prior = float(expit(candidate.score))
    return Statement(*where, slot, entity, filler, spans[0], spans[1], candidate.features, [], prior)


def sides_of(pair: ArgumentPair, relation: Relation) -> tuple[Referent, Referent] | None:
    """The entity and the filler, with types that the relation takes."""
    entity, filler = pair.entity_referent, pair.filler_referent
    if not entity or not filler:
        return None
    if relation.filler == ALIAS:
        filler = Referent(ALIAS, pair.filler.text)
        entity = replace(entity, name=pair.entity.text) if entity.name == filler.name else entity
        if (
            entity.name == filler.name
            or pair.filler.is_pronoun
            or (pair.entity.is_pronoun and entity.name == pair.entity.text)
        ):
            return None
    kind = filler.type if filler.type in relation.fillers else relation.filler
    return replace(entity, type=relation.entity), replace(filler, type=kind)


def doubt_of(targets: Targets, candidate: Candidate) -> str | None:
    """That somebody will not resign, or plans to, still says that they hold the post."""
    pair, presupposing = candidate.pair, _ENDING if targets.by_name[candidate.target].temporal else ()
    sentence, title = pair.reading.sentence, [pair.filler.end - 1] * (pair.filler.type == TITLE)
    words = (word for word in (*pair.predicates, *title) if sentence.lemmas[word] not in presupposing)
    return next(filter(None, (why_unasserted(sentence, word) for word in words)), None)


def _without_repeats(targets: Targets, ranked: Sequence[tuple[float, Candidate]]) -> dict[Candidate, float]:
    """Of one sentence's statements, best first: those that neither repeat nor contradict a better one."""
    kept: dict[Candidate, float] = {}
    by_side: dict[tuple[str, object], list[ArgumentPair]] = defaultdict(list)
    is_person: dict[Argument, bool] = {}  # what the best statement that names it takes it for
    for probability, candidate in ranked:
        pair, relation = candidate.pair, targets.by_name[candidate.target]
        taken = _taken_for_people(pair, relation)
        if any(is_person.get(side, is_one) != is_one for side, is_one in taken.items()):
            continue
        keys = [(candidate.target, side) for side in (pair.entity_referent, *range(pair.entity.first, pair.entity.end))]
        takes_one = not (relation.many or relation.level)
        if not any(takes_one or _is_same(pair, other.filler) for key in keys for other in by_side[key]):
            kept[candidate] = probability
            is_person |= taken
            for key in keys:
                by_side[key].append(pair)
            if relation.filler_is_entity:  # the other direction repeats it, or contradicts it
                by_side[candidate.target, pair.filler_referent].append(pair.reversed())
    return kept


def _taken_for_people(pair: ArgumentPair, relation: Relation) -> dict[Argument, bool]:
    """For each side whose type the relation settles, whether that is a person."""
    sides = (pair.entity, {relation.entity}), (pair.filler, set(relation.fillers))
    return {side: PERSON in types for side, types in sides if types == {PERSON} or types <= {ORGANIZATION, PLACE}}


def _is_same(pair: ArgumentPair, filler: Argument) -> bool:
    overlaps = pair.filler.first < filler.end and filler.first < pair.filler.end
    return overlaps or pair.filler_referent is pair.document.referents.of(filler) or pair.filler.text == filler.text


def _held_at(targets: Targets, title: ArgumentPair, kept: dict[Candidate, float]) -> str | None:
    """The organisation that the same sentence ties to the holder by way of this title, or the place after it."""
    reading, words = title.reading, range(title.filler.first, title.filler.end)
    posts = {own: probability for own, probability in kept.items() if targets.by_name[own.target].career}
    tied = [
        (min(abs(pair.filler.first - words.stop), abs(words.start - pair.filler.end)), referent.name)
        for pair, probability in ((candidate.pair, probability) for candidate, probability in posts.items())
        if probability >= 0.5 and pair.entity_referent is title.entity_referent and ORGANIZATION in pair.types[1]
        if (referent := pair.filler_referent) and _goes_with(pair, title.filler)
    ]
    after = reading.argument_at(words.stop + 1 + (reading.word(words.stop + 1) == "the"))
    if not tied and reading.word(words.stop) == "of" and after and after.type == PLACE:
        return after.text
    return min(tied)[1] if tied else None


def _goes_with(pair: ArgumentPair, title: Argument) -> bool:
    """Does the path lead through the title, or does nothing but other titles stand between it and the filler?"""
    reading, (left, right) = pair.reading, sorted((pair.filler, title), key=lambda own: own.first)
    between = [reading.argument_at(token) for token in range(left.end, right.first)]
    is_beside = sum(own is None for own in between) <= 3 and not any(own and own.type in NAME_TYPES for own in between)
    return is_beside or any(title.first <= token < title.end for token in pair.predicates)


def _sorted_place(reading: NamedSentence, place: Argument) -> tuple[str, str] | None:
    before = reading.argument_at(place.first - 2) if reading.word(place.first - 1) == "," else None
    after = reading.argument_at(place.end + 1) if reading.word(place.end) == "," else None
    # In "Lebanon, Ohio and Iowa" the comma joins a list, not an address.
    is_list = after is not None and reading.word(after.end) == "and" and reading.argument_at(after.end + 1) is not None
    outer = sort_place(before.text) if before and before.is_name else None
    follows_town = bool(outer and outer[0] != COUNTRY)
    if not follows_town and is_region(place.text) and is_large_town(place.text) and not is_country(place.text):
        return CITY, place.text  # "Washington" by itself is seldom the state
    return sort_place(place.text, after.text if after and after.is_name and not is_list else "", follows_town)
