"""Text reduced to what survives any spelling: no case, accents, punctuation or leading zeros."""

import re
import unicodedata

_WORD = re.compile(r"[^\W\d_]{1,60}|[0-9]{1,60}")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})


def plain_words(text: str) -> list[str]:
    """Letters and digits are separate words, so "AA0967" is "aa" and "967"."""
    folded = text.casefold()
    if not folded.isascii():
        folded = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LETTERS)
    return [word.lstrip("0") or "0" for word in _WORD.findall(folded)]


def plain(text: str) -> str:
    return " ".join(plain_words(text))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
