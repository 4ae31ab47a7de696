"""Tell whether the clause around a date looks back or ahead."""

import re

from kbp.text.sentence import Sentence

PAST, UNKNOWN, FUTURE = -1, 0, 1

# These bounds keep the cost of a date constant, however odd the parse.
_DEEPEST_CLIMB = 30
_MOST_CHILDREN = 8

_LOOKS_BACK = re.compile(r"\b(?:since|ended|dated)(?: early| late)? $")
_LOOKS_EITHER_WAY = re.compile(r"\b(?:effective|as of|with effect from)(?: on)? $")
_PLANS = frozenset(
    {"schedule", "expect", "plan", "due", "slate", "payable", "intend", "hope", "postpone", "adjourn", "reschedule"}
)
# In the present tense these read like a timetable: "the trial opens Monday".
_TIMETABLED = frozenset(
    {"begin", "start", "open", "resume", "end", "expire", "close", "meet", "leave", "retire", "take", "go", "become"}
)


def tense_at(sentence: Sentence, offset: int) -> int:
    """Go up the tree from this character to the first word that settles it."""
    before = sentence.text[max(offset - 25, 0) : offset].lower()
    if _LOOKS_BACK.search(before):
        return PAST
    token, infinitive = sentence.token_at(offset), False
    for _ in range(_DEEPEST_CLIMB):
        tense = _tense_of(sentence, token, infinitive)
        if tense is not None:
            # "He was named chairman, effective May 1" does not say that the day has come.
            return UNKNOWN if tense == PAST and _LOOKS_EITHER_WAY.search(before) else tense
        infinitive = infinitive or sentence.tags[token] == "VB"
        token = sentence.heads[token]
    return UNKNOWN


def _tense_of(sentence: Sentence, token: int, above_infinitive: bool) -> int | None:
    children = sentence.children[token][:_MOST_CHILDREN]
    auxiliaries = [child for child in children if sentence.dependencies[child].startswith("aux")]
    tag, lemma = sentence.tags[token], sentence.lemmas[token]
    tags = {tag, *(sentence.tags[child] for child in auxiliaries)}
    helpers = {sentence.lemmas[child] for child in auxiliaries}
    if lemma in _PLANS and not (tag.startswith("NN") and not above_infinitive):
        return FUTURE
    if lemma == "set" and tag == "VBN":
        return FUTURE
    if "MD" in tags:
        if helpers & {"will", "shall", "'ll", "wo"}:
            return FUTURE
        return PAST if helpers & {"have", "could"} else FUTURE
    if "VBD" in tags or (tag == "VBN" and ("have" in helpers or not helpers)):
        return UNKNOWN if above_infinitive else PAST  # "agreed to meet in June" may be still to come
    if tags & {"VBZ", "VBP"}:
        return FUTURE if lemma in _TIMETABLED or (above_infinitive and lemma == "be") else UNKNOWN
    return None
