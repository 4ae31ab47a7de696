"""Give ordinary case to text in capitals, in which a parser takes every word for a name."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from kbp.text.lemmas import lemma_table
from kbp.text.lexicon import MONTHS

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]+")
_OPENING = re.compile(r"(?:\A|(?<!\b\w)[.!?][\"”]? )[\"“]?([^\W\d_])")
_FEWEST_WORDS = 4  # fewer are as likely to be acronyms
_TAGGING_PIPES = ("tok2vec", "transformer", "tagger")


def is_in_capitals(text: str) -> bool:
    return sum(map(str.islower, text)) * 20 < sum(map(str.isupper, text)) and len(_WORD.findall(text)) >= _FEWEST_WORDS


class Casing:
    def __init__(self, language: "Language") -> None:
        self._language = language
        # A copy, because spaCy adds every word that it reads: a result would depend on the text that came before.
        self._trained_on = frozenset(language.vocab.strings)
        self._is_ordinary = cache(self._in_dictionary)

    def restore(self, texts: Sequence[str]) -> list[str]:
        """Each result has its text's length, so offsets hold."""
        shouted = [t for t in texts if is_in_capitals(t) and len(t) == len(t.lower()) == len(t.title())]
        drafts = (_WORD.sub(self._likely_case, text.lower()) for text in shouted)
        # The dictionary also lists "lima" and "front", so the tagger decides which of its words are names here.
        others = [name for name in self._language.pipe_names if name not in _TAGGING_PIPES]
        docs = self._language.pipe(drafts, disable=others)
        restored = {text: self._with_names(text, doc) for text, doc in zip(shouted, docs, strict=True)}
        return [restored.get(text, text) for text in texts]

    def _with_names(self, text: str, doc: "Doc") -> str:
        draft = doc.text
        letters = list(draft)
        names = {token.i for token in doc if token.tag_.startswith("NNP")}
        names |= {t.i for t in doc if not names.isdisjoint((t.i - 1, t.i + 1)) and self._may_be_name(t.text)}
        starts = [token.idx for token in doc if token.i in names or _is_month(token)]
        for start in (*starts, *(opening.start(1) for opening in _OPENING.finditer(draft))):
            letters[start] = text[start]
        return "".join(letters)

    def _likely_case(self, match: re.Match[str]) -> str:
        word, start, end = match[0], match.start(), match.end()
        before, after = match.string[start - 1 : start], match.string[end : end + 2]
        if word == "i" or re.match(r"-?\d", after) or (len(word) == 1 and after[:1] == "."):
            return word.upper()
        if self._is_ordinary(word):
            return word
        unspeakable = not re.search("[aeiouy]", word) or (len(word) < 4 and word.title() not in self._trained_on)
        return word.upper() if unspeakable or before + after[:1] in ("()", "[]") else word.title()

    def _may_be_name(self, word: str) -> bool:
        """Has the model seen it with a capital, but never inflected, as with "maria" and "salvador"?"""
        if not word.isalpha() or word.endswith(("s", "ed", "ing", "ly")) or word in self._language.Defaults.stop_words:
            return False
        inflected = (word + "s", word + "es", word[:-1] + "ies", word + "ly", word + "ed")
        return word.title() in self._trained_on and self._trained_on.isdisjoint(inflected)

    def _in_dictionary(self, word: str) -> bool:
        """Is it a function word, or a form of a word in the lemmatizer's dictionary?"""
        index, exceptions, rules = (lemma_table(self._language, name) for name in ("index", "exc", "rules"))
        if word in self._language.Defaults.stop_words or not index:
            return True
        for part in ("noun", "verb", "adj", "adv"):
            stems = [word, *(word.removesuffix(old) + new for old, new in rules.get(part, ()) if word.endswith(old))]
            if word in exceptions.get(part, ()) or any(stem in index[part] for stem in stems):
                return True
        return False


def _is_month(token: "Token") -> bool:
    beside_number = any(other.is_digit for other in token.doc[max(token.i - 1, 0) : token.i + 2])
    return beside_number and len(token) > 2 and any(month.startswith(token.text) for month in MONTHS)
