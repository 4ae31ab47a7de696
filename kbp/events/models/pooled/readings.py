"""Every way in which an event's documents could be read as giving a slot's value, or as not giving it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from sys import intern

from kbp.corpus.spans import Span
from kbp.events.dossier import Candidate, Dossier
from kbp.events.models.pooled import cues
from kbp.events.models.pooled.asides import aside_cues
from kbp.events.models.pooled.choices import SUGGESTED, said_choices, suggesting_cues
from kbp.events.models.pooled.gist import gist_cues, hint_cues, withheld_cues
from kbp.events.models.pooled.quantities import amount_cues, time_cues
from kbp.events.models.pooled.roles import acts_of, role_cues
from kbp.events.models.pooled.standing import byline_standings, day_standings, in_year, main_year, number_standings
from kbp.events.models.pooled.stems import late_starts, question_stems
from kbp.events.models.pooled.topic import key_cues, topic_cues
from kbp.events.template import Slot
from kbp.learn.linear import Features
from kbp.text.gazetteer import state_abbreviated
from kbp.text.mentions import NAME_TYPES
from kbp.text.words import plain

_FURTHER = ("other", "others", "more", "another")


@dataclass(eq=False)
class Reading:
    value: str | None  # None reads the documents as not stating it
    source: Candidate | None = None
    inferred: str | None = None  # why, if no mention spells the value
    cues: Features = field(default_factory=list)


def kind_of(slot: Slot) -> str:
    """Slots of one kind have the same readings."""
    return "region" if slot.contains else "|".join((slot.type, *slot.choices))


class Readings:
    """Makes one event's readings, with their cues."""

    def __init__(self, dossier: Dossier) -> None:
        self._dossier, template = dossier, dossier.template
        self._dates = sorted(story.date for story in dossier.stories if story.date)
        self._topics = {story.id: topic_cues(dossier, story) for story in dossier.stories}
        self._starting = {(id(c.sentence), c.first): c.type for c in dossier.candidates}
        self._names = {
            (id(c.sentence), token): c
            for c in dossier.candidates
            if c.type in NAME_TYPES
            for token in range(c.first, c.end)
        }
        self._times: dict[int, list[Candidate]] = defaultdict(list)  # by sentence
        for time in (c for c in dossier.candidates if c.type == "time"):
            self._times[id(time.sentence)].append(time)
        self._context: dict[tuple[int, int, int, bool], list[str]] = {}
        self._gist = gist_cues(dossier.stories)
        self._gist |= hint_cues(dossier.stories, (hint for slot in template.slots for hint in template.hints_of(slot)))
        self._gist |= withheld_cues(dossier.stories)
        self._question_words = question_stems(template)
        self._late = late_starts(dossier.stories, template)
        self._in_titles = cues.title_beginnings(dossier.stories)
        acts, dates = acts_of(template), defaultdict(list)
        self._roles = {id(s): role_cues(s, acts) for story in dossier.stories for s in story.sentences}
        for date in dossier.dates:
            dates[date.story.id].append(date)
        self._asides = {story.id: aside_cues(story, dates[story.id]) for story in dossier.stories}

    def of_slot(self, name: str) -> list[Reading]:
        """The first is always "not stated"."""
        dossier, slot = self._dossier, self._dossier.template.slots[name]
        if slot.choices:
            return self._of_choices(slot)
        candidates = _without_reprints(dossier.candidates_for(name))
        spelled = dossier.spellings[name]
        found = [Reading((slot.contains and state_abbreviated(c.text)) or spelled[c.value], c) for c in candidates]
        unsaid = [Reading(None, cues=self._of_gist("unstated"))]
        by_day: dict[str, list[str]] = {}
        standings = number_standings(candidates) if slot.is_numeric else {}
        if slot.type == "number":
            individuals = _without_reprints(dossier.individuals)
            found += [Reading("1", one, f'"{one.text}" counts as 1') for one in individuals]
            found += _added_up([*candidates, *individuals])
            unsaid.append(Reading("0", None, "the documents report none", self._of_gist("zero")))
        elif slot.type == "date":
            unsaid += _story_dates(dossier)
            year = main_year(candidates)
            for mention in candidates if year else []:
                if year and (day := in_year(mention, year)):
                    found.append(Reading(day, mention, f"the documents are about {year}", ["moved_to_main_year"]))
            by_day = day_standings([reading.value or "" for reading in found], year)
            standings = byline_standings(candidates)
        by_value = defaultdict(list)
        for reading in found:
            by_value[reading.value or "", reading.source and reading.source.unit].append(reading)
        for rank, ((value, _), own) in enumerate(by_value.items()):
            sources = [reading.source for reading in own if reading.source]
            shared = [
                f"first_seen={cues.step(rank)}",
                *_value_cues(value, sources, dossier, slot),
                *["title_has_first_word"] * (slot.is_text and value.split()[0].lower() in self._in_titles),
                *by_day.get(value, []),
            ]
            for reading, source in zip(own, sources, strict=True):
                self._add_cues(reading, source, slot, shared + standings.get(source, []))
        return unsaid + found

    def of_spans(self, name: str, spans: Sequence[Candidate]) -> list[Reading]:
        """Of words that a voter proposed, and that are no mention."""
        readings = [Reading(span.text, span) for span in spans]
        for reading, span in zip(readings, spans, strict=True):
            inside = [self._names.get((id(span.sentence), token)) for token in range(span.first, span.end)]
            self._add_cues(reading, span, self._dossier.template.slots[name], list(cues.span_cues(span, inside)))
        return readings

    def _of_choices(self, slot: Slot) -> list[Reading]:
        stories = self._dossier.stories
        readings = [Reading(None, cues=self._of_gist("unstated"))]
        readings += (Reading(c, None, SUGGESTED, own) for c, own in suggesting_cues(stories, slot.choices).items())
        for said, own in said_choices(stories, slot.choices):
            readings.append(Reading(said.value, said, cues=[*dict.fromkeys([*own, *self._context_of(said)])]))
        return readings

    def _of_gist(self, name: str) -> dict[str, float]:
        return {name: 1.0} | {f"{name}:{cue}": share for cue, share in self._gist.items()}

    def _add_cues(self, reading: Reading, source: Candidate, slot: Slot, shared: list[str]) -> None:
        found = [*reading.cues, *shared, *self._context_of(source)]
        found += ["sum"] if reading.cues and slot.is_numeric else cues.wording_cues(source)
        if slot.type == "place":
            found += cues.place_cues(source)
        elif slot.type == "date":
            found += cues.date_cues(reading.value or "", source.story, self._dates[0] if self._dates else None)
        elif slot.type == "time":
            found += time_cues(source, self._times[id(source.sentence)])
        elif slot.is_numeric:
            found += amount_cues(source)
        if slot.is_text:
            found += self._roles[id(source.sentence)].get(source.head, [])
            if source.text.islower() and source.sentence.lemmas[source.head][:4] in self._question_words:
                found.append(f"only_a={source.sentence.lemmas[source.head][:4]}")
        reading.cues = list(map(intern, dict.fromkeys(found)))

    def _context_of(self, source: Candidate) -> list[str]:
        """Worked out once, as a name is a candidate for slots of several kinds."""
        if (place := (id(source.sentence), source.first, source.end, source.type == "number")) not in self._context:
            self._context[place] = [
                *cues.context_cues(source),
                *cues.story_cues(source.story, self._dates),
                *self._topics[source.story.id][source.number],
                *self._asides[source.story.id][source.number][source.head],
                *self._late.get((source.story.id, source.number), []),
                *key_cues(self._dossier, source),
                f"next_mention={self._starting.get((id(source.sentence), source.end))}",
                *(
                    f"sentence_has={stem}"
                    for lemma in source.sentence.lemmas[cues.within_reach(source)]
                    if (stem := lemma[:4]) in self._question_words
                ),
            ]
        return self._context[place]


