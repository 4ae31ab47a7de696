"""Who "he", "the company" and a bare "chairman" stand for."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kbp.extraction.excerpts import Excerpt
from kbp.text.cues import POSTS
from kbp.text.lexicon import GENDERS
from kbp.text.references import Reference
from kbp.text.references.titles import LEADER_WORDS
from kbp.text.scene import Participant, Scene
from kbp.text.sentence import Sentence
from kbp.text.words import word_set

_NOMINALS = word_set("company firm bank club team side party group agency organization organisation university band")
_OF_A_THING = {"it": "n", "its": "n"}
_SUBJECTS = ("nsubj", "nsubjpass")


def is_story_on_other(excerpt: Excerpt) -> bool:
    """Is the organisation the document's subject, so that a bare "chairman" is its chairman?"""
    in_lead = excerpt.others.get(excerpt.text.lead, [])
    return (
        excerpt.other.kind == "organization"
        and excerpt.holder.kind == "person"
        and (excerpt.on_other or any(found.start < 30 and not _follows_person(excerpt, found) for found in in_lead))
    )


def _follows_person(excerpt: Excerpt, found: Reference) -> bool:
    return any(person.end <= found.start for person in excerpt.people.get(excerpt.text.lead, []))


def mark_pronouns(excerpt: Excerpt, scenes: Sequence[Scene]) -> None:
    """A pronoun means the last person who was a subject or, on a person's page, that person."""
    opening = range(min(len(excerpt.text.paragraphs), 30) if excerpt.on_holder else 0)
    counts = Counter(GENDERS.get(word.plain) for number in opening for word in excerpt.text.words(number))
    gender = ("m" if counts["m"] >= counts["f"] else "f") if excerpt.on_holder else None
    pronouns = GENDERS if excerpt.holder.kind == "person" else _OF_A_THING
    gender = gender if excerpt.holder.kind == "person" else None
    subject: str | None = None
    partner_in_view, paragraph = False, -1
    for scene in scenes:
        sentence = scene.sentence
        if excerpt.on_holder or sentence.paragraph > paragraph + 1:
            subject = "person" if excerpt.on_holder else None
        paragraph, has_subject = sentence.paragraph, False
        roles = {span.first: (span, "person" if span.ours else "rival") for span in scene.people}
        if excerpt.other.kind == "person":
            roles |= {span.first: (span, "partner") for span in scene.others if span.ours}
        for token, word in enumerate(sentence.words):
            if token in roles:
                span, role = roles[token]
                is_subject = _is_subject(sentence, sentence.head_of(span.first, span.end))
                if is_subject or not (has_subject or excerpt.on_holder):
                    subject, has_subject = role, True
                partner_in_view = role == "partner" or (partner_in_view and not (role == "rival" and is_subject))
            elif said := pronouns.get(word.lower()):
                has_subject = True
                if subject == "person" and gender in (None, said):
                    gender = said
                    scene.people.append(Participant(token, token + 1, True, "pronoun"))
                elif subject == "partner" and gender == said:
                    scene.people.append(Participant(token, token + 1, True, "pronoun"))
                elif partner_in_view and (subject == "partner" or gender not in (None, said)):
                    scene.others.append(Participant(token, token + 1, True, "pronoun"))
                else:
                    scene.people.append(Participant(token, token + 1, False, "pronoun"))


def _is_subject(sentence: Sentence, token: int) -> bool:
    if sentence.dependencies[token] == "appos":
        token = sentence.heads[token]
    return sentence.dependencies[token] in _SUBJECTS


def mark_nominals(excerpt: Excerpt, scenes: Sequence[Scene]) -> None:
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
                scene.others.append(Participant(token, token + 1, on_other or ours_was_last, "nominal"))
        if on_other:
            scene.others += _bare_roles(scene)


def _is_definite(sentence: Sentence, noun: int) -> bool:
    if sentence.lemmas[noun + 1 : noun + 2] == ["of"]:  # "the post of chairman" names its own
        return False
    plain = sentence.lemmas[noun - 1] in ("the", "this", "that")
    return plain or (sentence.lemmas[noun] in POSTS and noun > 1 and sentence.lemmas[noun - 2] == "the")


def _is_object(sentence: Sentence, span: Participant) -> bool:
    before = sentence.lemmas[max(span.first - 2, 0) : span.first]
    return not {"join", "to", "for", "at", "with", "as", "become", "elect", "appoint", "name"}.isdisjoint(before)


def _bare_roles(scene: Scene) -> Iterator[Participant]:
    lemmas = scene.sentence.lemmas
    for token, lemma in enumerate(lemmas):
        if lemma not in LEADER_WORDS or scene.sentence.tags[token].startswith("V"):
            continue
        after = next((span for span in sorted(scene.others) if token < span.first <= token + 9), None)
        between = scene.sentence.tags[token + 1 : after.first] if after else []
        of_another = after and "IN" in between and not any(tag.startswith("V") or tag == "," for tag in between)
        if not of_another and not any(token - 4 < span.end <= token for span in scene.others):
            yield Participant(token, token + 1, True, "role")
