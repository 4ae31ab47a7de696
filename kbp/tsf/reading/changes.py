"""The starts, ends and deaths that a sentence tells of: whose they are, and of what."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kbp.formats.relations import RESIDENCES, SPOUSE
from kbp.text.references.titles import TITLE_WORDS
from kbp.text.sentence import Sentence
from kbp.tsf.reading import cues
from kbp.tsf.reading.scenes import Scene, Span

Kind = Literal["start", "end", "death"]
_APPOINTMENTS = {
    **dict.fromkeys(("nominate", "designate"), "is nominated"),
    **dict.fromkeys(("trade", "loan", "sell", "hire", "recruit"), "joins"),
}
_COUPLE = {"they", "their", "couple", "two", "family", "pair", "divorce", "wedding", "union"}
_REACH = 12  # tokens within which a verb finds its object
_INHERITS_SUBJECT = ("conj", "xcomp", "advcl", "pcomp", "prep", "ccomp", "acomp", "pobj", "attr", "dobj")


@dataclass
class Change:
    token: int
    kind: Kind
    cue: str  # the class of word: joins, appointed, succeeds, leaves, ...
    holder: Span | None  # None if the sentence does not say
    target: Span | None = None  # what is joined or left
    denied: bool = False
    future: bool = False


def find_changes(scene: Scene, slot: str) -> list[Change]:
    sentence = scene.sentence
    finder = _marriage_changes if slot == SPOUSE else _moves if slot in RESIDENCES else _career_changes
    named = [*scene.people, *(span for span in scene.others if span.ours and span.form == "name")]
    changes: list[Change] = []
    for token, lemma in enumerate(sentence.lemmas):
        if any(span.first <= token < span.end for span in named):
            continue
        if _is_death(sentence, token):
            changes.append(Change(token, "death", "dies", actor(scene, token, partners=slot == SPOUSE)))
        else:
            changes += finder(scene, token, lemma, sentence.tags[token].startswith("VB"))
    for number, change in enumerate(changes):
        limit = next((later.token for later in changes[number:] if later.token > change.token + 1), None)
        if change.kind != "death" and slot != SPOUSE:
            _aim(scene, change, limit or len(sentence.words))
        if change.cue in ("succeeds", "is succeeded") and not _says_as_what(sentence, change):
            change.target = next((c.target for c in reversed(changes[:number]) if c.token < change.token), None)
        change.denied, change.future = is_denied(sentence, change.token), is_future(sentence, change.token)
    return [*changes, *filter(None, (_origin(scene, change) for change in changes))]


def _says_as_what(sentence: Sentence, change: Change) -> bool:
    """Is it "succeeds Vell as chairman"? If not, the post is the one that the sentence has just named."""
    between = sentence.lemmas[change.token : change.target.first] if change.target else []
    return bool(between) and "," not in between and "and" not in between


def _is_death(sentence: Sentence, token: int) -> bool:
    lemma = sentence.lemmas[token]
    killed = lemma in cues.IS_KILLED and _is_passive(sentence, token)
    return killed or lemma in cues.DIES or sentence.lemmas[token : token + 2] == ["pass", "away"]


def _career_changes(scene: Scene, token: int, lemma: str, is_verb: bool) -> Iterator[Change]:
    sentence = scene.sentence
    following = sentence.lemmas[token + 1 : token + 4]
    passive = _is_passive(sentence, token) or (sentence.tags[token] == "VBN" and not _next_person(scene, token, 3))
    if not is_verb:
        owned = any(sentence.dependencies[c] == "poss" or sentence.lemmas[c] == "of" for c in sentence.children[token])
        if (lemma in cues.START_NOUNS and (owned or lemma != "election")) or lemma in ("move", "transfer"):
            yield Change(token, "start", "joins" if lemma in cues.JOINS else "start noun", actor(scene, token))
        elif lemma in cues.END_NOUNS:
            yield Change(token, "end", "end noun", actor(scene, token))
    elif lemma in cues.SUCCEEDS or (lemma == "take" and following[:2] == ["over", "from"]):
        yield from _succession(scene, token)
    elif lemma == "sign":
        renews = not {"extension", "new", "renewal"}.isdisjoint(sentence.lemmas[token : token + 7])
        yield Change(
            token, "start", "renews" if renews else "joins", _next_person(scene, token, 4) or actor(scene, token)
        )
    elif lemma == "lay" and following[:1] == ["off"]:
        yield Change(token, "end", "is removed", actor(scene, token))
    elif lemma in cues.APPOINTS | cues.REMOVES or (lemma == "make" and passive):
        holder = (actor(scene, token) if passive else _next_person(scene, token, 7)) or nobody(token)
        if lemma in cues.REMOVES:
            yield Change(token, "end", "is removed", holder)
        else:
            again = sentence.lemmas[max(token - 2, 0) : token] == ["re", "-"]
            yield Change(token, "start", "renews" if again else _APPOINTMENTS.get(lemma, "is appointed"), holder)
    elif lemma in cues.JOINS:
        yield Change(token, "start", "returns" if lemma in ("return", "rejoin") else "joins", actor(scene, token))
    elif lemma in cues.BEGINS:
        if lemma not in ("take", "accept") or not cues.POSTS.union({"over", "up"}).isdisjoint(following):
            founds = lemma in ("found", "cofound", "form", "establish")
            yield Change(token, "start", "founds" if founds else "begins", actor(scene, token))
    elif lemma in cues.LEAVES:
        if lemma not in ("step", "stand") or following[:1] in (["down"], ["aside"]):
            yield Change(token, "end", "leaves", actor(scene, token))
    elif lemma in cues.RUNS_OUT and not cues.TERMS.isdisjoint(sentence.lemmas[max(token - 8, 0) : token + 4]):
        yield Change(token, "end", "runs out", _last_person(scene, token))
    elif lemma == "lose" and not {"seat", "job", "post", "office", "reelection"}.isdisjoint(following):
        yield Change(token, "end", "is removed", actor(scene, token))


def _succession(scene: Scene, token: int) -> Iterator[Change]:
    """ "Orr succeeds Vell" starts one tenure and ends another."""
    sentence = scene.sentence
    before, after = actor(scene, token), _next_person(scene, token)
    if sentence.tags[token] == "VBG" or sentence.dependencies[token] in ("advcl", "xcomp"):
        before = _last_person(scene, token) or before
    if before and after and before.ours and after.ours:  # nobody succeeds themselves, so a pronoun was misread
        before, after = (before, None) if after.form == "pronoun" else (None, after)
    if "by" in sentence.lemmas[token : token + 7] and _is_passive(sentence, token):
        before, after = after, before
    yield Change(token, "start", "succeeds", before or nobody(token))
    yield Change(token, "end", "is succeeded", after or nobody(token))


def nobody(token: int) -> Span:
    """A holder who is surely not the person."""
    return Span(token, token, False)


def _marriage_changes(scene: Scene, token: int, lemma: str, is_verb: bool) -> Iterator[Change]:
    """The target is the spouse: the nearest one named, unless that is the page's subject."""
    sentence, word = scene.sentence, scene.sentence.words[token].lower()
    ends = lemma in cues.RUNS_OUT and "marriage" in sentence.lemmas[:token]
    if lemma in cues.MARRIES or word in ("married", "m."):
        following = set(sentence.lemmas[token : token + 8])
        looks_back = "anniversary" in following or sentence.lemmas[max(token - 2, 0) : token] == ["year", "of"]
        if looks_back or (lemma == "marriage" and following & (cues.RUNS_OUT | cues.PARTS)):
            return
        holder, spouse = _couple(scene, token)
        if lemma == "remarry" and (not spouse or spouse.first < token):  # somebody new, and unnamed
            spouse = Span(token, token + 1, False)
        yield Change(token, "start", "marries" if lemma != "marriage" else "marriage", holder, spouse)
    elif lemma in cues.PARTS | cues.SEPARATES or word == "divorced" or ends:
        files = "file" in sentence.lemmas[max(token - 3, 0) : token]
        yield Change(
            token, "end", "separates" if lemma in cues.SEPARATES or files else "divorces", *_couple(scene, token)
        )


