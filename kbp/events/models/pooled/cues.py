"""The features by which the pooled model weighs a mention."""

import datetime
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from kbp.corpus.spans import SPAN
from kbp.events.dossier import Candidate, Story
from kbp.text.gazetteer import region_kind, state_abbreviated, towns_named
from kbp.text.grammar import governors, lemma_at
from kbp.text.lexicon import ORGANIZATION_WORDS, PERSON_WORDS, PLACE_WORDS
from kbp.text.sentence import Sentence

_WINDOW = 4
_REACH = 60  # words to each side: beyond them, a very long sentence says nothing of a mention
_MOST_EDGES = 12
_QUALIFIERS = ("all", "the", "at", "least", "about", "some", "more", "than", "over", "of", "nearly", "only")
_CLAUSE_TAGS = ("VBD", "VBZ", "VBP", "MD", "PRP", "WDT", "WP")
_STEPS = (0, 1, 2, 3, 5, 8, 15, 30, 100, 300, 1000)
_IN_BRACKETS = re.compile(r"[(<\[][\w.]{1,8}[)>\]]")  # an abbreviation or a ticker symbol
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
# A word joined in one of these ways has the role of the word that it hangs on: "killed a man and *two women*".
_SHARED_ROLE = ("conj", "appos", "nummod", "compound", "prep_of", "prep_include", "nmod")


def step(amount: float) -> str:
    """The round number at or below the amount."""
    return "-" * (amount < 0) + str(_STEPS[bisect_right(_STEPS, abs(amount)) - 1])


def stem_cue(word: str) -> str:
    """ "Injured", "injury" and a slot called injuries all give the same one."""
    return f"stem={word[:4].lower()}"


def counted_cue(word: str) -> str:
    """For the word that says what a number counts: "96 survived", "four crew", "killing 12", "a crew of seven"."""
    return f"counts={word[:4].lower()}"


def counted(number: Candidate) -> Iterator[str]:
    sentence, first, end = number.sentence, number.first, number.end
    lemmas, tags = sentence.lemmas, sentence.tags
    for token in range(end, min(end + 5, len(lemmas))):
        if tags[token] in (",", ".", "CC", "IN", "CD", "-LRB-", "WP", "TO"):
            break
        yield counted_cue(lemmas[token])
    before = [t for t in range(max(first - 5, 0), first) if lemmas[t] not in _QUALIFIERS]
    if before and (tags[before[-1]].startswith("VB") or lemmas[first - 1] == "of"):
        yield counted_cue(lemmas[before[-1]])


def within_reach(candidate: Candidate) -> slice:
    return slice(max(candidate.first - _REACH, 0), candidate.end + _REACH)


def context_cues(candidate: Candidate) -> Iterator[str]:
    sentence, first, end = candidate.sentence, candidate.first, candidate.end
    in_title = candidate.story.has_title and sentence.paragraph == 0
    yield "title" if in_title else f"sentence={step(candidate.depth)}"
    if not in_title and candidate.number < candidate.story.lead:
        yield "dateline"
    if first > 1 and _IN_BRACKETS.fullmatch("".join(sentence.words[first - 1 : end + 1])):
        yield f"in_brackets_after_name={sentence.words[first - 2][0].isupper() or in_title}"
    before, after = ([lemma_at(sentence, t) for t in ts] for ts in ((first - 1, first - 2), (end, end + 1)))
    yield from (f"before_1={before[0]}", f"before_2={before[1]} {before[0]}")
    yield from (f"after_1={after[0]}", f"after_2={after[0]} {after[1]}")
    yield f"tags={_tag_at(sentence, first - 1)} _ {_tag_at(sentence, end)}"
    yield from (f"before={lemma}" for lemma in sentence.lemmas[max(first - _WINDOW, 0) : first])
    yield from (f"after={lemma}" for lemma in sentence.lemmas[end : end + _WINDOW])
    yield from (stem_cue(lemma) for lemma in (before[0], after[0]))
    near = within_reach(candidate)
    if "B-DATE" in sentence.entities[near] and _YEAR.search(" ".join(sentence.words[near])):
        yield f"sentence_has_year:dated_story={bool(candidate.story.date)}"
    yield from _role_cues(sentence, candidate.head, range(first, end))
    yield from line_cues(candidate)
    if candidate.type == "number":
        yield from counted(candidate)
        if (
            first
            and sentence.tags[first - 1] == "NNP"
            and sentence.words[first - 1].istitle()
            and sentence.entities[first - 1][2:] != "DATE"
        ):
            yield "after_name"  # "Room 12"
    for token, tag in enumerate(sentence.tags[near], near.start):
        if tag.startswith("VB") and sentence.dependencies[token] not in ("aux", "auxpass"):
            yield f"verb={sentence.lemmas[token]}"


def line_cues(candidate: Candidate) -> Iterator[str]:
    """In a notice or a form, a value often has a line to itself or follows a heading."""
    sentence, lines = candidate.sentence, candidate.story.line_starts
    if sentence.starts[candidate.first] in lines:
        yield "starts_line"
    if candidate.end == len(sentence.words) or sentence.starts[candidate.end] in lines:
        yield "ends_line"
    if not lines.isdisjoint(sentence.starts[candidate.first + 1 : candidate.end]):
        yield "crosses_line"


def span_cues(span: Candidate, names: Sequence[Candidate | None]) -> Iterator[str]:
    """`names` are the name that each of its words is in."""
    head = names[span.head - span.first]
    yield f"head_is={head.type if head else 'no name'}"
    yield f"names={min(len({id(name) for name in names if name}), 2)}"
    if any(name and (name.first < span.first or name.end > span.end) for name in names):
        yield "cuts_name"


