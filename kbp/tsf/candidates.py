"""(entity, filler, date) mentions: every date that could bound a pair's relation, with the cue rules' votes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from kbp.corpus.passages import parse_passages
from kbp.db.connection import Database
from kbp.formats.relations import LEADER
from kbp.formats.tac import Offsets, Provenance
from kbp.progress import step
from kbp.text.dates import DateMention
from kbp.text.period import Period
from kbp.text.posts import find_dates_by_post
from kbp.text.sentence import Sentence
from kbp.tsf.features import Description, describe
from kbp.tsf.labels import Vote
from kbp.tsf.pairs import Pair
from kbp.tsf.reading.date_rules import DEATH, date_votes
from kbp.tsf.reading.durations import duration_votes
from kbp.tsf.reading.reconciling import Ballot, reconcile
from kbp.tsf.reading.resolving import resolve
from kbp.tsf.reading.scene import Dated, Scene
from kbp.tsf.reading.story_rules import story_votes
from kbp.tsf.reading.view import View, views
from kbp.tsf.retrieval import Excerpt, find_excerpts


@dataclass
class Candidate:
    pair: Pair
    provenance: Provenance
    period: Period | None  # None for a duration
    duration: tuple[int, str] | None
    votes: list[Vote]
    view: View
    date: Dated | None

    @property
    def is_story_date(self) -> bool:
        return self.date is None

    @property
    def is_at_home(self) -> bool:
        excerpt = self.view.excerpt
        dies = any(vote.rule == DEATH.rule for vote in self.votes)
        return dies or excerpt.on_person or excerpt.on_other or excerpt.text.id in self.pair.documents

    @cached_property
    def description(self) -> Description:
        return describe(self.view, self.date, self.votes)


def find_candidates(db: Database, pairs: Sequence[Pair]) -> dict[Pair, list[Candidate]]:
    with step("Finding the pairs"):
        excerpts = find_excerpts(db, pairs)
    wanted = {(e.text.id, n): e.text.paragraphs[n] for own in excerpts.values() for e in own for n in e.numbers}
    parsed = parse_passages(db, wanted)
    read: dict[tuple[str, tuple[int, ...]], tuple[list[Sentence], list[DateMention]]] = {}
    candidates: dict[Pair, list[Candidate]] = {pair: [] for pair in pairs}
    with step("Reading", len(pairs)) as advance:
        for pair, own in excerpts.items():
            for excerpt in own:
                if (place := (excerpt.text.id, tuple(excerpt.numbers))) not in read:
                    sentences = [sentence for number in excerpt.numbers for sentence in parsed[excerpt.text.id, number]]
                    read[place] = sentences, find_dates_by_post(sentences, excerpt.text.datelines)
                scenes = resolve(excerpt, *read[place])
                found = list(_candidates(pair, excerpt, scenes))
                reconcile(pair.slot, excerpt.text.date is not None, scenes, [_ballot(c) for c in found])
                candidates[pair] += (candidate for candidate in found if candidate.votes or not candidate.is_story_date)
            advance(1)
    return candidates


def _candidates(pair: Pair, excerpt: Excerpt, scenes: list[Scene]) -> Iterator[Candidate]:
    for _, grouped in groupby(views(excerpt, pair.slot, scenes), lambda view: id(view.scene)):
        sentence_views = list(grouped)
        for view in sentence_views:
            durations = [d for d in view.scene.dates if d.mention.duration and view.clause.holds(d.first)]
            for date in (*view.clause.dates, *durations):
                mention = date.mention
                period = Period(mention.earliest, mention.latest) if mention.earliest and mention.latest else None
                votes = date_votes(view, date) if period else duration_votes(view, date)
                if votes or (period and (view.states_pair or (view.carried is not None and view.about_person))):
                    provenance = _provenance(view, _time(view, date, scenes))
                    yield Candidate(pair, provenance, period, mention.duration, votes, view, date)
        _, today, today_span = sentence_views[0].dateline
        if today:
            view = next((view for view in sentence_views if view.states_pair), sentence_views[0])
            for vote in story_votes(sentence_views):
                # A date that was given beside the text has no offsets, so the sentence stands for it.
                provenance = _provenance(view, (today_span or _whole(view.scene),))
                yield Candidate(pair, provenance, Period(today, today), None, [vote], view, None)


def _ballot(candidate: Candidate) -> Ballot:
    today = candidate.view.dateline.date
    is_future = bool(today and candidate.period and candidate.period.earliest > today)
    return Ballot("today" if candidate.is_story_date else "future" if is_future else "other", candidate.votes)


def _time(view: View, date: Dated, scenes: list[Scene]) -> Offsets:
    expression = view.scene.sentence.raw_span(date.mention.start, date.mention.end)
    if date.mention.anchor_span:
        number, start, end = date.mention.anchor_span
        return expression, scenes[number].sentence.raw_span(start, end)
    anchor = view.dateline.span if date.mention.anchor == "document" or date.mention.duration else None
    return (expression, anchor) if anchor else (expression,)


def _provenance(view: View, time: Offsets) -> Provenance:
    person, other = _cited(view, of_person=True), _cited(view, of_person=False)
    entity, filler = (other, person) if (view.slot == LEADER) != view.excerpt.swapped else (person, other)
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