def _couple(scene: Scene, token: int) -> tuple[Span | None, Span | None]:
    subject = actor(scene, token, partners=True)
    after = [s for s in scene.others if token < s.first <= token + _REACH and s.form == "name"]
    if after and not any(
        scene.sentence.tags[t].startswith("VB") or scene.sentence.words[t] in ";()"
        for t in range(token + 1, after[0].first)
    ):
        return subject, after[0]
    before = [s for s in scene.others if s.end <= token and (s.ours or s.form == "name")]
    near = bool(before) and (before[-1].ours or token - before[-1].end < 6)
    return subject, before[-1] if near else None


def _moves(scene: Scene, token: int, lemma: str, is_verb: bool) -> Iterator[Change]:
    flees_it = lemma == "flee" and any(
        span.ours and token < span.first <= token + 2 and _lead_word(scene.sentence, span) == lemma
        for span in scene.others
    )
    if flees_it:
        yield Change(token, "end", "leaves", actor(scene, token))
    elif lemma in cues.SETTLES and (is_verb or lemma == "move"):
        yield Change(token, "start", "is born" if lemma == "bear" else "joins", actor(scene, token))
    elif lemma == "leave":
        yield Change(token, "end", "leaves", actor(scene, token))


def _aim(scene: Scene, change: Change, limit: int) -> None:
    """The target is the first thing named after the cue, or any of a list of them."""
    sentence = scene.sentence
    after: list[Span] = []
    for token in range(change.token + 1, min(limit, change.token + 2 * _REACH)):
        if token == change.token + 1 and sentence.tags[token] == "CC":
            break
        is_finite = sentence.tags[token] in ("VBD", "VBZ", "MD") or sentence.words[token] in (";", "who", "where")
        if (
            is_finite
            or sentence.lemmas[token] == "against"
            or (sentence.lemmas[token] == "by" and _next_person(scene, token, 4))
            or (after and sentence.lemmas[token] in ("from", "after", "before", "while"))
        ):
            break
        after += [
            span for span in scene.others if span.first == token and (change.kind == "end" or not span.is_epithet)
        ]
    if change.kind == "start":
        after = [span for span in after if _lead_word(sentence, span) != "from"]
    elif change.cue == "leaves":
        after = [span for span in after if _lead_word(sentence, span) not in ("for", "to")]
    change.target = next((span for span in after if span.ours), after[0] if after else None)
    # "Left the room" and "joined the calls" are about something else.
    objects = [child for child in sentence.children[change.token] if sentence.dependencies[child] == "dobj"]
    strange = [child for child in objects if sentence.lemmas[child] not in cues.POSTS | cues.TERMS | {"it", "deal"}]
    needs_target = sentence.lemmas[change.token] in cues.VAGUE
    if (
        change.cue in ("leaves", "joins", "returns", "begins", "founds")
        and (strange or needs_target)
        and not change.target
    ):
        change.target = nobody(change.token)


