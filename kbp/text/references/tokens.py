"""Words of unparsed text, and what every kind of name can do with them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

from kbp.text.words import plain_words

_WORD = re.compile(r"[^\W_]+(?:['’](?![sS]\b)[^\W_]+)*")


class Word(NamedTuple):
    start: int
    end: int
    text: str
    plain: str
    gap: str  # what stands between it and the word before

    @property
    def is_capitalised(self) -> bool:
        return self.text[0].isupper()


class Reference(NamedTuple):
    start: int
    end: int
    # "given" is a first name alone, and "namesake" is somebody else with the same surname.
    form: Literal["full", "short", "given", "namesake"]


class NameMatcher(Protocol):
    cues: set[str]
    short_phrase: str

    def __init__(self, name: str) -> None: ...

    def search_phrases(self) -> list[str]: ...

    def find(self, words: Sequence[Word]) -> Iterator[Reference]: ...


def words_of(text: str) -> list[Word]:
    words, position = [], 0
    for match in _WORD.finditer(text):
        start, end = match.span()
        words.append(Word(start, end, match[0], _plain(match[0]), text[position:start]))
        position = end
    return words


def plain_forms(text: str) -> set[str]:
    """Those of `words_of`, found far sooner."""
    return set(map(_plain, _WORD.findall(text)))


def without_asides(name: str) -> str:
    return re.sub(r"\([^()]*\)", " ", name).strip() or name


@lru_cache(maxsize=200_000)
def _plain(word: str) -> str:
    return "".join(plain_words(word))
