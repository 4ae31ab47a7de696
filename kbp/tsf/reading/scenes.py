"""A scene is a sentence with its references resolved: which words mean the pair, and which mean their rivals."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kbp.text.dates import DateMention
from kbp.text.proper_names import find_names
from kbp.text.references import Reference, words_of
from kbp.text.references.titles import LEADER_WORDS, TITLE_WORDS
from kbp.text.sentence import Sentence
from kbp.text.words import word_set
from kbp.tsf.reading.cues import POSTS
from kbp.tsf.retrieval import Excerpt

_GENDERS = {"he": "m", "his": "m", "him": "m", "she": "f", "her": "f"}
_NOMINALS = word_set("company firm bank club team side party group agency organization organisation university band")
_SUBJECTS = ("nsubj", "nsubjpass")


class Span(NamedTuple):
    first: int
    end: int
    ours: bool  # or a rival: another person, or another thing of the kind that the other is
    form: str = "name"  # or "pronoun", "nominal" ("the company"), "role" (a bare "chairman")
    is_epithet: bool = False


class Dated(NamedTuple):
    first: int
    end: int
    mention: DateMention


@dataclass
class Scene:
    sentence: Sentence
    dates: list[Dated]
    people: list[Span] = field(default_factory=list)
    others: list[Span] = field(default_factory=list)

    def person_at(self, token: int) -> Span | None:
        return next((span for span in self.people if span.first <= token < span.end), None)


def resolve(excerpt: Excerpt, sentences: Sequence[Sentence], dates: Sequence[DateMention]) -> list[Scene]:
    scenes = [Scene(sentence, []) for sentence in sentences]
    for date in dates:
        sentence = sentences[date.sentence]
        tokens = sentence.token_at(date.start), sentence.token_at(date.end - 1) + 1
        scenes[date.sentence].dates.append(Dated(*tokens, date))
    surname_is_ours = excerpt.on_person or _first_bearer_is_ours(excerpt.people)
    surnames: set[str] = set()
    for scene in scenes:
        surname_is_ours = _mark_pair(excerpt, scene, surname_is_ours)
        _mark_rivals(excerpt.other.kind, scene, surnames)
    _mark_pronouns(excerpt, scenes)
    if excerpt.other.kind in ("organization", "title"):
        _mark_nominals(excerpt, scenes)
    for scene in scenes:
        scene.people.sort()
        scene.others.sort()
        if excerpt.other.kind in ("organization", "title"):
            scene.others = [_before_a_name(scene, span) for span in scene.others]
    return scenes


def _before_a_name(scene: Scene, span: Span) -> Span:
    """In "President Orr" and "Corlan chairman Orr" the title is Orr's, and is not what the sentence says of him."""
    bearer = next((person for person in scene.people if span.end <= person.first <= span.end + 4), None)
    between = [word.lower() for word in scene.sentence.words[span.end : bearer.first]] if bearer else []
    if not bearer or bearer.form != "name" or not span.ours or not TITLE_WORDS.issuperset(between):
        return span
    is_title = scene.sentence.words[bearer.first - 1].lower() in TITLE_WORDS
    return span._replace(ours=bearer.ours, is_epithet=True) if is_title else span


def is_story_on_other(excerpt: Excerpt) -> bool:
    """Is the organisation the document's subject, so that a bare "chairman" is its chairman?"""
    in_lead = excerpt.others.get(excerpt.text.lead, [])
    return excerpt.other.kind == "organization" and (
        excerpt.on_other or any(found.start < 30 and not _follows_person(excerpt, found) for found in in_lead)
    )


def _follows_person(excerpt: Excerpt, found: Reference) -> bool:
    return any(person.end <= found.start for person in excerpt.people.get(excerpt.text.lead, []))


def _first_bearer_is_ours(people: dict[int, list[Reference]]) -> bool:
    forms = (reference.form for found in people.values() for reference in found)
    return next((form == "full" for form in forms if form in ("full", "namesake")), True)


def _mark_pair(excerpt: Excerpt, scene: Scene, surname_is_ours: bool) -> bool:
    sentence, words, kind = scene.sentence, words_of(scene.sentence.text), excerpt.other.kind

    def span(reference: Reference, ours: bool = True) -> Span:
        return Span(sentence.token_at(reference.start), sentence.token_at(reference.end - 1) + 1, ours)

    others = [found for found in excerpt.other.find(words) if found.form != "namesake"]
    for found in excerpt.person.find(words):
        # One name can be both: a couple's surname, or a founder's. The longer or fuller reading wins.
        rival_reading = next((other for other in others if other.start < found.end and found.start < other.end), None)
        if rival_reading and _reads_better(rival_reading, found, kind, surname_is_ours):
            continue
        if rival_reading:
            others.remove(rival_reading)
        surname_is_ours = surname_is_ours or (found.form == "full" and kind != "person")
        alone = not re.search(r"\s", sentence.text[found.start : found.end])
        ours = {"full": True, "short": surname_is_ours, "given": alone or kind == "person"}.get(found.form, False)
        scene.people.append(span(found, ours))
    scene.others += map(span, others)
    return surname_is_ours


def _reads_better(other: Reference, person: Reference, kind: str, surname_is_ours: bool) -> bool:
    if kind == "person":
        return person.form != "full" and (other.form != "short" or not surname_is_ours)
    return kind != "title" and other.end - other.start >= person.end - person.start