def _origin(scene: Scene, change: Change) -> Change | None:
    """Moving from a club ends one spell, and leaving for a club starts one."""
    wanted = {"joins": ("from",), "returns": ("from",), "is appointed": ("from",), "leaves": ("for", "to")}.get(
        change.cue, ()
    )
    for span in (span for span in scene.others if not span.is_epithet):
        if (
            span.ours
            and change.token < span.first < change.token + _REACH
            and _lead_word(scene.sentence, span) in wanted
        ):
            kind: Kind = "end" if change.kind == "start" else "start"
            return Change(change.token, kind, "moves", change.holder, span, change.denied, change.future)
    return None


def _lead_word(sentence: Sentence, span: Span) -> str:
    before = reversed(range(max(span.first - 4, 0), span.first))
    return next(
        (
            sentence.lemmas[t]
            for t in before
            if not sentence.tags[t].startswith(("DT", "JJ", "NN", "VBG"))
            or sentence.lemmas[t] in cues.LEAVES | cues.JOINS | {"flee"}
        ),
        "",
    )


def actor(scene: Scene, token: int, *, partners: bool = False) -> Span | None:
    """The person who is the subject of this verb, or the owner of this noun. A non-person is an empty rival."""
    sentence = scene.sentence
    people = [*(span for span in scene.others if partners and span.ours), *scene.people]

    def person(noun: int) -> Span | None:
        related = [noun, *(c for c in sentence.children[noun] if sentence.dependencies[c] in ("appos", "conj"))]
        found = [span for t in related for span in people if span.first <= t < span.end]
        return next((span for span in found if span.ours), found[0] if found else None)

    if sentence.tags[token] == "VBD" and sentence.tags[token - 1] in ("NNP", "MD"):
        named = next((span for span in scene.people if token - 1 <= span.end <= token), None)
        if named and not named.ours and sentence.lemmas[named.first - 1] in ("after", "when", "before", "as"):
            return named
    for step in sentence.ancestors(token):
        for child in sentence.children[step]:
            relation = sentence.dependencies[child]
            if relation in ("nsubj", "nsubjpass") and sentence.tags[child] in ("WP", "WDT"):
                of_thing = sentence.lemmas[child] in ("that", "which") and not person(sentence.heads[step])
                return nobody(child) if of_thing else _last_person(scene, child, people)
            if relation in ("nsubj", "nsubjpass") or (relation == "poss" and step == token):
                if sentence.lemmas[child] in cues.TERMS | _COUPLE:
                    return _last_person(scene, child) if sentence.lemmas[child] in cues.TERMS - {"marriage"} else None
                described = sentence.lemmas[child] in TITLE_WORDS and sentence.lemmas[child - 1] == "the"
                return person(child) or _apposed(scene, child, people) or (None if described else nobody(child))
            if step == token and sentence.lemmas[child] == "of" and not sentence.tags[token].startswith("VB"):
                return next((span for span in people if child < span.first < child + 6), None)
        if sentence.dependencies[step] in ("acl", "relcl"):
            of_a_holder = (
                sentence.lemmas[sentence.heads[step]] in TITLE_WORDS or sentence.tags[sentence.heads[step]] == "NNP"
            )
            return person(sentence.heads[step]) or (_last_person(scene, step, people) if of_a_holder else nobody(step))
        if sentence.dependencies[step] not in _INHERITS_SUBJECT:
            break
    return _last_person(scene, token, people)


