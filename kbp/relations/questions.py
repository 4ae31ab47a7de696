"""Put each relation's question to the voters: the cheap ones about every name, the costly about likely pairs."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from scipy.special import expit, logit

from kbp.extraction.asking import Opinions, Panel, vote_features
from kbp.extraction.polling import rule_name
from kbp.relations.candidates import Candidate, probability_of
from kbp.relations.model import ANSWERABLE, ANSWERS, EXACT, INVERSE, UNASKED, Model
from kbp.relations.reading.document import NamedDocument
from kbp.relations.reading.names import Argument
from kbp.relations.reading.pairs import ArgumentPair, types_of
from kbp.relations.reading.sentences import NamedSentence
from kbp.relations.targets import Targets
from kbp.schemas.wording import ENTITY, FILLER
from kbp.text.passage import Passage
from kbp.voters import Ask, Opinion, Question
from kbp.voters.reader import Reader

_AS_SUBJECT = {"his": "he", "him": "he", "her": "she", "its": "it", "my": "I", "me": "I", "i": "I"}
_LEAST, _MOST = -4.0, 3.0  # of the reader's scores: further out, they tell no more
_AT_BEST = {ANSWERS: _MOST, INVERSE: _MOST, ANSWERABLE: _MOST}
_WITHIN_REACH = 0.45
_VOTED = "proposed by a voter"
_LONGEST_SENTENCE, _AROUND = 150, 15  # words: a longer one is a list or a table, of which only a part is read
_BEYOND_DOUBT = 1.5  # a score by wording that the reader would not overturn


def hear_cheap_voters(panel: Panel, targets: Targets, document: NamedDocument) -> None:
    """Their votes are noted in the sentences. Words that no argument holds become one."""
    if not (cheap := panel.only(costly=False)).voters:
        return
    asked = [
        (reading, entity, name)
        for reading in document.sentences
        for entity in reading.arguments
        if document.referents.of(entity)
        for name in targets.names
        if targets.by_name[name].entity in types_of(reading, entity)
    ]
    asks = [Ask(_question(targets, name, document, entity), _passage(document.id, own)) for own, entity, name in asked]
    for (reading, entity, name), opinions in zip(asked, cheap.ask(asks), strict=True):
        for first, end in {(vote.first, vote.end) for opinion in opinions.values() for vote in opinion.votes}:
            filler = _argument_for(reading, first, end, targets.by_name[name].fillers)
            votes = vote_features(opinions, first, end), _rules(opinions, first, end)
            reading.votes.setdefault((entity, filler), {})[name] = votes


def is_open(model: Model, candidate: Candidate) -> bool:
    """Could a costly voter have it believed? Only the reader's scores are known to have a limit."""
    if not _is_reader_alone(model.panel):
        return True
    weights = model.combination(candidate.target)
    best = sum(max(weights.get(name, 0.0), 0.0) * most for name, most in _AT_BEST.items())
    return bool(expit(logit(probability_of(model, candidate)) + best) * candidate.pair.coreference > _WITHIN_REACH)


def _is_reader_alone(panel: Panel) -> bool:
    return [voter.name for voter in panel.only(costly=True).voters] == [Reader.name]


def hear_costly_voters(panel: Panel, targets: Targets, candidates: Sequence[Candidate]) -> None:
    if not (costly := panel.only(costly=True)).voters:
        return
    is_reader_alone = _is_reader_alone(panel)
    asks: dict[Ask, list[tuple[Candidate, Argument]]] = {}
    for candidate in candidates:
        if candidate.score < _BEYOND_DOUBT or not (is_reader_alone and targets.has_examples(candidate.target)):
            for ask, answer in _asks(targets, candidate):
                asks.setdefault(ask, []).append((candidate, answer))
        else:
            candidate.signals[UNASKED] = 1.0
    for (ask, own), opinions in zip(asks.items(), costly.ask(list(asks)), strict=True):
        read = opinions.pop(Reader.name, None)
        for candidate, answer in own:
            words = _words_of(candidate.pair, answer, ask.passage)
            if read:
                _hear_reader(candidate, read, words, is_inverse=answer is candidate.pair.entity)
            if answer is candidate.pair.filler:
                candidate.signals |= vote_features(opinions, *words, is_exact=False)
                candidate.rules += _rules(opinions, *words)


