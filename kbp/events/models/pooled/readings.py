"""Every way in which an event's documents could be read as giving a slot's value, or as not giving it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from sys import intern

from kbp.events.dossier import Candidate, Dossier
from kbp.events.models.pooled import cues
from kbp.events.models.pooled.gist import gist_cues, hint_cues
from kbp.events.models.pooled.topic import key_cues, topic_cues
from kbp.events.template import Slot
from kbp.learn.linear import Features
from kbp.text.gazetteer import state_abbreviated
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
    return "region" if slot.contains else slot.type


def readings_of(dossier: Dossier, name: str) -> list[Reading]:
    """The first is always "not stated"."""
    slot = dossier.template.slots[name]
    candidates = _without_reprints(dossier.candidates_for(name))
    spelled = dossier.spellings[name]
    found = [Reading((slot.contains and state_abbreviated(c.text)) or spelled[c.value], c) for c in candidates]
    gist = gist_cues(dossier.stories)
    gist |= hint_cues(
        dossier.stories, (hint for other in dossier.template.slots for hint in dossier.template.hints_of(other))
    )
    unsaid = [Reading(None, cues={"unstated": 1.0} | {f"unstated:{cue}": share for cue, share in gist.items()})]
    if slot.type == "number":
        individuals = _without_reprints(dossier.individuals)
        found += [Reading("1", one, f'"{one.text}" counts as 1') for one in individuals]
        found += _added_up([*candidates, *individuals])
        zero = {"zero": 1.0} | {f"zero:{cue}": share for cue, share in gist.items()}
        unsaid.append(Reading("0", None, "the documents report none", zero))
    elif slot.type == "date":
        unsaid += _story_dates(dossier)
    _add_cues(found, dossier, slot)
    return unsaid + found


def corrections_of(dossier: Dossier, slot: str, readings: Sequence[Reading]) -> list[bool | None]:
    """Whether the user gave each reading's mention to the slot or took it away. That holds for its reprints too."""
    said = {_wording(c): c.corrections[slot] for c in dossier.candidates if slot in c.corrections}
    return [said.get(_wording(r.source)) if said and r.source and not r.inferred else None for r in readings]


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


def _add_cues(readings: Sequence[Reading], dossier: Dossier, slot: Slot) -> None:
    dates = sorted(story.date for story in dossier.stories if story.date)
    topics = {story.id: topic_cues(dossier, story) for story in dossier.stories}
    starting = {(id(c.sentence), c.first): c.type for c in dossier.candidates}
    by_value = defaultdict(list)
    for reading in readings:
        if reading.source:
            by_value[reading.value or ""].append((reading, reading.source))
    for rank, (value, own) in enumerate(by_value.items()):
        shared = [f"first_seen={cues.step(rank)}", *_value_cues(value, [c for _, c in own], dossier, slot)]
        for reading, source in own:
            found = [*reading.cues, *shared, *cues.context_cues(source), *cues.story_cues(source.story, dates)]
            found += topics[source.story.id][source.number] + key_cues(dossier, source)
            found.append(f"next_mention={starting.get((id(source.sentence), source.end))}")
            found += ["sum"] if reading.cues else cues.wording_cues(source)
            if slot.type == "place":
                found += cues.place_cues(source)
            elif slot.type == "date":
                found += cues.date_cues(value, source.story, dates[0] if dates else None)
            reading.cues = list(map(intern, dict.fromkeys(found)))


def _value_cues(value: str, sources: Sequence[Candidate], dossier: Dossier, slot: Slot) -> Iterator[str]:
    yield f"mentions={cues.step(len(sources))}"
    if len(dossier.stories) > 1:
        yield f"quarters_of_stories={4 * len({source.story.id for source in sources}) // len(dossier.stories)}"
    if any(source.story.has_title and source.sentence.paragraph == 0 for source in sources):
        yield "value_in_title"
    if slot.type not in ("number", "date"):
        yield from cues.title_cues(value, dossier.stories)
    if slot.type == "number":
        yield from (f"size={cues.step(float(value))}", f"whole={value.isdigit()}")