def _apposed(scene: Scene, noun: int, people: list[Span]) -> Span | None:
    """The name in "its president, Tom Orr, resigned", where the parser has hung it elsewhere."""
    following = min((span for span in people if noun < span.first <= noun + 6), default=None)
    between = scene.sentence.tags[noun + 1 : following.first] if following else []
    return None if any(tag.startswith(("VB", "MD", "IN")) for tag in between) else following


def _last_person(scene: Scene, token: int, people: list[Span] | None = None) -> Span | None:
    return max((span for span in people or scene.people if span.end <= token), default=None)


def _next_person(scene: Scene, token: int, reach: int = _REACH) -> Span | None:
    objects = (span for span in scene.people if scene.sentence.tags[span.first] != "PRP$")
    following = next((span for span in objects if token < span.first <= token + reach), None)
    between = range(token + 1, following.first) if following else ()
    stops = any(
        scene.sentence.tags[t] in ("VBD", "VBZ", "VBG")
        and scene.sentence.lemmas[t] not in ("retire", "act", "manage", "operate")
        for t in between
    )
    return None if stops else following


def _is_passive(sentence: Sentence, token: int) -> bool:
    relations = {sentence.dependencies[child] for child in sentence.children[token]}
    if relations & {"auxpass", "nsubjpass", "agent"}:
        return True
    return sentence.tags[token] == "VBN" and not relations & {"aux", "nsubj"}


def _framing(sentence: Sentence, token: int) -> Iterator[str]:
    """The small words on this verb, and on the verbs that govern it as an infinitive or a conjunct."""
    for step in sentence.ancestors(token):
        for child in sentence.children[step]:
            if sentence.dependencies[child] in ("neg", "aux", "advmod", "mark", "amod") and (
                step == token or child < step
            ):
                yield sentence.lemmas[child]
        if step != token:
            yield sentence.lemmas[step]
        if sentence.dependencies[step] not in ("xcomp", "acomp", "pcomp", "attr", "oprd"):
            return


def is_denied(sentence: Sentence, token: int) -> bool:
    words = set(_framing(sentence, token))
    if any(sentence.lemmas[above] in cues.DISOWNS for above in sentence.ancestors(token)[1:]):
        return True
    return bool(words & (cues.DENIES | cues.DOUBTS)) and "until" not in sentence.lemmas[token : token + 10]


def is_future(sentence: Sentence, token: int) -> bool:
    while sentence.dependencies[token] == "conj" and sentence.tags[token] in ("VB", "VBN"):
        token = sentence.heads[token]
    words, tag = set(_framing(sentence, token)), sentence.tags[token]
    in_progress = tag == "VBG" and "be" in words
    is_to = tag in ("VB", "VBN") and "to" in words and sentence.lemmas[sentence.heads[token]] == "be"
    return (
        bool(words & cues.PLANS)
        or in_progress
        or is_to
        or (tag == "VBZ" and sentence.lemmas[token] not in cues.SUCCEEDS)
    )
