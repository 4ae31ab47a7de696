"""Do two names or noun phrases stand for one thing?"""

from functools import lru_cache

from kbp.text.sentence import Sentence
from kbp.text.words import plain_words, word_set

_FUNCTION_WORDS = word_set("a an the of and de for")


def may_corefer(sentence: Sentence, one: tuple[int, int], other: tuple[int, int]) -> bool:
    """Do these spans of tokens overlap, or is one in apposition or in brackets after the other?"""
    (first, end), (later_first, later_end) = sorted([one, other])
    if later_first < end or sentence.words[end:later_first] in (["("], ["["]):
        return True
    later_head = sentence.head_of(later_first, later_end)
    return sentence.dependencies[later_head] == "appos" and first <= sentence.heads[later_head] < end


def is_shorter_name(short: str, long: str) -> bool:
    """As "bombs" is of "car bomb", "Orr" of "Tom Orr", and "TOA" of "Trans Orna Airlines"."""
    few, more = _words(short), _words(long)
    initials = "".join(word[0] for word in more)
    return set(few) <= set(more) or (len(few) == 1 and len(more) > 2 and sorted(few[0]) == sorted(initials))


@lru_cache(maxsize=10_000)
def _words(name: str) -> list[str]:
    return [word.removesuffix("s") or word for word in plain_words(name) if word not in _FUNCTION_WORDS]
