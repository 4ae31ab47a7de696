"""Tell whether the clause around a date looks back or ahead."""

from kbp.text.sentence import Sentence

_DEEPEST_CLIMB = 30
_LOOKS_AHEAD = frozenset({"schedule", "expect", "plan", "due", "slate", "payable", "intend", "hope", "postpone"})


def tense_at(sentence: Sentence, offset: int) -> int:
    """-1 for the past, 1 for the future and 0 if the clause does not say."""
    token = sentence.token_at(offset)
    for _ in range(_DEEPEST_CLIMB):
        tag = sentence.tags[token]
        auxiliaries = [
            child for child in sentence.children[token][:8] if sentence.dependencies[child].startswith("aux")
        ]
        tags = {tag, *(sentence.tags[child] for child in auxiliaries)}
        lemmas = {sentence.lemmas[child] for child in auxiliaries}
        if sentence.lemmas[token] in _LOOKS_AHEAD or ("MD" in tags and "have" not in lemmas):
            return 1
        if "VBD" in tags or (tag == "VBN" and "have" in lemmas):
            return -1
        if tags & {"VBZ", "VBP"}:
            return 0
        token = sentence.heads[token]
    return 0
