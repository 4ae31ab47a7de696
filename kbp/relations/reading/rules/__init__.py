"""Cue rules. Each is a named vote that a sentence ties two things together, and together they need no training."""

from collections.abc import Iterator, Sequence

from kbp.relations.reading.doubts import doubt
from kbp.relations.reading.holders import holders
from kbp.relations.reading.rules import careers, declared, homes, marriages, roles
from kbp.relations.reading.rules.vote import Vote
from kbp.relations.reading.syntax import Reading
from kbp.relations.slots import Relation

__all__ = ["Vote", "cue_votes"]

# "Orr will not resign from Corlan" still says that he is there.
_PRESUPPOSING = ("leave", "resign", "retire", "quit", "step", "divorce", "fire", "oust", "dismiss")


def cue_votes(reading: Reading, relations: Sequence[Relation]) -> Iterator[Vote]:
    lemmas = reading.sentence.lemmas
    for description in reading.descriptions:
        for held in holders(reading, description):
            doubted = doubt(reading, description.noun)
            if held.verb is not None and lemmas[held.verb] not in _PRESUPPOSING:
                doubted = doubted or doubt(reading, held.verb)
            for rules in (roles, homes, marriages):
                for vote in rules.by_description(reading, description, held):
                    yield vote._replace(confidence=vote.confidence * held.sureness, doubt=doubted)
    for token, lemma in enumerate(lemmas):
        if not reading.name_at(token) and not reading.description_at(token):
            for vote in (vote for rules in (careers, homes, marriages) for vote in rules.by_word(reading, token)):
                yield vote if lemma in _PRESUPPOSING else vote._replace(doubt=doubt(reading, token))
    yield from careers.by_nearness(reading)
    yield from homes.by_nearness(reading)
    for relation in relations:
        yield from declared.by_cue(reading, relation)