def corrections_of(dossier: Dossier, slot: str, readings: Sequence[Reading]) -> list[bool | None]:
    """Whether the user gave each reading's mention to the slot or took it away. That holds for its reprints too."""
    said = {_wording(c): c.corrections[slot] for c in dossier.candidates if slot in c.corrections}
    sources = [None if reading.inferred else reading.source for reading in readings]
    for source in sources if dossier.span_corrections else []:
        if source and isinstance(span := source.mention, Span):
            own = dossier.span_corrections.get((span.document, span.start_char, span.end_char), {})
            said |= {_wording(source): own[slot]} if slot in own else {}
    return [said.get(_wording(source)) if said and source else None for source in sources]


def _wording(candidate: Candidate) -> tuple[str, int, int]:
    return plain(candidate.sentence.text), candidate.first, candidate.end


def _without_reprints(candidates: Sequence[Candidate]) -> list[Candidate]:
    """One for each span of each different sentence."""
    wording = {id(s): s for s in (candidate.sentence for candidate in candidates)}
    plainly = {key: plain(sentence.text) for key, sentence in wording.items()}
    distinct: dict[tuple[str, int, int, str], Candidate] = {}
    for c in candidates:
        distinct.setdefault((plainly[id(c.sentence)], c.first, c.end, c.value), c)
    return list(distinct.values())