def _mark_rivals(kind: str, scene: Scene, surnames: set[str]) -> None:
    sentence = scene.sentence
    named = [*scene.people, *scene.others, *(Span(date.first, date.end, False) for date in scene.dates)]
    for first, end, name_type in sorted(find_names(sentence), key=lambda name: name[0] - name[1]):
        while first < end and sentence.words[first].lower() in TITLE_WORDS and name_type in ("person", "name"):
            first += 1
        rival = Span(first, end, False)
        if first == end or _overlaps(rival, named):
            continue
        named.append(rival)
        has_age = bool(re.match(r", \d\d ,", " ".join(sentence.words[end : end + 3])))
        is_person = name_type == "person" and not (kind == "organization" and _is_joined(sentence, first))
        if is_person or has_age or sentence.phrase(first, end) in surnames:
            scene.people.append(rival)
            surnames.add(sentence.words[end - 1])
        elif kind == "organization" or (kind == "place" and name_type == "place"):
            scene.others.append(rival)
    if kind == "person":
        scene.others += [rival for rival in scene.people if not rival.ours]
    elif kind == "title":
        titles = (Span(n, n + 1, False) for n, word in enumerate(sentence.words) if word.lower() in TITLE_WORDS)
        scene.others += [rival for rival in titles if not _overlaps(rival, scene.others, margin=1)]


def _is_joined(sentence: Sentence, first: int) -> bool:
    """NER takes many a club for a person."""
    return first > 0 and sentence.lemmas[first - 1] in ("join", "for", "to", "at", "club", "side", "leave")


def _overlaps(span: Span, others: Sequence[Span], margin: int = 0) -> bool:
    return any(span.first < other.end + margin and other.first < span.end for other in others)


def _mark_pronouns(excerpt: Excerpt, scenes: Sequence[Scene]) -> None:
    """A pronoun means the last person who was a subject or, on a person's page, that person."""
    counts = Counter(_GENDERS.get(word.plain) for words in excerpt.text.words[:30] for word in words)
    gender = ("m" if counts["m"] >= counts["f"] else "f") if excerpt.on_person else None
    subject: str | None = None
    partner_in_view, paragraph = False, -1
    for scene in scenes:
        sentence = scene.sentence
        if excerpt.on_person or sentence.paragraph > paragraph + 1:
            subject = "person" if excerpt.on_person else None
        paragraph, has_subject = sentence.paragraph, False
        roles = {span.first: (span, "person" if span.ours else "rival") for span in scene.people}
        if excerpt.other.kind == "person":
            roles |= {span.first: (span, "partner") for span in scene.others if span.ours}
        for token, word in enumerate(sentence.words):
            if token in roles:
                span, role = roles[token]
                is_subject = _is_subject(sentence, sentence.head_of(span.first, span.end))
                if is_subject or not (has_subject or excerpt.on_person):
                    subject, has_subject = role, True
                partner_in_view = role == "partner" or (partner_in_view and not (role == "rival" and is_subject))
            elif said := _GENDERS.get(word.lower()):
                has_subject = True
                if subject == "person" and gender in (None, said):
                    gender = said
                    scene.people.append(Span(token, token + 1, True, "pronoun"))
                elif subject == "partner" and gender == said:
                    scene.people.append(Span(token, token + 1, True, "pronoun"))
                elif partner_in_view and (subject == "partner" or gender not in (None, said)):
                    scene.others.append(Span(token, token + 1, True, "pronoun"))
                else:
                    scene.people.append(Span(token, token + 1, False, "pronoun"))


def _is_subject(sentence: Sentence, token: int) -> bool:
    if sentence.dependencies[token] == "appos":
        token = sentence.heads[token]
    return sentence.dependencies[token] in _SUBJECTS


def _mark_nominals(excerpt: Excerpt, scenes: Sequence[Scene]) -> None:
    """ "The company" and "the post" mean the last one named, or the document's subject."""
    on_other = is_story_on_other(excerpt)
    nominals = _NOMINALS if excerpt.other.kind == "organization" else POSTS
    ours_was_last, paragraph = False, -1
    for scene in scenes:
        ours_was_last, paragraph = ours_was_last and scene.sentence.paragraph <= paragraph + 1, scene.sentence.paragraph
        named = {span.first: span for span in scene.others}
        for token, lemma in enumerate(scene.sentence.lemmas):
            if token in named:
                ours_was_last = named[token].ours or (ours_was_last and not _is_object(scene.sentence, named[token]))
            elif lemma in nominals and _is_definite(scene.sentence, token):
                scene.others.append(Span(token, token + 1, on_other or ours_was_last, "nominal"))
        if on_other:
            scene.others += _bare_roles(scene)


def _is_definite(sentence: Sentence, noun: int) -> bool:
    if sentence.lemmas[noun + 1 : noun + 2] == ["of"]:  # "the post of chairman" names its own
        return False
    plain = sentence.lemmas[noun - 1] in ("the", "this", "that")
    return plain or (sentence.lemmas[noun] in POSTS and noun > 1 and sentence.lemmas[noun - 2] == "the")


def _is_object(sentence: Sentence, span: Span) -> bool:
    before = sentence.lemmas[max(span.first - 2, 0) : span.first]
    return not {"join", "to", "for", "at", "with", "as", "become", "elect", "appoint", "name"}.isdisjoint(before)


def _bare_roles(scene: Scene) -> Iterator[Span]:
    lemmas = scene.sentence.lemmas
    for token, lemma in enumerate(lemmas):
        if lemma not in LEADER_WORDS or scene.sentence.tags[token].startswith("V"):
            continue
        after = next((span for span in sorted(scene.others) if token < span.first <= token + 9), None)
        between = scene.sentence.tags[token + 1 : after.first] if after else []
        of_another = after and "IN" in between and not any(tag.startswith("V") or tag == "," for tag in between)
        if not of_another and not any(token - 4 < span.end <= token for span in scene.others):
            yield Span(token, token + 1, True, "role")
