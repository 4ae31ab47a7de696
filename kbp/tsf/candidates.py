"""(entity, filler, date) mentions: every date that could bound a pair's relation, with the votes on it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from kbp.corpus.passages import parse_passages
from kbp.corpus.texts import Texts
from kbp.db.connection import Database
from kbp.extraction.asking import Panel
from kbp.extraction.excerpts import find_excerpts
from kbp.extraction.pairs import Pair
from kbp.extraction.polling import Support, poll
from kbp.formats.tac import Offsets, Provenance
from kbp.progress import step
from kbp.text.dates import DateMention
from kbp.text.period import Period
from kbp.text.posts import find_dates_by_post
from kbp.text.scene import Dated, Scene
from kbp.text.sentence import Sentence
from kbp.tsf.features import DateFeatures, describe
from kbp.tsf.labels import LASTED, NONE, QUESTIONS, START_AND_END
from kbp.tsf.reading.date_rules import DEATH
from kbp.tsf.reading.passage import PairPassage, PassageDate
from kbp.tsf.reading.placing import Placing
from kbp.tsf.reading.view import View
from kbp.tsf.reading.voter import DateRules
from kbp.voters import Ask, Question, Vote

_MOST_AFTER, _MOST_BEFORE = 3, 1  # dates between a candidate and a mention of the pair, on its own page


@dataclass
class DateCandidate:
    pair: Pair
    provenance: Provenance
    period: Period | None  # None for a duration
    support: dict[str, Support]  # of each label that has a vote
    view: View
    date: Dated | None
    placing: Placing

    @property
    def is_story_date(self) -> bool:
        return self.date is None

    @property
    def duration(self) -> tuple[int, str] | None:
        return self.date.mention.duration if self.date else None

    @property
    def is_death(self) -> bool:
        return any(vote.rule == DEATH.rule for own in self.support.values() for vote in own.votes)

    @property
    def is_denied(self) -> bool:
        return NONE in self.support and self.support[NONE].probability > 0.5

    @property
    def is_at_home(self) -> bool:
        excerpt = self.view.excerpt
        return self.is_death or excerpt.on_holder or excerpt.on_other or excerpt.text.id in self.pair.documents

    def support_as(self, side: str) -> Support:
        """As the start, or as the end."""
        own = (self.support[label] for label in (side, START_AND_END) if label in self.support)
        return max(own, key=lambda support: support.probability, default=Support())

    @cached_property
    def description(self) -> DateFeatures:
        return describe(self.view, self.date, self.support)


def find_candidates(db: Database, pairs: Sequence[Pair], texts: Texts | None = None) -> dict[Pair, list[DateCandidate]]:
    with step("Finding the pairs"):
        excerpts = find_excerpts(db, [pair for pair in pairs if pair.relation.temporal], texts or Texts(db))
    wanted = {(e.text.id, n): e.text.paragraphs[n] for own in excerpts.values() for e in own for n in e.numbers}
    parsed, panel = parse_passages(db, wanted), Panel.of(db, "tsf", DateRules())
    read: dict[tuple[str, tuple[int, ...]], tuple[list[Sentence], list[DateMention]]] = {}
    candidates: dict[Pair, list[DateCandidate]] = {pair: [] for pair in pairs}
    with step("Reading", len(excerpts)) as advance:
        for pair, own in excerpts.items():
            passages = []
            for excerpt in own:
                if (place := (excerpt.text.id, tuple(excerpt.numbers))) not in read:
                    sentences = [sentence for number in excerpt.numbers for sentence in parsed[excerpt.text.id, number]]
                    read[place] = sentences, find_dates_by_post(sentences, excerpt.text.datelines)
                passages.append(PairPassage(excerpt, pair, *read[place]))
            candidates[pair] = list(_candidates(panel, pair, passages))
            advance(1)
    return candidates


def _candidates(panel: Panel, pair: Pair, passages: Sequence[PairPassage]) -> Iterator[DateCandidate]:
    """The dates that have a vote, and those that stand where the text speaks of the pair."""
    relation = f"the relation of {pair.entity} to {pair.filler}"
    questions = [
        Question("tsf", pair.slot, "date", text.format(relation), pair.entity, pair.filler, label)
        for label, text in QUESTIONS.items()
    ]
    asks = [Ask(question, passage) for passage in passages if passage.dates for question in questions]
    support: dict[PassageDate, dict[str, Support]] = defaultdict(dict)
    for (date, label), found in poll(panel, asks, _voted_on).items():
        support[date][label] = found
    for passage in passages:
        for own in passage.dates:
            view = own.view
            if own in support or (own.date and own.period and _is_on_topic(own)):
                # A date that was given beside the text has no offsets, so the sentence stands for it.
                time = (
                    _time(view, own.date, passage.scenes) if own.date else (view.dateline.span or _whole(view.scene),)
                )
                yield DateCandidate(
                    pair, _provenance(view, time), own.period, support[own], view, own.date, own.placing
                )


def _is_on_topic(date: PassageDate) -> bool:
    view, placing = date.view, date.placing
    is_near = placing.after <= _MOST_AFTER or placing.before <= _MOST_BEFORE or placing.section == "own"
    is_page = view.excerpt.on_holder or view.excerpt.on_other
    return view.states_pair or (view.carried is not None and view.about_holder) or (is_page and is_near)


def _voted_on(ask: Ask, vote: Vote) -> Iterator[tuple[PassageDate, str]]:
    assert isinstance(ask.passage, PairPassage)
    for date in ask.passage.dates:
        if date.is_meant_by(vote) and (date.period is None) == (ask.question.label == LASTED):
            yield date, ask.question.label


def _time(view: View, date: Dated, scenes: list[Scene]) -> Offsets:
    expression = view.scene.sentence.raw_span(date.mention.start, date.mention.end)
    if date.mention.anchor_span:
        number, start, end = date.mention.anchor_span
        return expression, scenes[number].sentence.raw_span(start, end)
    anchor = view.dateline.span if date.mention.anchor == "document" or date.mention.duration else None
    return (expression, anchor) if anchor else (expression,)


def _provenance(view: View, time: Offsets) -> Provenance:
    person, other = _cited(view, of_person=True), _cited(view, of_person=False)
    entity, filler = (other, person) if view.pair.filler_holds != view.excerpt.swapped else (person, other)
    stated_in = view.stated_in if not view.states_pair and view.stated_in is not view.scene else None
    justification = tuple(_whole(scene) for scene in (view.scene, stated_in) if scene)
    return Provenance(view.excerpt.text.id, entity, filler, justification, time, view.scene.sentence.text)


def _cited(view: View, *, of_person: bool) -> Offsets:
    sentence, text = view.scene.sentence, view.excerpt.text
    spans = [span for span in (view.scene.people if of_person else view.scene.others) if span.ours]
    spans.sort(key=lambda span: (span.form != "name", not view.clause.holds(span.first)))
    here = [(sentence.starts[span.first], sentence.ends[span.end - 1]) for span in spans[:1]]
    if spans and spans[0].form == "name":
        return tuple(here)
    names = [
        (reference.form == "namesake", reference.form != "full", abs(number - sentence.paragraph), number, reference)
        for number, found in (view.excerpt.people if of_person else view.excerpt.others).items()
        for reference in found
    ]
    *_, number, nearest = min(names)
    return (text.paragraphs[number].raw_span(nearest.start, nearest.end), *here)


def _whole(scene: Scene) -> tuple[int, int]:
    return scene.sentence.starts[0], scene.sentence.ends[-1]