def _asks(targets: Targets, candidate: Candidate) -> Iterator[tuple[Ask, Argument]]:
    """Each with the argument that should be its answer."""
    pair, name = candidate.pair, candidate.target
    document, passage = pair.document, _passage_for(pair)
    words = _words_of(pair, pair.entity, passage)
    yield Ask(_question(targets, name, document, pair.entity)._replace(entity_words=words), passage), pair.filler
    relation = targets.by_name[name]
    if relation.filler_is_entity and not targets.has_examples(name):
        text = relation.inverse_question.replace(FILLER, _said(pair.filler))
        words = _words_of(pair, pair.filler, passage)
        yield Ask(Question("relations", name, relation.entity, text, entity_words=words), passage), pair.entity


def _question(targets: Targets, name: str, document: NamedDocument, entity: Argument) -> Question:
    relation, referent = targets.by_name[name], document.referents.of(entity)
    text = relation.question.replace(ENTITY, _said(entity))
    about = referent.name if referent else entity.text
    return Question("relations", name, relation.filler, text, about, entity_words=(entity.first, entity.end))


def _said(argument: Argument) -> str:
    return _AS_SUBJECT.get(argument.text, argument.text) if argument.is_pronoun else argument.text


def _passage_for(pair: ArgumentPair) -> Passage:
    """A subject that is implied brings the sentence that names it."""
    document, sentence = pair.document, pair.reading.sentence
    named = [side for side in (pair.entity, pair.filler) if not side.is_implied]
    before = [] if named[1:] else [document.referents.subject_named[0]]
    if len(sentence.words) <= _LONGEST_SENTENCE:
        return _passage(document.id, *before, pair.reading)
    first, end = min(side.first for side in named) - _AROUND, max(side.end for side in named) + _AROUND
    part = sentence.part(max(first, 0), min(end, len(sentence.words)))
    return Passage(document.id, [*(reading.sentence for reading in before), part])


@lru_cache(maxsize=64)
def _passage(document: str, *readings: NamedSentence) -> Passage:
    return Passage(document, [reading.sentence for reading in readings])


def _words_of(pair: ArgumentPair, argument: Argument, passage: Passage) -> tuple[int, int]:
    if argument.is_implied:
        _, named = pair.document.referents.subject_named
        return named.first, named.end
    opener = passage.openers[-2] - bisect_left(pair.reading.sentence.starts, passage.sentences[-1].starts[0])
    return opener + argument.first, opener + argument.end


def _hear_reader(candidate: Candidate, read: Opinion, words: tuple[int, int], *, is_inverse: bool) -> None:
    said = read.features(*words)
    takes_in = said["best in the passage"] + said["within"]
    scores = {INVERSE: takes_in} if is_inverse else {ANSWERS: takes_in, EXACT: said["score"]}
    scores |= {} if is_inverse else {ANSWERABLE: said["best in the passage"]}
    candidate.signals |= {name: min(max(score, _LEAST), _MOST) for name, score in scores.items()}
    if takes_in > 0 and not is_inverse:
        candidate.rules.append(Reader.name)


def _rules(opinions: Opinions, first: int, end: int) -> list[str]:
    cast = ((voter, vote) for voter, opinion in opinions.items() for vote in opinion.votes)
    return sorted({rule_name(voter, vote) for voter, vote in cast if vote.is_on(first, end, is_exact=False)})


def _argument_for(reading: NamedSentence, first: int, end: int, types: Sequence[str]) -> Argument:
    """The one fitting argument that the words touch, or else the words themselves."""
    fitting = [
        own for own in (*reading.arguments, *reading.alternatives) if not types_of(reading, own).isdisjoint(types)
    ]
    touched = [own for own in fitting if own.first < end and first < own.end]
    found = [own for own in touched if own.detail != _VOTED]
    exact = [own for own in touched if (own.first, own.end) == (first, end)]
    if len(found) == 1 or exact:
        return (found if len(found) == 1 else exact)[0]
    reading.alternatives.append(Argument(first, end, types[0], reading.sentence.phrase(first, end), detail=_VOTED))
    return reading.alternatives[-1]