def _role_cues(sentence: Sentence, head: int, own: range) -> Iterator[str]:
    lemmas, edges = sentence.lemmas, governors(sentence, head)[:_MOST_EDGES]
    yield f"path={' '.join(relation for relation, _ in edges[:2])}"
    noun = head
    if edges and edges[0][0] == "det":
        edges[0] = "nummod", edges[0][1]  # "no survivors", "both pilots"
    while edges and edges[0][0] in _SHARED_ROLE:
        (relation, noun), *edges = edges
        if relation == "prep_of" and not sentence.tags[noun].startswith("NN"):
            yield f"whole_of={sentence.tags[noun][:2]}"  # "Of the 71 survivors, 58 were injured"
            return
        yield f"{relation}={lemmas[noun]}"
        if relation != "conj":
            yield stem_cue(lemmas[noun])
        if relation == "nummod":
            yield f"counts_people={lemmas[noun] in PERSON_WORDS}"
    if edges:
        relation, governor = edges[0]
        role = "dobj" if relation == "nsubjpass" else relation
        yield from (f"role={role}", f"role={role}:{lemmas[governor]}", stem_cue(lemmas[governor]))
        for sibling in sentence.children[governor][:_REACH]:
            if sibling != noun and sentence.dependencies[sibling] in ("dobj", "acomp", "oprd", "conj", "neg", "aux"):
                yield f"beside={sentence.dependencies[sibling]}:{lemmas[sibling]}"
    yield from (f"above={lemmas[governor]}" for _, governor in edges[1:3])
    for child in sorted({*sentence.children[head][:_REACH], *sentence.children[noun][:_REACH]}):
        if child not in own and sentence.dependencies[child] != "punct":
            yield from (
                f"below={sentence.dependencies[child]}",
                f"below={sentence.dependencies[child]}:{lemmas[child]}",
            )


def wording_cues(candidate: Candidate) -> Iterator[str]:
    sentence, first, end, head = candidate.sentence, candidate.first, candidate.end, candidate.head
    yield from (f"type={candidate.type}", f"tag={sentence.tags[head]}", f"entity={sentence.entities[head][2:]}")
    if candidate.type == "date":
        yield from (f"word={'0' if word[0].isdigit() else word.lower()}" for word in sentence.words[first:end])
        return
    yield from (f"text={candidate.text.lower()}", f"head={sentence.lemmas[head]}", f"length={end - first}")
    yield from (f"word={lemma}" for lemma in sentence.lemmas[first:end])
    for kind, words in ("organization", ORGANIZATION_WORDS), ("place", PLACE_WORDS), ("person", PERSON_WORDS):
        if sentence.lemmas[end - 1] in words or sentence.words[end - 1].lower() in words:
            yield f"ends_like={kind}"
    if any(map(str.isdigit, candidate.text)):
        yield "has_digit"
    if candidate.type in ("organization", "name"):
        yield from map(stem_cue, sentence.words[first:end])
    yield f"starts={sentence.tags[first]} after={_tag_at(sentence, first - 1)}"
    if candidate.type in ("phrase", SPAN):
        yield f"shape={shape_of(candidate.text)}"
        if any(tag in _CLAUSE_TAGS for tag in sentence.tags[first:end]):
            yield "has_clause"
        if any(tag in (",", "CC") for tag in sentence.tags[first:end]):
            yield "has_list"
        if "IN" in sentence.tags[first:end]:
            yield "has_preposition"
    yield f"case={'upper' if candidate.text.isupper() else 'title' if candidate.text[0].isupper() else 'lower'}"


def shape_of(text: str) -> str:
    """ "Xx 0" for "Room 12"."""
    return re.sub(r"\d+", "0", re.sub(r"[A-Z]+", "X", re.sub(r"[^\W\dA-Z]+", "x", text)))[:20]


def title_beginnings(stories: Sequence[Story]) -> set[str]:
    """How the words of the titles begin. A title often has part of a name, or has it in a form that is no mention."""
    titles = (story.sentences[0] for story in stories if story.has_title and story.sentences)
    words = {word.lower() for title in titles for word in (*title.words, *title.text.split())}
    return {word[:length] for word in words for length in range(3, min(len(word), _REACH) + 1)}


def place_cues(candidate: Candidate) -> Iterator[str]:
    towns = towns_named(candidate.value)
    region = "abbreviation" if state_abbreviated(candidate.text) else region_kind(candidate.value)
    yield f"gazetteer={region or ('town' if towns else 'none')}"
    if towns and not region:
        yield from (f"thousands={step(towns[0].population / 1000)}", f"country={towns[0].country}")
        yield from (f"country={town.country}" for town in towns)
    comma, following = [*candidate.sentence.words[candidate.end :], "", ""][:2]
    if comma == "," and (state_abbreviated(following) or region_kind(following)):
        yield "before_region"


def is_day(value: str) -> bool:
    """Unlike a month or a year."""
    return len(value) == len("2000-01-01")


def date_cues(value: str, story: Story, first_written: datetime.date | None) -> Iterator[str]:
    yield f"is_day={is_day(value)}"
    if is_day(value) and story.date and first_written:
        day = datetime.date.fromisoformat(value)
        yield f"days_before_story={step((story.date - day).days)}"
        yield f"days_before_first_story={step((first_written - day).days)}"


def story_cues(story: Story, dates: Sequence[datetime.date]) -> list[str]:
    """Tolls rise, so a later story may know better. `dates` are those of the event's stories, in order."""
    if not story.date or dates[0] == dates[-1]:
        return []
    return [f"days_after_first_story={step((story.date - dates[0]).days)}", f"latest_story={story.date == dates[-1]}"]


def _tag_at(sentence: Sentence, token: int) -> str:
    return sentence.tags[token] if 0 <= token < len(sentence.tags) else "<edge>"