def _added_up(counts: Sequence[Candidate]) -> Iterator[Reading]:
    """ "Two men and a woman" makes 3, and so does "Orr and two others"."""
    by_sentence = defaultdict(list)
    for count in sorted(counts, key=lambda count: count.first):
        if count.value.isdigit() and count.sentence.lemmas[count.end : count.end + 2] != ["-", "year"]:
            by_sentence[id(count.sentence)].append(count)
    for own in by_sentence.values():
        lists = defaultdict(list)
        for position, count in enumerate(own):
            lists[_first_of_list(count)].append(count)
            if any(word.lower() in _FURTHER for word in count.sentence.words[count.first : count.end + 1]):
                yield Reading(str(int(count.value) + 1), count, f'"{count.text}" and one before', ["sum=one more"])
                if position and own[position - 1].value != "1":
                    yield _sum_of([own[position - 1], count], count, "sum=further")
        yield from (_sum_of(parts, parts[0], "sum=list") for parts in lists.values() if len(parts) > 1)


def _first_of_list(count: Candidate) -> int:
    sentence, token = count.sentence, count.head
    while sentence.dependencies[token] in ("nummod", "conj"):
        token = sentence.heads[token]
    return token


def _sum_of(parts: Sequence[Candidate], source: Candidate, cue: str) -> Reading:
    why = "the sum of " + " and ".join(f'"{part.text}"' for part in parts)
    return Reading(str(sum(int(part.value) for part in parts)), source, why, [cue])


def _story_dates(dossier: Dossier) -> Iterator[Reading]:
    dates = sorted(story.date for story in dossier.stories if story.date)
    for day in dict.fromkeys(dates):
        own = ["story_date", f"story_date:days_after_first={cues.step((day - dates[0]).days)}"]
        yield Reading(day.isoformat(), None, "a document bears this date", own)


def _value_cues(value: str, sources: Sequence[Candidate], dossier: Dossier, slot: Slot) -> Iterator[str]:
    yield f"mentions={cues.step(len(sources))}"
    if len(dossier.stories) > 1:
        yield f"quarters_of_stories={4 * len({source.story.id for source in sources}) // len(dossier.stories)}"
    if any(source.story.has_title and source.sentence.paragraph == 0 for source in sources):
        yield "value_in_title"
    if slot.is_numeric:
        yield from (f"size={cues.step(float(value))}", f"whole={value.isdigit()}")
        yield f"digits={len(value.partition('.')[0])}"
